#include "properties/search/bank.h"

#include "properties/search/edits.h"
#include "properties/search/generator.h"
#include "properties/search/search.h"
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

BoardSearch search_bank(uint64_t seed) {
  Random random(seed);
  size_t next = random.below(bank().size());
  return [=](std::vector<Board>& found) mutable {
    Cover cover = bank()[next++ % bank().size()];
    random.shuffle(cover);
    for (const Board& board : cover) found.push_back(equivalent_board(board, random));
  };
}

Board draw_from_bank(Random& random) {
  const Cover& cover = bank()[random.below(bank().size())];
  return equivalent_board(cover[random.below(cover.size())], random);
}

std::optional<Board> find_in_bank(int situation, Random& random) {
  Cover cover = bank()[random.below(bank().size())];
  random.shuffle(cover);
  for (const Board& stored : cover) {
    if (!meets(survey(stored), situation)) continue;
    // Another form may lose a situation that lies in the first swim's turns.
    const Board other = equivalent_board(stored, random);
    return meets(survey(other), situation) ? other : stored;
  }
  return std::nullopt;
}

Board board_in_situation(int situation, uint64_t seed) {
  Random random(seed);
  if (const std::optional<Board> board = find_in_bank(situation, random)) return *board;
  throw HarnessError("the bank has no board for '" + situations()[situation].name +
                     "': add one with scripts/bank");
}

SituationSet situations_met_by(const Cover& cover) {
  SituationSet met;
  for (const Board& board : cover) met |= situations_in(survey(board));
  return met;
}

std::vector<Cover> complete_covers(std::vector<Cover> covers, uint64_t most_boards) {
  SituationSet wanted;
  for (const Cover& cover : covers) wanted |= every_situation() & ~situations_met_by(cover);

  std::vector<std::vector<Board>> found(situations().size());
  const auto mixed = find_profile("mixed").make(0);
  Board board;
  while (most_boards-- > 0 && wanted.any() && mixed->fill({&board, 1}, {}) == 1) {
    for_each_situation(situations_in(survey(board)) & wanted, [&](int situation) {
      found[situation].push_back(board);
      wanted[situation] = found[situation].size() < covers.size();
    });
  }

  for (size_t at = 0; at < covers.size(); ++at) {
    SituationSet met = situations_met_by(covers[at]);
    for (size_t situation = 0; situation < found.size(); ++situation) {
      if (met[situation] || found[situation].empty()) continue;
      covers[at].push_back(found[situation][at % found[situation].size()]);
      met |= situations_in(survey(covers[at].back()));
    }
  }
  return covers;
}

}  // namespace sharkcheck
