// An alignment in words and pictures.

#include <fmt/format.h>

#include "game/writer.h"
#include "harness/explain/alignment.h"
#include "oracle/rules.h"
#include "support/text.h"

namespace sharkcheck::explain {
namespace {

using namespace fmt::literals;

Divergence illegal_bite(const GameTree& tree, const Observed& observed,
                        const Alignment::Mismatch& wrong) {
  const GameTree::Node& node = tree[wrong.node];
  const Route& route = wrong.seen.event->route;
  const int legal = node.route.size();
  if (route.size() <= legal || (legal > 0 && route[0] != node.route[0])) {
    return {.kind = Divergence::Kind::kStep,
            .headline = "Its route does not start with the first bite, at (0,0).",
            .scenes = {{"the rules", node.position, marks_of(node.route)},
                       {observed.name, wrong.seen.position, marks_of(route)}},
            .moment = Moment::kBitten};
  }
  Divergence divergence{Divergence::Kind::kStep, wrong.node,
                        fmt::format("It leaves the rules at bite {bite}, on route {route}.",
                                    "bite"_a = legal + 1, "route"_a = to_text(route))};
  show_choices(divergence, node, {observed.name, wrong.seen.position, marks_of({route[legal]})});
  divergence.notes = {fmt::format("Its bite at {cell} is illegal: {reason}.",
                                  "cell"_a = to_text(route[legal]),
                                  "reason"_a = why_illegal(node.swum, route[legal]))};
  return divergence;
}

/// `last` is the latest state that was right.
void show_backtrack(Divergence& divergence, const GameTree::Node& node, const Observation& last) {
  if (!last.event || last.event->route.size() <= node.route.size()) return;
  const Route& route = last.event->route;
  divergence.before = {"before backtracking", last.position};
  divergence.before_note = fmt::format(
      "It has finished with bite {bite}, at {cell}. Taking that back must restore the state that "
      "it chose from, with score {score}.",
      "bite"_a = route.size(), "cell"_a = to_text(route.back()), "score"_a = node.score);
}

Divergence wrong_state(const GameTree& tree, const Observed& observed, const Alignment& alignment,
                       const Alignment::Mismatch& wrong) {
  const GameTree::Node& node = tree[wrong.node];
  const Observation& seen = wrong.seen;
  const auto say = [&](const char* sentence) {
    return fmt::format(fmt::runtime(sentence), "place"_a = place_text(node),
                       "route"_a = to_text(node.route), "bite"_a = node.route.size(),
                       "fish"_a = wrong.turn ? wrong.turn->fish : 0, "moved"_a = seen.fish);
  };
  Divergence divergence{Divergence::Kind::kStep, wrong.node};
  if (wrong.turn) {
    divergence.headline = say("It leaves the rules at the turn of fish {fish}, {place}.");
    show_turn(divergence, *wrong.turn);
    if (seen.moment == Moment::kSwum) {
      divergence.notes = {say("Its swim ends before fish {fish} has moved.")};
    } else if (seen.fish != wrong.turn->fish) {
      divergence.notes = {say("It moves fish {moved} when it is the turn of fish {fish}.")};
    } else if (seen.position == wrong.turn->before) {
      divergence.notes = {say("It leaves fish {fish} as it was.")};
    }
  } else if (seen.moment == Moment::kBitten) {
    divergence.headline = say(node.route.empty() ? "It starts from the wrong state."
                                                 : "It leaves the rules at bite {bite}, {place}.");
    show_bite(divergence, tree, wrong.node);
  } else if (seen.moment == Moment::kRestored) {
    divergence.headline =
        say(node.route.empty() ? "It leaves the rules when it backtracks to the start."
                               : "It leaves the rules when it backtracks to route {route}.");
    if (const size_t last = std::ranges::max(alignment.last_seen))
      show_backtrack(divergence, node, observed.states[last - 1]);
  } else {
    divergence.headline = say("It leaves the rules in the swim {place}.");
    show_swim(divergence, tree, wrong.node);
  }
  show_states(divergence, wrong.expected, seen.position, observed.name, seen.fish);
  return divergence;
}

/// What the key of a memo table may leave out, least first.
struct Likeness {
  void (*forget)(Position&);
  const char* sentence;
};
constexpr Likeness kLikenesses[] = {
    {[](Position&) {}, "It has already searched a position that is the same, {place}."},
    {[](Position& position) { position.shark_direction = {}; },
     "It has already searched a position that differs only in the shark's direction, {place}."},
    {[](Position& position) { position.shark = {}; },
     "It has already searched a position that differs only in the shark's cell, {place}."},
    {[](Position& position) {
       for (Square& square : position.grid.squares) square.direction = {};
     },
     "It has already searched a position that differs only in the fish's directions, {place}."},
    {[](Position& position) {
       for (Square& square : position.grid.squares) square.fish = 0;
     },
     "It has already searched a position that differs only in the fish's numbers, {place}."},
    {[](Position& position) { std::ranges::sort(position.grid.squares, {}, &Square::fish); },
     "It has already searched a position that differs only in where the fish are, {place}."}};

/// Adds the earlier position that a memo table is likely to have taken this one for.
void show_lookalike(Divergence& divergence, const GameTree& tree, const Alignment& alignment) {
  const GameTree::Node& node = tree[divergence.node];
  divergence.notes = {"It uses a memo table."};
  for (const Likeness& likeness : kLikenesses) {
    for (int index = 0; index < tree.size(); ++index) {
      const GameTree::Node& earlier = tree[index];
      std::array keys = {node.position, earlier.position};
      std::ranges::for_each(keys, likeness.forget);
      if (keys[0] != keys[1] || alignment.visits[index] != Visit::kSearched ||
          alignment.last_seen[index] > alignment.last_seen[divergence.node])
        continue;
      const Marks marks = differing_cells(node.position, earlier.position);
      divergence.before.reset();
      divergence.scenes = {
          {fmt::format("here: {value} more to eat", "value"_a = node.value), node.position, marks},
          {fmt::format("earlier: {value} more to eat", "value"_a = earlier.value), earlier.position,
           marks}};
      divergence.notes[0] +=
          ' ' + fmt::format(fmt::runtime(likeness.sentence), "place"_a = place_text(earlier));
      return;
    }
  }
  divergence.notes[0] += " It has searched no position like this one.";
}

Divergence skipped(const GameTree& tree, const Solution& solution, const Alignment& alignment,
                   int index) {
  const GameTree::Node& node = tree[index];
  const auto say = [&](const char* sentence) {
    return fmt::format(fmt::runtime(sentence), "place"_a = place_text(node),
                       "bite"_a = node.route.size(), "left"_a = node.position.grid.fish_total(),
                       "value"_a = node.value, "score"_a = solution.score,
                       "route"_a = route_text(tree, best_leaf_below(tree, index)));
  };
  const bool too_low = solution.score < tree.answer();
  Divergence divergence{too_low ? Divergence::Kind::kMissed : Divergence::Kind::kMiscounted, index,
                        say("It searches no further than bite {bite}, {place}.")};
  divergence.moment = Moment::kBitten;
  divergence.before = {"where it stops", node.position};
  divergence.before_note = bite_text(node) + ' ' +
                           say("Of the {left} still in the water, {value} can be eaten from here.");
  if (solution.memo_hits > 0) show_lookalike(divergence, tree, alignment);
  divergence.notes.push_back(
      say(too_low ? "The route that it misses is {route}."
                  : "It counts {score} for going this way. The best from here is {route}."));
  return divergence;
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
Divergence miscounted(const GameTree& tree, const Solution& solution, const Alignment& alignment) {
  const int best = tree.best_leaf();
  const std::optional<Route>& route = solution.route;
  const std::optional<int> own = route ? tree.find(*route) : route_scoring(tree, solution.score);
  const GameTree::Node& end = tree[own.value_or(best)];
  const auto say = [&](const char* sentence) {
    return fmt::format(fmt::runtime(sentence), "best"_a = route_text(tree, best),
                       "own"_a = own ? route_text(tree, *own) : to_text(route.value_or(Route{})),
                       "bites"_a = counted(tree[best].route.size() - end.route.size(), "bite"),
                       "worth"_a = end.score, "score"_a = solution.score);
  };
  Divergence divergence{Divergence::Kind::kMiscounted, best, "No route scores that much."};
  const bool too_low = solution.score < tree.answer();
  if (too_low && alignment.visits[best] == Visit::kSearched) {
    divergence.headline = "It plays the best route to its end, and does not count it right.";
  } else if (too_low) {
    divergence = {Divergence::Kind::kMissed, best, "It misses or miscounts the best route."};
  }
  divergence.scenes = {{"end of the best route", tree[best].swum}};
  divergence.notes = {say("The best route is {best}.") + ' ' + choices_text(tree[best])};
  if (own == best) {
    divergence.notes.push_back(say("It counts this very route as {score}."));
  } else if (own) {
    divergence.scenes.push_back({say(route ? "end of its route" : "a way to score {score}"),
                                 end.swum, marks_of(rules::choices(end.swum))});
    const bool on_the_way = best >= *own && best < *own + end.size;
    std::string note =
        say(!route       ? "One route with its score is {own}."
            : on_the_way ? "Its own route is the same, stopping {bites} early with {worth}."
                         : "Its own route is {own}.");
    if (end.score != solution.score) note += ' ' + say("It counts that as {score}.");
    divergence.notes.push_back(note + ' ' + choices_text(end));
  } else if (route && !route->empty()) {
    divergence.notes.push_back(say("Its own route, {own}, is not legal."));
  } else if (too_low) {
    divergence.notes.push_back(
        say(route ? "It records no route at all." : "No legal route scores {score}."));
  }
  return divergence;
}

}  // namespace

Divergence describe(const GameTree& tree, const Observed& observed, const Alignment& alignment) {
  if (const auto& wrong = alignment.mismatch) {
    const bool is_legal = !wrong->seen.event || tree.find(wrong->seen.event->route);
    return is_legal ? wrong_state(tree, observed, alignment, *wrong)
                    : illegal_bite(tree, observed, *wrong);
  }
  const std::optional<Solution>& solution = observed.solution;
  const std::optional<int> gap = alignment.gap;
  if (gap && solution && alignment.visits[*gap] == Visit::kSkipped)
    return skipped(tree, *solution, alignment, *gap);
  if (gap && *gap > 0) {
    std::vector<bool> made;
    for (const Visit visit : alignment.visits) made.push_back(visit >= Visit::kSearched);
    return missed_bite(tree, *gap, made, observed.name);
  }
  if (solution && solution->score != tree.answer()) return miscounted(tree, *solution, alignment);
  if (!gap || (solution && observed.states.empty())) return {};
  return {Divergence::Kind::kMissed, 0, "It does not show the state that the game starts from."};
}

}  // namespace sharkcheck::explain
