// Long routes come from sifting unrelated boards. Annealing finds them no faster: a change either
// keeps the route that a board has or loses it altogether.

#include <array>

#include "properties/search/edits.h"
#include "properties/search/search.h"
#include "properties/search/seen.h"
#include "properties/search/summary.h"
#include "properties/search/survey.h"

namespace sharkcheck {
namespace {

class Sieve : public Search {
 public:
  Sieve(uint64_t seed, int shortest) : random_(seed), shortest_(shortest) {
    for (Board& board : boards_) board = random_live_board(random_);
  }

  void advance(std::vector<Board>& found) override {
    for (Board& board : boards_) redraw(board, random_);
    std::array<Summary, kBatch> summaries;
    summarize(boards_, summaries);
    for (size_t at = 0; at < kBatch; ++at) {
      if (summaries[at].longest_route >= shortest_) found.push_back(boards_[at]);
    }
  }

 private:
  static constexpr size_t kBatch = 1024;

  Random random_;
  int shortest_;
  std::array<Board, kBatch> boards_;
};

class FullClears : public Search {
 public:
  explicit FullClears(uint64_t seed) : sieve_(seed, kFishCount) {}

  void advance(std::vector<Board>& found) override {
    sifted_.clear();
    sieve_.advance(sifted_);
    for (const Board& board : sifted_) {
      if (routes_.add(hash_of(survey(board).best_route))) found.push_back(board);
    }
  }

 private:
  Sieve sieve_;
  std::vector<Board> sifted_;
  Seen routes_{kFullClearWindow};
};

}  // namespace

std::unique_ptr<Search> search_deep(uint64_t seed) { return std::make_unique<Sieve>(seed, 13); }

std::unique_ptr<Search> search_full_clears(uint64_t seed) {
  return std::make_unique<FullClears>(seed);
}

}  // namespace sharkcheck
