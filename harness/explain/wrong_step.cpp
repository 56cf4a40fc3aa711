#include <fmt/format.h>

#include "game/writer.h"
#include "harness/explain/narration.h"
#include "harness/explain/run.h"
#include "oracle/invariants.h"
#include "oracle/rules.h"

namespace sharkcheck::explain {
namespace {

/// The last state that the solver showed before it departed, among those that `counts`.
template <class Predicate>
const Event* event_before(const Run& run, Predicate counts) {
  const Departure& departure = run.departure.value();
  const Event* last = nullptr;
  for (const Event& event : run.events) {
    if (event.moment == departure.moment && event.route == departure.route &&
        event.fish == departure.fish && event.state == departure.actual) {
      break;
    }
    if (counts(event)) last = &event;
  }
  return last;
}

Divergence illegal_bite(const GameTree& tree, const Run& run) {
  const Departure& departure = run.departure.value();
  Route legal;
  while (legal.size() < departure.route.size()) {
    legal.push_back(departure.route[legal.size()]);
    if (!tree.find(legal)) break;
  }
  const int bite = legal.size();
  const Cell cell = legal.empty() ? kNowhere : legal.back();
  if (!legal.empty()) legal.pop_back();
  const std::optional<int> from = tree.find(legal);

  Divergence divergence{Divergence::Kind::kStep, from.value_or(0)};
  const GameTree::Node& node = tree[divergence.node];
  const Scene after{run.name, position_of(departure.actual), marks_of({cell})};
  if (!from) {
    divergence.moment = Moment::kBitten;
    divergence.headline = "Its route does not start with the first bite, at (0,0).";
    divergence.scenes = {{"the rules", node.position, marks_of(node.route)}, after};
    return divergence;
  }
  divergence.headline =
      fmt::format("It leaves the rules at bite {}, on route {}.", bite, to_text(departure.route));
  divergence.before = {"before the swim", node.position};
  divergence.before_note = bite_text(node) + " The fish swim. " + choices_text(node);
  divergence.scenes = {{"choices by the rules", node.swum, marks_of(rules::choices(node.swum))},
                       after};
  divergence.notes = {fmt::format(
      "It bites {}, but {}.", to_text(cell),
      cell.index < kCells ? why_illegal(node.swum, cell) : "that cell is off the grid")};
  return divergence;
}

/// Points at the first turn that the solver has not shown to be right. Returns the rules' state
/// after it, or nothing if the fault cannot be pinned to one turn.
std::optional<Position> show_wrong_turn(Divergence& divergence, const GameTree::Node& node,
                                        const Run& run) {
  const Departure& departure = run.departure.value();
  const Event* last = event_before(run, [&](const Event& event) {
    return event.route == departure.route && event.moment == Moment::kStepped;
  });
  const Position actual = position_of(departure.actual);
  for (const FishTurn& turn : turns_of(node)) {
    if (last != nullptr && turn.fish <= last->fish) continue;
    if (departure.moment == Moment::kSwum) {
      if (turn.before != actual) continue;
      divergence.notes = {fmt::format("Its swim ends before fish {} has moved.", turn.fish)};
    } else if (turn.fish != departure.fish) {
      divergence.notes = {fmt::format("It moves fish {} when it is the turn of fish {}.",
                                      departure.fish, turn.fish)};
    } else if (turn.before == actual) {
      divergence.notes = {fmt::format("It leaves fish {} as it was.", turn.fish)};
    }
    divergence.headline =
        fmt::format("It leaves the rules at the turn of fish {}, {}.", turn.fish, place_text(node));
    show_turn(divergence, turn);
    return turn.after;
  }
  return std::nullopt;
}

bool same_fish_cells(const Snapshot& one, const Snapshot& other) {
  return std::equal(one.fish.begin(), one.fish.end(), other.fish.begin(),
                    [](FishRecord left, FishRecord right) { return left.cell == right.cell; });
}

void show_undo(Divergence& divergence, const GameTree& tree, const Run& run) {
  const Route& route = tree[divergence.node].route;
  divergence.headline = fmt::format("It leaves the rules when it backtracks to {}.",
                                    route.empty() ? "the start" : "route " + to_text(route));
  const Event* last =
      event_before(run, [&](const Event& event) { return event.route.size() > route.size(); });
  if (last == nullptr) return;
  divergence.before = {"before backtracking", position_of(last->state)};
  divergence.before_note = fmt::format(
      "It has finished with bite {}, at {}. Taking that back must restore the state that it chose "
      "from, with score {}.",
      last->route.size(), to_text(last->route.back()), tree[divergence.node].score);
}

}  // namespace

Divergence wrong_step(const GameTree& tree, const Run& run) {
  const Departure& departure = run.departure.value();
  if (departure.kind == Kind::kIllegalBite) return illegal_bite(tree, run);

  Divergence divergence{Divergence::Kind::kStep, tree.find(departure.route).value()};
  const GameTree::Node& node = tree[divergence.node];
  Snapshot expected = departure.expected;
  if (departure.moment == Moment::kRestored) {
    show_undo(divergence, tree, run);
  } else if (departure.moment == Moment::kBitten) {
    divergence.headline = node.route.empty() ? "It starts from the wrong state."
                                             : fmt::format("It leaves the rules at bite {}, {}.",
                                                           node.route.size(), place_text(node));
    show_bite(divergence, tree, divergence.node);
  } else if (const std::optional<Position> after = show_wrong_turn(divergence, node, run)) {
    expected = Snapshot::of(*after, node.score);
  } else {
    divergence.headline = "It leaves the rules in the swim " + place_text(node) + ".";
    show_swim(divergence, tree, divergence.node);
  }

  const Snapshot& actual = departure.actual;
  show_states(divergence, position_of(expected), position_of(actual), run.name, departure.fish);
  const Marks marks = differing_cells(expected, actual);
  for (Scene& scene : divergence.scenes) {
    scene.marks = marks.any() ? marks : marks_of({expected.shark});
  }
  if (actual.score != expected.score) {
    divergence.notes.push_back(
        fmt::format("Its score is {} and should be {}.", actual.score, expected.score));
  } else if (const auto breach = check_state(actual, grid_of(tree.start()).fish_total())) {
    divergence.notes.push_back("Its state is broken: " + breach->text + ".");
  }
  if (expected.occupant == actual.occupant && !same_fish_cells(expected, actual)) {
    divergence.notes.push_back("In its list of fish, " + describe_difference(expected, actual) +
                               ".");
  }
  return divergence;
}

}  // namespace sharkcheck::explain
