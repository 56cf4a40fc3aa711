// New games from old: short random walks that start at boards of the bank.

#include "properties/search/bank.h"
#include "properties/search/candidate.h"
#include "properties/search/edits.h"
#include "properties/search/search.h"

namespace sharkcheck {
namespace {

class Neighbours : public Search {
 public:
  explicit Neighbours(uint64_t seed) : random_(seed) {}

  void advance(std::vector<Board>& found) override {
    std::array<Board, kWalks * kOffspring> boards;
    for (size_t at = 0; at < boards.size(); ++at) {
      Walk& walk = walks_[at / kOffspring];
      const bool starts = at % kOffspring == 0 && walk.steps_left == 0;
      if (starts) walk.at.board = draw_from_bank(random_);
      boards[at] = walk.at.board;
      if (!starts) nudge(boards[at], random_);
    }
    std::array<Summary, boards.size()> summaries;
    summarize(boards, summaries);

    for (size_t first = 0; first < boards.size(); first += kOffspring) {
      Walk& walk = walks_[first / kOffspring];
      if (walk.steps_left == 0) {
        // Short walks visit many families soon. Long ones get far from the bank, as a long run
        // must.
        const int longest = std::min(1 + rounds_ / kRoundsPerStep, kLongestWalk);
        walk = {{boards[first], summaries[first]}, summaries[first], 1 + random_.below(longest)};
      }
      const Summary parent = walk.at.summary;
      for (size_t at = first; at < first + kOffspring; ++at) {
        if (summaries[at] != parent && keeps(summaries[at], walk.start, 60) &&
            summaries[at].tree_size >= kSmallestTree) {
          found.push_back(boards[at]);
        }
        if (keeps(summaries[at], walk.start, 90)) walk.at = {boards[at], summaries[at]};
      }
      --walk.steps_left;
    }
    rounds_ = std::min(rounds_ + 1, kRoundsPerStep * kLongestWalk);
  }

 private:
  static constexpr size_t kWalks = 8;
  static constexpr size_t kOffspring = 8;
  static constexpr int kRoundsPerStep = 128;
  static constexpr int kLongestWalk = 256;

  /// Smaller trees come more cheaply from live boards.
  static constexpr int kSmallestTree = 32;

  struct Walk {
    Candidate at;
    Summary start;
    int steps_left = 0;
  };

  static bool keeps(const Summary& child, const Summary& start, int percent) {
    return child.tree_size * 100 >= start.tree_size * percent;
  }

  Random random_;
  std::array<Walk, kWalks> walks_{};
  int rounds_ = 0;
};

}  // namespace

std::unique_ptr<Search> search_neighbours(uint64_t seed) {
  return std::make_unique<Neighbours>(seed);
}

}  // namespace sharkcheck
