#include <fmt/format.h>

#include "game/writer.h"
#include "harness/explain/narration.h"
#include "harness/explain/run.h"
#include "oracle/rules.h"
#include "support/text.h"

namespace sharkcheck::explain {
namespace {

using Visit = Run::Visit;

/// The one respect in which two positions differ, or nothing if there are several.
std::optional<std::string> sole_difference(const Position& one, const Position& other) {
  if (one == other) return "is the same";
  const bool same_cell = one.shark == other.shark;
  const bool same_direction = one.shark_direction == other.shark_direction;
  if (one.grid == other.grid) {
    if (same_cell) return "differs only in the shark's direction";
    if (same_direction) return "differs only in the shark's cell";
  }
  if (!same_cell || !same_direction) return std::nullopt;
  bool numbers = true;
  bool directions = true;
  bool by_fish = one.grid.fish_count() == other.grid.fish_count();
  for (const Cell cell : kAllCells) {
    const Square square = one.grid[cell];
    numbers = numbers && square.fish == other.grid[cell].fish;
    directions = directions && square.direction == other.grid[cell].direction;
    const auto& squares = other.grid.squares;
    by_fish = by_fish && std::find(squares.begin(), squares.end(), square) != squares.end();
  }
  if (numbers) return "differs only in the directions of the fish";
  if (directions) return "differs only in the numbers of the fish";
  if (by_fish) return "differs only in where the fish are";
  return std::nullopt;
}

/// Adds the earlier position that a memo table is likely to have taken this one for.
void show_lookalike(Divergence& divergence, const GameTree& tree, const Run& run) {
  const GameTree::Node& node = tree[divergence.node];
  for (const Event& event : run.events) {
    if (event.route == node.route) break;
    const int index = tree.find(event.route).value();
    if (event.moment != Moment::kBitten || run.visits[index] != Visit::kSearched) continue;
    const GameTree::Node& earlier = tree[index];
    const std::optional<std::string> difference = sole_difference(node.position, earlier.position);
    if (!difference) continue;
    const Marks marks = differing_cells(node.position, earlier.position);
    divergence.before.reset();
    divergence.scenes = {
        {fmt::format("here: {} more to eat", node.value), node.position, marks},
        {fmt::format("earlier: {} more to eat", earlier.value), earlier.position, marks}};
    divergence.notes = {
        fmt::format("It uses a memo table, and has already searched a position "
                    "that {}, {}.",
                    *difference, place_text(earlier))};
    return;
  }
  divergence.notes = {"It uses a memo table, but has searched no position like this one."};
}

Divergence skipped(const GameTree& tree, const Run& run, int index) {
  const GameTree::Node& node = tree[index];
  const bool too_low = run.solution.score < tree.answer();
  Divergence divergence{too_low ? Divergence::Kind::kMissed : Divergence::Kind::kMiscounted, index};
  divergence.headline =
      fmt::format("It searches no further than bite {}, {}.", node.route.size(), place_text(node));
  divergence.moment = Moment::kBitten;
  divergence.before = {"where it stops", node.position};
  divergence.before_note =
      fmt::format("{} Of the {} still in the water, {} can be eaten from here.", bite_text(node),
                  node.position.grid.fish_total(), node.value);
  if (run.solution.memo_hits > 0) show_lookalike(divergence, tree, run);
  const std::string best = route_text(tree, best_leaf_below(tree, index));
  divergence.notes.push_back(
      too_low ? "The route that it misses is " + best + "."
              : fmt::format("It counts {} for going this way. The best from here is {}.",
                            run.solution.score, best));
  return divergence;
}

Divergence untried(const GameTree& tree, const Run& run, int index) {
  std::vector<bool> made(tree.size());
  for (int node = 0; node < tree.size(); ++node) made[node] = run.visits[node] != Visit::kNone;
  Divergence divergence = missed_bite(tree, index, made, run.name);
  const auto unvisited = std::count(run.visits.begin(), run.visits.end(), Visit::kNone);
  divergence.notes.front() +=
      fmt::format(" In all it makes {} of the {} bites.", tree.size() - unvisited, tree.size());
  return divergence;
}

/// The first point on the way to `last` that the solver does not get past.
std::optional<Divergence> first_gap(const GameTree& tree, const Run& run, int last) {
  if (run.visits[0] == Visit::kNone) return std::nullopt;
  for (const int index : path_to(tree, last)) {
    if (run.visits[index] == Visit::kSkipped) return skipped(tree, run, index);
    if (run.visits[index] == Visit::kNone) return untried(tree, run, index);
  }
  return std::nullopt;
}

/// Where the longest legal beginning of `route` ends.
int legal_part(const GameTree& tree, Route route) {
  while (!route.empty() && !tree.find(route)) route.pop_back();
  return tree.find(route).value_or(0);
}

/// Of the routes that score `score`, the one that keeps longest to the best route.
std::optional<int> route_scoring(const GameTree& tree, int score) {
  std::optional<int> found;
  for (const int fork : path_to(tree, tree.best_leaf())) {
    for (int index = fork; index < fork + tree[fork].size; ++index) {
      if (tree[index].score == score) found = index;
    }
  }
  return found;
}

/// The end of the best route, beside the end of the route that the solver's score stands for.
Divergence miscounted(const GameTree& tree, const Run& run) {
  const int score = run.solution.score;
  const GameTree::Node& best = tree[tree.best_leaf()];
  const bool played = run.visits[tree.best_leaf()] == Visit::kSearched;
  const bool too_low = score < tree.answer();
  Divergence divergence{
      played || !too_low ? Divergence::Kind::kMiscounted : Divergence::Kind::kMissed,
      tree.best_leaf()};
  divergence.headline = !too_low ? "No route scores that much."
                        : played
                            ? "It plays the best route to its end, and does not count it right."
                            : "It misses or miscounts the best route.";
  divergence.scenes = {{"end of the best route", best.swum}};
  divergence.notes = {fmt::format("The best route is {}. {}", route_text(tree, tree.best_leaf()),
                                  choices_text(best))};

  const std::optional<Route>& route = run.solution.route;
  const std::optional<int> own = route ? tree.find(*route) : route_scoring(tree, score);
  if (!own) {
    if (route && !route->empty()) {
      divergence.notes.push_back("Its own route, " + to_text(*route) + ", is not legal.");
    } else if (too_low) {
      divergence.notes.push_back(route ? "It records no route at all."
                                       : fmt::format("No legal route scores {}.", score));
    }
    return divergence;
  }
  if (*own == tree.best_leaf()) {
    divergence.notes.push_back(fmt::format("It counts this very route as {}.", score));
    return divergence;
  }
  divergence.scenes.push_back({route ? "end of its route" : fmt::format("a way to score {}", score),
                               tree[*own].swum, marks_of(rules::choices(tree[*own].swum))});
  const bool on_the_way = tree.best_leaf() >= *own && tree.best_leaf() < *own + tree[*own].size;
  const std::string way =
      on_the_way ? fmt::format("the same, stopping {} early with {}",
                               counted(best.route.size() - tree[*own].route.size(), "bite"),
                               tree[*own].score)
                 : route_text(tree, *own);
  divergence.notes.push_back(
      fmt::format("{} {}{}. {}", route ? "Its own route is" : "One route with its score is", way,
                  tree[*own].score == score ? "" : fmt::format(", and it counts that as {}", score),
                  choices_text(tree[*own])));
  return divergence;
}

}  // namespace

Divergence wrong_search(const GameTree& tree, const Run& run) {
  std::optional<Divergence> gap;
  if (run.solution.score < tree.answer()) {
    gap = first_gap(tree, run, tree.best_leaf());
  } else if (run.solution.score > tree.answer() && run.solution.route) {
    gap = first_gap(tree, run, legal_part(tree, *run.solution.route));
  }
  if (!gap && run.departure) gap = first_gap(tree, run, tree.find(run.departure->route).value());
  if (gap) return *gap;
  if (run.solution.score != tree.answer()) return miscounted(tree, run);
  return {Divergence::Kind::kMissed, 0,
          "It shows states, but not the one that the game starts from."};
}

}  // namespace sharkcheck::explain
