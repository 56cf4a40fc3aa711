#include "properties/search/fragile.h"

#include <map>

#include "properties/search/bank.h"

namespace sharkcheck {
namespace {

constexpr size_t kNudgesInFragileStep = 95;

/// How many pairs there are of a position that every best route has, and one that a depth-first
/// search has met before it.
int fragility_of(const GameTree& tree, SearchOrder order) {
  int pairs = 0;
  for (int at = 0; at >= 0;) {
    const GameTree::Node& node = tree[at];
    pairs += order == kNearestFirst ? at : tree.size() - at - node.size + node.route.size();
    int best_children = 0;
    int best_child = -1;
    for (const int child : node.children()) {
      if (tree[child].eaten + tree[child].value != node.value) continue;
      ++best_children;
      best_child = child;
    }
    at = best_children == 1 ? best_child : -1;
  }
  return pairs;
}

/// The boards of the bank that are most fragile, by SearchOrder.
std::array<std::vector<Board>, kOrders> most_fragile_of_bank() {
  constexpr size_t kKept = 200;
  constexpr int kSmallestTree = 100;
  std::array<std::multimap<int, Board, std::greater<>>, kOrders> ranked;
  GameTree tree;
  for (const Cover& cover : bank()) {
    std::vector<Summary> summaries(cover.size());
    summarize(cover, summaries);
    for (size_t at = 0; at < cover.size(); ++at) {
      if (summaries[at].tree_size < kSmallestTree) continue;
      tree.grow(cover[at]);
      for (const SearchOrder order : {kNearestFirst, kFarthestFirst})
        ranked[order].emplace(fragility_of(tree, order), cover[at]);
    }
  }
  std::array<std::vector<Board>, kOrders> boards;
  for (const SearchOrder order : {kNearestFirst, kFarthestFirst}) {
    for (const auto& [fragility, board] : ranked[order]) {
      if (boards[order].size() < kKept) boards[order].push_back(board);
    }
  }
  return boards;
}

Walk fragile_walk(Random& random, uint64_t /*steps_so_far*/) {
  constexpr int kMostSteps = 200;
  static const std::array starts = most_fragile_of_bank();
  // Most solvers try the nearest bite first.
  const SearchOrder order = random.one_in(4) ? kFarthestFirst : kNearestFirst;
  const auto merit = [order](const SummarizedBoard& at) {
    thread_local GameTree tree;
    tree.grow(at.board);
    return fragility_of(tree, order);
  };
  const auto key = [](const SummarizedBoard& neighbour, const Summary& /*at*/) {
    return hash_of(neighbour.board);
  };
  return {starts[order][random.below(starts[order].size())], 1 + random.below(kMostSteps), merit,
          key};
}

}  // namespace

FragileWalks::FragileWalks(uint64_t seed) : Walks(seed, kNudgesInFragileStep, fragile_walk) {}

BoardSearch search_fragile(uint64_t seed) { return search_along(FragileWalks(seed)); }

}  // namespace sharkcheck
