// A small change to a board changes its whole game, so lowering numbers alone gets stuck at once.
// The early rounds look for a smaller game, and only the last makes the same game plainer.

#include "properties/generators/shrinks.h"

#include <algorithm>
#include <map>

#include "game/writer.h"
#include "oracle/game_tree.h"
#include "properties/search/edits.h"
#include "properties/search/simplicity.h"

namespace sharkcheck {
namespace {

constexpr size_t kWeighed = 256;
/// Tiny trees are many and seldom fail, so they must not take every place.
constexpr int kOfferedOfEachSize = 4;

/// A common fault shows on some tiny case that is nothing like the one at hand.
std::vector<Case> unrelated_cases(const Case& start, Random& random) {
  std::vector<Case> cases;
  if (!is_board(start)) {
    const GameTree tree(start);
    for (const GameTree::Node& node : tree.nodes()) cases.emplace_back(node.position);
  }
  while (cases.size() < kWeighed) {
    if (is_board(start)) {
      cases.emplace_back(random.one_in(16) ? random_board(random) : random_live_board(random));
    } else {
      cases.emplace_back(random_position(random, random.below(grid_of(start).fish_count() + 1)));
    }
  }
  return cases;
}

/// A rare fault shows only nearby.
std::vector<Case> nearby_cases(const Case& start, Random& random) {
  std::vector<Case> cases(kWeighed, start);
  for (Case& nearby : cases) {
    do {
      mutate(nearby, random);
    } while (random.one_in(3));
  }
  return cases;
}

}  // namespace

std::vector<Case> simpler_cases(const Case& start, int round) {
  Random random(derive_seed(hash_bytes(to_text(start)), round));
  const bool is_last = round == kShrinkRounds - 1;
  const std::vector<Case> cases = is_last          ? plainer_cases(start)
                                  : round % 4 == 0 ? unrelated_cases(start, random)
                                                   : nearby_cases(start, random);
  std::vector<Summary> summaries(cases.size());
  summarize(cases, summaries);

  const Complexity limit = complexity_of(start);
  std::map<Complexity, Case> kept;
  std::map<std::pair<int, int>, int> offered;
  for (size_t at = 0; at < cases.size(); ++at) {
    const Complexity complexity = complexity_of(cases[at], summaries[at]);
    const std::pair game(complexity.tree_size, complexity.longest_route);
    if (is_last ? complexity < limit
                : game < std::pair(limit.tree_size, limit.longest_route) &&
                      ++offered[game] <= kOfferedOfEachSize) {
      kept.emplace(complexity, cases[at]);
    }
  }
  std::vector<Case> simpler;
  simpler.reserve(kept.size());
  for (const auto& entry : kept) simpler.push_back(entry.second);
  return simpler;
}

}  // namespace sharkcheck
