#include "harness/core/explain/alignment.h"

#include <algorithm>

#include "oracle/rules.h"

namespace sharkcheck::explain {
namespace {

/// Whether the game is over whatever the fish do, so that a right program need not move them.
bool swim_cannot_matter(const GameTree::Node& node) {
  const Position& position = node.position;
  return position.grid.fish_count() == 0 || !rules::ahead(position.shark, position.shark_direction);
}

/// What the rules have at `node`, at the moment of `seen`.
Position expected_at(const GameTree::Node& node, const Observation& seen) {
  if (seen.moment == Moment::kSwum || seen.moment == Moment::kRestored) return node.swum;
  Position position = node.position;
  const int last = seen.moment == Moment::kStepped ? std::min(seen.fish, kFishCount) : 0;
  for (int fish = 1; fish <= last; ++fish) {
    if (const auto cell = rules::find_fish(position.grid, fish)) rules::take_turn(position, *cell);
  }
  return position;
}

bool agrees(const GameTree::Node& node, const Observation& seen) {
  if (seen.moment == Moment::kSkipped) return true;
  if (seen.position.shark != node.position.shark) return false;
  if (seen.score.value_or(node.score) != node.score) return false;
  const Position expected = expected_at(node, seen);
  if (seen.event) return seen.event->state == Snapshot::of(expected, node.score);
  return seen.position == expected || (seen.moment == Moment::kSwum &&
                                       seen.position == node.position && swim_cannot_matter(node));
}

/// Records `seen`, which is state number `count`, at each node that it belongs to, if any.
bool place(const GameTree& tree, const Observation& seen, size_t count, Alignment& alignment) {
  const int first = seen.event ? tree.find(seen.event->route).value_or(tree.size()) : 0;
  const int end = seen.event ? std::min(first + 1, tree.size()) : tree.size();
  bool is_placed = false;
  for (int node = first; node < end; ++node) {
    if (!agrees(tree[node], seen)) continue;
    is_placed = true;
    alignment.last_seen[node] = count;
    if (seen.moment == Moment::kSkipped) {
      std::fill_n(alignment.visits.begin() + node, tree[node].size, Visit::kExcused);
      alignment.visits[node] = Visit::kSkipped;
    } else if (seen.moment == Moment::kBitten || !seen.event) {
      alignment.visits[node] = Visit::kSearched;
    }
  }
  return is_placed;
}

/// Where the longest legal beginning of `route` ends.
int legal_part(const GameTree& tree, Route route) {
  while (!route.empty() && !tree.find(route)) route.pop_back();
  return tree.find(route).value_or(0);
}

/// If `wrong` has several sharks, the one on `cell` becomes the first.
Position with_shark_on(Position wrong, Cell cell) {
  const Square square = wrong.grid[cell];
  if (square.fish != kExtraShark || wrong.shark == kNowhere) return wrong;
  wrong.grid[wrong.shark] = {kExtraShark, wrong.shark_direction};
  wrong.grid[cell] = {};
  return {wrong.grid, cell, square.direction};
}

/// A wrong swim moves many fish, but seldom the shark or the score, so those weigh more.
int distance(const GameTree::Node& node, const Observation& seen) {
  const Position right = expected_at(node, seen);
  Position wrong = with_shark_on(seen.position, right.shark);
  for (Square& square : wrong.grid.squares) {
    if (square.fish == kExtraShark) square = {};
  }
  return static_cast<int>(differing_cells(right, wrong).count()) +
         (right.shark != wrong.shark ? 2 * kCells : 0) +
         (right.grid.fish_total() != wrong.grid.fish_total() ? kCells / 2 : 0) +
         (seen.score.value_or(node.score) != node.score ? kCells / 2 : 0);
}

/// The node that a wrong state was most likely meant for: the nearest in content among those that
/// could come next, and of equals the one that follows the latest state.
int nearest(const GameTree& tree, const Observation& seen, const std::vector<size_t>& last_seen) {
  int best = 0;
  std::pair best_rank{-distance(tree[0], seen), last_seen[0]};
  for (int node = 1; node < tree.size(); ++node) {
    const size_t parent_seen = last_seen[tree[node].parent];
    const std::pair rank{-distance(tree[node], seen), std::max(last_seen[node], parent_seen)};
    if (parent_seen == 0 || rank <= best_rank) continue;
    best_rank = rank;
    best = node;
  }
  return best;
}

Alignment::Mismatch mismatch_of(const GameTree& tree, const Observed& observed, Observation seen,
                                const std::vector<size_t>& last_seen) {
  const int node =
      seen.event ? legal_part(tree, seen.event->route) : nearest(tree, seen, last_seen);
  seen.position = with_shark_on(seen.position, tree[node].position.shark);
  // A solver shows every turn, so the next one is due. A trace may print only some.
  int due = seen.event ? 0 : seen.fish;
  if (seen.event && last_seen[node] != 0) due = observed.states[last_seen[node] - 1].fish + 1;
  for (const FishTurn& turn : turns_of(tree[node])) {
    // Later turns may undo this one, so a whole swim can look like a part.
    const bool stops_here = seen.moment == Moment::kSwum && seen.position == turn.before &&
                            seen.position != tree[node].swum;
    if (turn.fish >= due && (seen.moment == Moment::kStepped || stops_here))
      return {seen, node, turn.after, turn};
  }
  return {seen, node, expected_at(tree[node], seen)};
}

std::optional<int> gap_of(const GameTree& tree, const Observed& observed,
                          const Alignment& alignment) {
  const std::optional<Solution>& solution = observed.solution;
  // Nothing can beat eating every fish, so a right program may stop once it has.
  if (!solution && alignment.score == grid_of(tree.start()).fish_total()) return std::nullopt;
  const std::vector<Visit>& visits = alignment.visits;
  std::vector<int> ends;
  if (alignment.score < tree.answer()) ends.push_back(tree.best_leaf());
  if (alignment.score > tree.answer() && solution && solution->route)
    ends.push_back(legal_part(tree, *solution->route));
  const auto missed = std::find(visits.begin(), visits.end(), Visit::kNone);
  if (missed != visits.end()) ends.push_back(static_cast<int>(missed - visits.begin()));
  for (const int end : ends) {
    for (const int node : path_to(tree, end)) {
      if (visits[node] == Visit::kNone || visits[node] == Visit::kSkipped) return node;
    }
  }
  return std::nullopt;
}

}  // namespace

Alignment align(const GameTree& tree, const Observed& observed) {
  Alignment alignment{std::vector<Visit>(tree.size()), std::vector<size_t>(tree.size())};
  bool shows_bites = observed.solution.has_value();
  size_t count = 0;
  for (const Observation& seen : observed.states) {
    if (!place(tree, seen, ++count, alignment)) {
      alignment.mismatch = mismatch_of(tree, observed, seen, alignment.last_seen);
      break;
    }
    shows_bites = shows_bites || seen.moment == Moment::kBitten;
  }
  for (int node = 0; node < tree.size(); ++node) {
    Visit& visit = alignment.visits[node];
    const bool is_next = node > 0 && alignment.last_seen[tree[node].parent] != 0;
    if (visit == Visit::kNone && is_next && !shows_bites && swim_cannot_matter(tree[node]))
      visit = Visit::kExcused;
    if (visit != Visit::kNone) alignment.score = std::max(alignment.score, tree[node].score);
  }
  if (observed.solution) alignment.score = observed.solution->score;
  alignment.gap = gap_of(tree, observed, alignment);
  return alignment;
}

}  // namespace sharkcheck::explain
