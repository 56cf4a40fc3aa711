#include "properties/search/fragile.h"

#include <algorithm>
#include <map>

#include "properties/search/bank.h"
#include "properties/search/edits.h"
#include "properties/search/search.h"

namespace sharkcheck {
namespace {

constexpr size_t kChildrenInStep = 96;
constexpr int kMostSteps = 200;
constexpr int kPercentOfTreeKept = 70;
constexpr int kPercentOfRecordKept = 85;

/// How many pairs there are of a position that every best route has, and one that a depth-first
/// search has met before it.
int fragility_of(const Outline& tree, bool farthest_first) {
  int pairs = 0;
  for (int at = 0; at >= 0;) {
    const Outline::Node& node = tree[at];
    pairs += farthest_first ? tree.size() - at - node.size + node.bites : at;
    int best_children = 0;
    int best_child = -1;
    for (int child = at + 1; child < at + node.size; child += tree[child].size) {
      if (tree[child].eaten + tree[child].value != node.value) continue;
      ++best_children;
      best_child = child;
    }
    at = best_children == 1 ? best_child : -1;
  }
  return pairs;
}

/// The boards of the bank that are most fragile: for the nearest bite first, and for the farthest.
std::array<std::vector<Board>, 2> most_fragile_of_bank() {
  constexpr size_t kKept = 200;
  constexpr int kSmallestTree = 100;
  std::array<std::multimap<int, Board, std::greater<>>, 2> ranked;
  Outline tree;
  for (const Cover& cover : bank()) {
    std::vector<Summary> summaries(cover.size());
    summarize(cover, summaries);
    for (size_t at = 0; at < cover.size(); ++at) {
      if (summaries[at].tree_size < kSmallestTree) continue;
      tree.grow(cover[at]);
      for (const int order : {0, 1})
        ranked[order].emplace(fragility_of(tree, order == 1), cover[at]);
    }
  }
  std::array<std::vector<Board>, 2> boards;
  for (const int order : {0, 1}) {
    for (const auto& [fragility, board] : ranked[order]) {
      if (boards[order].size() < kKept) boards[order].push_back(board);
    }
  }
  return boards;
}

bool has_same_numbers(const Board& first, const Board& second) {
  return std::ranges::equal(first.grid.squares, second.grid.squares, {}, &Square::fish,
                            &Square::fish);
}

class Fragile : public Search {
 public:
  explicit Fragile(uint64_t seed) : walks_(seed) {}

  void advance(std::vector<Board>& found) override {
    std::vector<Candidate> candidates;
    walks_.advance(candidates);
    for (const Candidate& candidate : candidates) found.push_back(candidate.board);
  }

 private:
  FragileWalks walks_;
};

}  // namespace

void FragileWalks::advance(std::vector<Candidate>& found) {
  Walk& walk = walks_[rounds_++ % walks_.size()];
  if (walk.steps_left-- == 0) start(walk);
  std::array<Board, kChildrenInStep> boards;
  boards.fill(walk.at);
  for (Board& board : std::span(boards).subspan(1)) nudge(board, random_);
  std::array<Summary, kChildrenInStep> summaries;
  summarize(boards, summaries);

  const size_t first = found.size();
  for (size_t at = 1; at < kChildrenInStep; ++at) {
    // A new direction that changes no measure has mostly turned into the old one at once.
    const bool is_same_game =
        summaries[at] == summaries[0] && has_same_numbers(boards[at], walk.at);
    if (summaries[at].tree_size * 100 >= summaries[0].tree_size * kPercentOfTreeKept &&
        !is_same_game && given_.add(hash_of(boards[at]))) {
      found.push_back({boards[at], summaries[at]});
    }
  }
  if (found.size() == first) return;
  const Board& next = found[first + random_.below(found.size() - first)].board;
  tree_.grow(next);
  const int fragility = fragility_of(tree_, walk.farthest_first);
  if (fragility * 100 < walk.record * kPercentOfRecordKept) return;
  walk.at = next;
  walk.record = std::max(walk.record, fragility);
}

void FragileWalks::start(Walk& walk) {
  static const std::array starts = most_fragile_of_bank();
  // Most solvers try the nearest bite first.
  walk.farthest_first = random_.one_in(4);
  const std::vector<Board>& boards = starts[walk.farthest_first ? 1 : 0];
  walk.at = boards[random_.below(boards.size())];
  tree_.grow(walk.at);
  walk.record = fragility_of(tree_, walk.farthest_first);
  walk.steps_left = random_.below(kMostSteps);
}

std::unique_ptr<Search> search_fragile(uint64_t seed) { return std::make_unique<Fragile>(seed); }

}  // namespace sharkcheck
