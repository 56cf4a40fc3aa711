// Measures a game's whole tree. Each situation, a kind of play in which a mistake can hide, is a
// test of these measurements.

#include "properties/search/survey.h"

#include <algorithm>
#include <bit>

#include "oracle/rules.h"
#include "properties/search/twins.h"
#include "support/random.h"

namespace sharkcheck {
namespace {

using Node = GameTree::Node;
/// The nodes of a tree by the length of their routes, each level in the tree's order.
using Levels = std::array<std::vector<int>, kFishCount + 1>;

/// A game ends with nothing but empty cells ahead, so their number tells the GameEnd.
uint32_t ending_of(const Node& leaf) {
  return 1U << rules::line_ahead(leaf.swum.shark, leaf.swum.shark_direction).size();
}

/// The number of the bit in RouteTraits::jumps. It is 0 at the root.
unsigned jump_to(const GameTree& tree, const Node& node) {
  if (node.parent < 0) return 0;
  const Position& from = tree[node.parent].swum;
  unsigned jump = 1;
  for (const Cell cell : rules::line_ahead(from.shark, from.shark_direction)) {
    if (cell == node.position.shark) break;
    jump = jump * 2 + (from.grid[cell].has_fish() ? 1 : 0);
  }
  return jump;
}

uint32_t bearing_of_lone_fish(const Position& swum) {
  Direction direction = swum.shark_direction;
  for (int eighths = 1; eighths < kDirections; ++eighths) {
    direction = rules::turned(direction);
    for (const Cell cell : rules::line_ahead(swum.shark, direction)) {
      if (swum.grid[cell].has_fish()) return 1U << eighths;
    }
  }
  return 1;
}

/// Compares a bite with every other of its level.
void add_standing(const GameTree& tree, const Levels& levels, const Node& node,
                  RouteTraits& traits) {
  int rank = 0;
  bool sacrifice = false;
  for (const int other : levels[node.route.size()]) {
    const int ahead_by = tree[other].score - node.score;
    rank += ahead_by > 0 ? 1 : 0;
    sacrifice |= ahead_by > 0 && tree[other].parent == node.parent;
    traits.worst_deficit = std::max(traits.worst_deficit, ahead_by);
  }
  traits.worst_rank = std::max(traits.worst_rank, rank);
  traits.trailing += rank > 0 ? 1 : 0;
  traits.sacrifices += sacrifice ? 1 : 0;
}

RouteTraits traits_of(const GameTree& tree, const Levels& levels, int leaf) {
  const Node& last = tree[leaf];
  const int fish_left = last.swum.grid.fish_count();
  RouteTraits traits{.ending = ending_of(last),
                     .last_cell = 1U << last.swum.shark.index,
                     .bearing = fish_left == 1 ? bearing_of_lone_fish(last.swum) : 0,
                     .finale = fish_left == 0 ? 1U << last.eaten : 0,
                     .bites = last.route.size(),
                     .fish_left = fish_left};
  std::array<int, kCells> visits{};
  visits[tree[0].swum.shark.index] = tree[0].route.size();
  for (int at = leaf; at != 0; at = tree[at].parent) {
    const Node& node = tree[at];
    const Node& parent = tree[node.parent];
    const unsigned jump = jump_to(tree, node);
    const int distance = static_cast<int>(std::bit_width(jump));
    traits.jumps |= 1U << jump;
    traits.strides |= 1U << ((number_of(parent.swum.shark_direction) - 1) * 3 + distance - 1);
    traits.returns = std::max(traits.returns, ++visits[node.swum.shark.index]);
    traits.long_jumps += distance > 1 ? 1 : 0;
    traits.passes += at != node.parent + 1 ? 1 : 0;
    traits.forks += parent.child_count > 1 ? 1 : 0;
    add_standing(tree, levels, node, traits);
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
       {&T::bites, &T::fish_left, &T::returns, &T::long_jumps, &T::sacrifices, &T::passes,
        &T::forks, &T::trailing, &T::worst_rank, &T::worst_deficit}) {
    shared.*count = std::min(shared.*count, other.*count);
  }
}

/// A tree keeps only where the fish end up, so this takes their turns again.
void measure_turns(Position position, Survey& found) {
  std::array<Cell, kFishCount + 1> cell_of;  // By number. Empty cells write to [0].
  unsigned living = 0;
  for (const Cell cell : kAllCells) {
    cell_of[position.grid[cell].fish] = cell;
    living |= 1U << position.grid[cell].fish;
  }
  for (unsigned waiting = living & ~1U; waiting != 0; waiting &= waiting - 1) {
    const rules::Turn turn = rules::take_turn(position, cell_of[std::countr_zero(waiting)]);
    cell_of[turn.traded_with] = turn.from;
    const int first = number_of(turn.first_direction);
    const unsigned turns = static_cast<unsigned>(number_of(turn.direction) - first) % kDirections;
    found.turn_counts |= 1U << turns;
    found.blocked[turn.from.index] |= std::rotl<uint8_t>((1U << turns) - 1, first - 1);
  }
}

void measure_shape(const GameTree& tree, Survey& found) {
  // Choices that wait while the last node seen at each depth is searched, and its unseen children.
  std::array<int, kFishCount + 2> waiting{};
  for (const Node& node : tree.nodes()) {
    const int above = node.parent < 0 ? 0 : --waiting[node.route.size()];
    waiting[node.route.size() + 1] = above + node.child_count;
    found.pending = std::max(found.pending, above + node.child_count);
    found.jumps |= 1U << jump_to(tree, node);
    found.shape =
        (found.shape + node.swum.shark.index * 4 + node.child_count + 1) * 0x9e3779b97f4a7c15;
  }
  found.shape = scramble(found.shape);
}

void measure_routes(const GameTree& tree, const Levels& levels, Survey& found) {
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
    const RouteTraits traits = traits_of(tree, levels, at);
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
  // Farthest first, a leaf comes after its ancestors and after all that follows it nearest first.
  const int ancestors = tree[last_best].route.size() - tree[0].route.size();
  found.bites_before_best = {first_best, ancestors + tree.size() - 1 - last_best};
  const bool single = found.best_routes == 1 && found.routes > 1;
  found.only_first_is_best = {single && first_best == first_leaf,
                              single && last_best == tree.size() - 1};
  for (const std::vector<int>& level : levels) {
    found.breadth = std::max(found.breadth, static_cast<int>(level.size()));
    find_twins(tree, level, first_best, last_best, found);
  }
}

}  // namespace

Survey survey(const GameTree& tree) {
  Survey found{.answer = tree.answer(),
               .tree_size = tree.size(),
               .longest_route = tree.longest_route(),
               .best_route = tree.best_route()};
  thread_local Levels levels;
  for (std::vector<int>& level : levels) level.clear();
  for (int at = 0; at < tree.size(); ++at) {
    levels[tree[at].route.size()].push_back(at);
    measure_turns(tree[at].position, found);
  }
  measure_shape(tree, found);
  measure_routes(tree, levels, found);
  return found;
}

Survey survey(const Case& start) {
  thread_local GameTree tree;
  tree.grow(start);
  return survey(tree);
}

}  // namespace sharkcheck
