#include "properties/search/survey.h"

#include <algorithm>
#include <bit>

#include "oracle/rules.h"
#include "properties/search/outline.h"
#include "properties/search/twins.h"
#include "support/random.h"

namespace sharkcheck {
namespace {

using Node = Outline::Node;

/// A game ends with nothing but empty cells ahead, so their number tells the GameEnd.
uint32_t ending_of(const Node& leaf) {
  static const auto cells_ahead = [] {
    std::array<std::array<uint8_t, kDirections + 1>, kCells> counts{};
    for (const Cell cell : kAllCells) {
      for (int number = 1; number <= kDirections; ++number) {
        const Direction direction = direction_of(number);
        for (auto at = rules::ahead(cell, direction); at; at = rules::ahead(*at, direction)) {
          ++counts[cell.index][number];
        }
      }
    }
    return counts;
  }();
  return 1U << cells_ahead[leaf.shark.index][number_of(leaf.shark_direction)];
}

uint32_t bearing_of_lone_fish(const Node& leaf) {
  if (std::popcount(leaf.living) != 1) return 0;
  const Cell fish =
      Cell::of(static_cast<int>(leaf.swum.cells >> 4 * std::countr_zero(leaf.living) & 15));
  Direction direction = leaf.shark_direction;
  for (int eighths = 1; eighths < kDirections; ++eighths) {
    direction = rules::turned(direction);
    for (auto at = rules::ahead(leaf.shark, direction); at; at = rules::ahead(*at, direction)) {
      if (*at == fish) return 1U << eighths;
    }
  }
  return 1;
}

/// Compares the bite at `at` with every other that is as far into the game.
void add_standing(const Outline& tree, int at, RouteTraits& traits) {
  const Node& node = tree[at];
  int rank = 0;
  bool sacrifice = false;
  for (int other = tree.last_with(node.bites); other >= 0; other = tree[other].cousin) {
    const int lead = tree[other].score - node.score;
    rank += lead > 0 ? 1 : 0;
    sacrifice |= lead > 0 && tree[other].parent == node.parent;
    traits.worst_deficit = std::max(traits.worst_deficit, lead);
  }
  traits.worst_rank = std::max(traits.worst_rank, rank);
  traits.trailing += rank > 0 ? 1 : 0;
  traits.sacrifices += sacrifice ? 1 : 0;
}

RouteTraits traits_of(const Outline& tree, int leaf) {
  const Node& last = tree[leaf];
  RouteTraits traits{.ending = ending_of(last),
                     .last_cell = 1U << last.shark.index,
                     .bearing = bearing_of_lone_fish(last),
                     .finale = last.living == 0 ? 1U << last.eaten : 0,
                     .bites = last.bites,
                     .fish_left = std::popcount(last.living),
                     .last_fish = last.eaten};
  std::array<int, kCells> visits{};
  visits[tree[0].shark.index] = tree[0].bites;
  for (int at = leaf; at != 0; at = tree[at].parent) {
    const Node& node = tree[at];
    const Node& parent = tree[node.parent];
    const int distance = std::bit_width(node.jump);
    traits.jumps |= 1U << node.jump;
    traits.strides |= 1U << ((number_of(parent.shark_direction) - 1) * 3 + distance - 1);
    traits.returns = std::max(traits.returns, ++visits[node.shark.index]);
    traits.long_jumps += distance > 1 ? 1 : 0;
    traits.passes += at != node.parent + 1 ? 1 : 0;
    traits.forks += parent.child_count > 1 ? 1 : 0;
    add_standing(tree, at, traits);
  }
  return traits;
}

void keep_shared(RouteTraits& shared, const RouteTraits& other) {
  using T = RouteTraits;
  for (const auto mask :
       {&T::jumps, &T::strides, &T::ending, &T::last_cell, &T::bearing, &T::finale}) {
    shared.*mask &= other.*mask;
  }
  for (const auto count :
       {&T::bites, &T::fish_left, &T::last_fish, &T::returns, &T::long_jumps, &T::sacrifices,
        &T::passes, &T::forks, &T::trailing, &T::worst_rank, &T::worst_deficit}) {
    shared.*count = std::min(shared.*count, other.*count);
  }
}

void measure_shape(const Outline& tree, Survey& found) {
  std::array<int, kFishCount + 1> breadth{};
  // Choices that wait while the last node seen at each depth is searched, and its unseen children.
  std::array<int, kFishCount + 2> waiting{};
  for (const Node& node : tree.nodes()) {
    found.longest_route = std::max<int>(found.longest_route, node.bites);
    found.breadth = std::max(found.breadth, ++breadth[node.bites]);
    const int above = node.parent < 0 ? 0 : --waiting[node.bites];
    waiting[node.bites + 1] = above + node.child_count;
    found.pending = std::max(found.pending, above + node.child_count);
    found.jumps |= 1U << node.jump;
    found.shape = (found.shape + node.shark.index * 4 + node.child_count + 1) * 0x9e3779b97f4a7c15;
  }
  found.shape = scramble(found.shape);
}

Route route_to(const Outline& tree, int at) {
  Route route = tree[at].parent < 0 ? Route() : route_to(tree, tree[at].parent);
  if (tree[at].bites > 0) route.push_back(tree[at].shark);
  return route;
}

void measure_routes(const Outline& tree, Survey& found) {
  int first_leaf = -1;
  int first_best = -1;
  int last_best = -1;
  int runner_up = -1;
  int score_since_best = 0;
  for (int at = 0; at < tree.size(); ++at) {
    const Node& node = tree[at];
    if (node.child_count > 0) continue;
    if (found.routes++ == 0) first_leaf = at;
    found.endings |= ending_of(node);
    if (node.score < found.answer) {
      runner_up = std::max<int>(runner_up, node.score);
      score_since_best = std::max<int>(score_since_best, node.score);
      continue;
    }
    const RouteTraits traits = traits_of(tree, at);
    if (found.best_routes++ == 0) {
      first_best = at;
      found.best = traits;
      found.score_before_best[kNearestFirst] = score_since_best;
      found.longer_by = found.longest_route;
    }
    keep_shared(found.best, traits);
    found.most_fish_left = std::max(found.most_fish_left, traits.fish_left);
    found.longer_by = std::min(found.longer_by, found.longest_route - traits.bites);
    last_best = at;
    score_since_best = 0;
  }
  found.score_before_best[kFarthestFirst] = score_since_best;
  found.margin = runner_up < 0 ? 0 : found.answer - runner_up;
  found.best_route = route_to(tree, first_best);
  // Farthest first, a leaf comes after its ancestors and after all that follows it nearest first.
  const int ancestors = tree[last_best].bites - tree[0].bites;
  found.bites_before_best = {first_best, ancestors + tree.size() - 1 - last_best};
  const bool single = found.best_routes == 1 && found.routes > 1;
  found.only_first_is_best = {single && first_best == first_leaf,
                              single && last_best == tree.size() - 1};
  find_twins(tree, first_best, last_best, found);
}

}  // namespace

Survey survey(const Case& start) {
  thread_local Outline tree;
  tree.grow(start);
  Survey found;
  found.answer = tree.answer();
  found.tree_size = tree.size();
  found.turn_counts = tree.turn_counts();
  for (const Cell cell : kAllCells) found.blocked[cell.index] = tree.blocked(cell);
  measure_shape(tree, found);
  measure_routes(tree, found);
  return found;
}

}  // namespace sharkcheck
