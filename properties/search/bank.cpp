#include "properties/search/bank.h"

#include "properties/search/edits.h"
#include "properties/search/generator.h"
#include "properties/search/search.h"
#include "properties/search/situations.h"
#include "support/embedded.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {

std::span<const EmbeddedFile> bank_files();

namespace {

constexpr std::string_view kDigits = "0123456789abcdef";

Board parse_word(std::string_view word) {
  Board board;
  for (size_t cell = 0; cell < kCells; ++cell) {
    const char fish = word.at(2 * cell);
    board.grid.squares[cell] =
        Square::of(1 + (fish < 'a' ? fish - '0' : fish - 'a' + 10), word.at(2 * cell + 1) - '0');
  }
  return board;
}

/// By situation, the boards of the bank that meet it.
const std::vector<std::vector<const Board*>>& boards_by_situation() {
  static const auto index = [] {
    std::vector<std::vector<const Board*>> all(situations().size());
    for (const Cover& cover : bank()) {
      for (const Board& board : cover) {
        for_each_situation(situations_in(survey(board)),
                           [&](int situation) { all[situation].push_back(&board); });
      }
    }
    return all;
  }();
  return index;
}

class Covers : public Search {
 public:
  explicit Covers(uint64_t seed) : random_(seed), next_(random_.below(bank().size())) {}

  void advance(std::vector<Board>& found) override {
    Cover cover = bank()[next_++ % bank().size()];
    random_.shuffle(cover);
    for (const Board& board : cover) found.push_back(equivalent_board(board, random_));
  }

 private:
  Random random_;
  size_t next_;
};

}  // namespace

const std::vector<Cover>& bank() {
  static const auto covers = [] {
    std::vector<Cover> all;
    for (const std::string_view line : split(embedded_content(bank_files(), "bank.txt"), '\n')) {
      if (line.empty()) continue;
      Cover& cover = all.emplace_back();
      for (const std::string_view word : split(line, ' ')) cover.push_back(parse_word(word));
    }
    return all;
  }();
  return covers;
}

std::string bank_text(std::span<const Cover> covers) {
  std::string text;
  for (const Cover& cover : covers) {
    for (const Board& board : cover) {
      for (const Square square : board.grid.squares) {
        text += {kDigits[square.fish - 1], kDigits[number_of(square.direction)]};
      }
      text += &board == &cover.back() ? '\n' : ' ';
    }
  }
  return text;
}

std::unique_ptr<Search> search_bank(uint64_t seed) { return std::make_unique<Covers>(seed); }

Board draw_from_bank(Random& random) {
  const Cover& cover = bank()[random.below(bank().size())];
  return equivalent_board(cover[random.below(cover.size())], random);
}

Board board_in_situation(int situation, uint64_t seed) {
  const std::vector<const Board*>& boards = boards_by_situation().at(situation);
  if (boards.empty()) {
    throw HarnessError("the bank has no board for '" + situations()[situation].name +
                       "': rebuild it with scripts/bank");
  }
  Random random(seed);
  const Board& stored = *boards[random.below(boards.size())];
  // Another form may lose a situation that lies in the first swim's turns.
  const Board other = equivalent_board(stored, random);
  return situations_in(survey(other))[situation] ? other : stored;
}

}  // namespace sharkcheck
