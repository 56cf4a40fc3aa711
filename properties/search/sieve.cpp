// Long routes come from sifting unrelated boards. Annealing finds them no faster: a change either
// keeps the route that a board has or loses it altogether. Nor does playing backwards from the
// end, since hardly any late position has a board that leads to it.

#include <array>

#include "properties/search/bank.h"
#include "properties/search/edits.h"
#include "properties/search/search.h"
#include "properties/search/seen.h"
#include "properties/search/summary.h"
#include "properties/search/survey.h"

namespace sharkcheck {
namespace {

void keep_long_routes(std::vector<Board>& boards, int shortest) {
  std::vector<Summary> summaries(boards.size());
  summarize(boards, summaries);
  size_t kept = 0;
  for (size_t at = 0; at < boards.size(); ++at) {
    if (summaries[at].longest_route >= shortest) boards[kept++] = boards[at];
  }
  boards.resize(kept);
}

class Sieve : public Search {
 public:
  Sieve(uint64_t seed, int shortest) : random_(seed), shortest_(shortest) {
    for (Board& board : boards_) board = random_live_board(random_);
  }

  void advance(std::vector<Board>& found) override {
    for (Board& board : boards_) redraw(board, random_);
    std::vector<Board> sifted(boards_.begin(), boards_.end());
    keep_long_routes(sifted, shortest_);
    found.insert(found.end(), sifted.begin(), sifted.end());
  }

 private:
  static constexpr size_t kBatch = 1024;

  Random random_;
  int shortest_;
  std::array<Board, kBatch> boards_;
};

class FullClears : public Search {
 public:
  explicit FullClears(uint64_t seed) : bank_(search_bank(seed)), sieve_(seed, kFishCount) {}

  void advance(std::vector<Board>& found) override {
    sifted_.clear();
    if (covers_left_ > 0) {
      --covers_left_;
      bank_->advance(sifted_);
      keep_long_routes(sifted_, kFishCount);
    } else {
      sieve_.advance(sifted_);
    }
    for (const Board& board : sifted_) {
      if (routes_.add(hash_of(survey(board).best_route))) found.push_back(board);
    }
  }

 private:
  std::unique_ptr<Search> bank_;
  size_t covers_left_ = bank().size();
  Sieve sieve_;
  std::vector<Board> sifted_;
  Seen routes_{kFullClearWindow};
};

}  // namespace

std::unique_ptr<Search> search_long_routes(uint64_t seed, int bites) {
  return std::make_unique<Sieve>(seed, bites);
}

std::unique_ptr<Search> search_full_clears(uint64_t seed) {
  return std::make_unique<FullClears>(seed);
}

}  // namespace sharkcheck
