// An alignment in words and pictures.

#include "game/writer.h"
#include "harness/core/explain/alignment.h"
#include "oracle/rules.h"
#include "support/text.h"

namespace sharkcheck::explain {
namespace {

/// A wrong state where the rules have `expected`, with the differences marked and the first few
/// put into words. `mover` is the fish whose turn it was, or 0.
void show_states(DivergencePicture& divergence, const Position& expected, const Position& actual,
                 const Message& name, int mover) {
  constexpr size_t kMostSentences = 3;
  const Marks marks = differing_cells(expected, actual);
  divergence.scenes = {{say("the rules"), expected, marks}, {name, actual, marks}};
  Messages sentences = differences(expected, actual, mover);
  if (sentences.size() > kMostSentences) {
    const size_t more = sentences.size() - (kMostSentences - 1);
    sentences.resize(kMostSentences - 1);
    sentences.push_back(say("{count} more fish differ.", {{"count", more}}));
  }
  divergence.notes.insert(divergence.notes.end(), sentences.begin(), sentences.end());
}

/// The choices that the rules give at `node`, beside `own`.
void show_choices(DivergencePicture& divergence, const GameTree::Node& node, const Scene& own) {
  divergence.before = {say("before the swim"), node.position};
  divergence.before_note = joined({bite_text(node), say("The fish swim."), choices_text(node)});
  divergence.scenes = {
      {say("choices by the rules"), node.swum, marks_of(rules::choices(node.swum))}, own};
}

DivergencePicture illegal_bite(const GameTree& tree, const Observed& observed,
                               const Alignment::Mismatch& wrong) {
  const GameTree::Node& node = tree[wrong.node];
  const Route& route = wrong.seen.event->route;
  const int legal = node.route.size();
  if (route.size() <= legal || (legal > 0 && route[0] != node.route[0])) {
    return {.kind = DivergencePicture::Kind::kStep,
            .headline = say("Its route does not start with the first bite, at (0,0)."),
            .scenes = {{say("the rules"), node.position, marks_of(node.route)},
                       {observed.name, wrong.seen.position, marks_of(route)}},
            .moment = Moment::kBitten};
  }
  DivergencePicture divergence{DivergencePicture::Kind::kStep, wrong.node,
                               say("It leaves the rules at bite {bite}, on route {route}.",
                                   {{"bite", legal + 1}, {"route", to_text(route)}})};
  show_choices(divergence, node, {observed.name, wrong.seen.position, marks_of({route[legal]})});
  divergence.notes = {
      say("Its bite at {cell} is illegal: {reason}.",
          {{"cell", to_text(route[legal])}, {"reason", why_illegal(node.swum, route[legal])}})};
  return divergence;
}

/// `last` is the latest state that was right.
void show_backtrack(DivergencePicture& divergence, const GameTree::Node& node,
                    const Observation& last) {
  if (!last.event || last.event->route.size() <= node.route.size()) return;
  const Route& route = last.event->route;
  divergence.before = {say("before backtracking"), last.position};
  divergence.before_note =
      say("It has finished with bite {bite}, at {cell}. Taking that back must restore the state "
          "that it chose from, with score {score}.",
          {{"bite", route.size()}, {"cell", to_text(route.back())}, {"score", node.score}});
}

DivergencePicture wrong_state(const GameTree& tree, const Observed& observed,
                              const Alignment& alignment, const Alignment::Mismatch& wrong) {
  const GameTree::Node& node = tree[wrong.node];
  const Observation& seen = wrong.seen;
  const NamedValues values = {{"place", place_text(node)},
                              {"route", to_text(node.route)},
                              {"bite", node.route.size()},
                              {"fish", wrong.turn ? wrong.turn->fish : 0},
                              {"moved", seen.fish}};
  DivergencePicture divergence{DivergencePicture::Kind::kStep, wrong.node};
  if (wrong.turn) {
    divergence.headline = say("It leaves the rules at the turn of fish {fish}, {place}.", values);
    show_turn(divergence, *wrong.turn);
    if (seen.moment == Moment::kSwum) {
      divergence.notes = {say("Its swim ends before fish {fish} has moved.", values)};
    } else if (seen.fish != wrong.turn->fish) {
      divergence.notes = {say("It moves fish {moved} when it is the turn of fish {fish}.", values)};
    } else if (seen.position == wrong.turn->before) {
      divergence.notes = {say("It leaves fish {fish} as it was.", values)};
    }
  } else if (seen.moment == Moment::kBitten) {
    divergence.headline =
        say(node.route.empty() ? marked("It starts from the wrong state.")
                               : marked("It leaves the rules at bite {bite}, {place}."),
            values);
    show_bite(divergence, tree, wrong.node);
  } else if (seen.moment == Moment::kRestored) {
    divergence.headline =
        say(node.route.empty() ? marked("It leaves the rules when it backtracks to the start.")
                               : marked("It leaves the rules when it backtracks to route {route}."),
            values);
    if (const size_t last = std::ranges::max(alignment.last_seen))
      show_backtrack(divergence, node, observed.states[last - 1]);
  } else {
    divergence.headline = say("It leaves the rules in the swim {place}.", values);
    divergence.before = {say("before the swim"), node.position};
    divergence.before_note = joined(
        {bite_text(node), say("Then each living fish takes one turn, lowest number first.")});
  }
  show_states(divergence, wrong.expected, seen.position, observed.name, seen.fish);
  return divergence;
}

/// How far the shark goes to a node's bite, and whether it passes over a fish or an empty cell.
struct Jump {
  size_t passed = 0;
  bool over_fish = false;
  bool over_gap = false;

  bool includes(const Jump& other) const {
    return (other.passed < 2 || passed == 2) && over_fish >= other.over_fish &&
           over_gap >= other.over_gap;
  }
};

Jump jump_to(const GameTree& tree, int node) {
  const Position& from = tree[tree[node].parent].swum;
  Jump jump;
  for (const Cell cell : cells_ahead(from)) {
    if (cell == tree[node].position.shark) break;
    ++jump.passed;
    (from.grid[cell].has_fish() ? jump.over_fish : jump.over_gap) = true;
  }
  return jump;
}

/// A sentence on what sets `missed` apart from the bites that are made, or else on how many are.
/// A kind of jump that is made elsewhere cannot be the reason.
Message pattern_of_misses(const GameTree& tree, int missed, const std::vector<bool>& made) {
  // A short search that ends early fits many faults; a long one is seldom cut evenly by chance.
  constexpr int kTellingDepth = 8;
  constexpr int kTellingCount = 20;
  const int depth = tree[missed].route.size();
  const int count = static_cast<int>(std::count(made.begin(), made.end(), true));
  const Jump jump = jump_to(tree, missed);
  bool cut_by_depth = depth > kTellingDepth;
  bool cut_by_count = count >= kTellingCount;
  bool jumps_so_elsewhere = jump.passed == 0;
  for (int node = 1; node < tree.size(); ++node) {
    cut_by_depth = cut_by_depth && made[node] == (tree[node].route.size() < depth);
    cut_by_count = cut_by_count && made[node] == (node < count);
    jumps_so_elsewhere = jumps_so_elsewhere || (made[node] && jump_to(tree, node).includes(jump));
  }
  if (cut_by_depth)
    return say("It follows every route to bite {bite}, and none further.", {{"bite", depth - 1}});
  if (cut_by_count) return say("Its whole search stops after {count} bites.", {{"count", count}});
  if (jumps_so_elsewhere) {
    return say("It shows {count} of the game's {all} bites.",
               {{"count", count}, {"all", tree.size()}});
  }
  return jump_text(tree[tree[missed].parent].swum, tree[missed].position.shark);
}

/// The choices at the parent of `missed` beside those that were tried, and what the bites that are
/// left out have in common. `made` tells, by node, which bites `name` makes.
DivergencePicture missed_bite(const GameTree& tree, int missed, const std::vector<bool>& made,
                              const Message& name) {
  const GameTree::Node& node = tree[missed];
  const GameTree::Node& parent = tree[node.parent];
  DivergencePicture divergence{DivergencePicture::Kind::kMissed, node.parent};
  divergence.untried = missed;
  Route own;
  for (const int child : parent.children()) {
    if (made[child]) own.push_back(tree[child].position.shark);
  }
  const NamedValues values = {{"bite", node.route.size()},
                              {"fish", node.eaten},
                              {"cell", to_text(node.position.shark)},
                              {"own", to_text(own)},
                              {"route", route_text(tree, best_leaf_below(tree, missed))}};
  divergence.headline = say("It never tries bite {bite}, fish {fish} at {cell}.", values);
  show_choices(divergence, parent, {name, parent.swum, marks_of(own)});
  divergence.notes = {
      say(own.empty() ? marked("Here it tries no bite.") : marked("Here it tries only {own}."),
          values) +
          " " + pattern_of_misses(tree, missed, made),
      say("The route that it misses is {route}.", values)};
  return divergence;
}

/// What the key of a memo table may leave out, least first.
struct Likeness {
  void (*forget)(Position&);
  const char* sentence;
};
constexpr Likeness kLikenesses[] = {
    {[](Position&) {}, marked("It has already searched a position that is the same, {place}.")},
    {[](Position& position) { position.shark_direction = {}; },
     marked("It has already searched a position that differs only in the shark's direction, "
            "{place}.")},
    {[](Position& position) { position.shark = {}; },
     marked("It has already searched a position that differs only in the shark's cell, {place}.")},
    {[](Position& position) {
       for (Square& square : position.grid.squares) square.direction = {};
     },
     marked("It has already searched a position that differs only in the fish's directions, "
            "{place}.")},
    {[](Position& position) {
       for (Square& square : position.grid.squares) square.fish = 0;
     },
     marked(
         "It has already searched a position that differs only in the fish's numbers, {place}.")},
    {[](Position& position) { std::ranges::sort(position.grid.squares, {}, &Square::fish); },
     marked(
         "It has already searched a position that differs only in where the fish are, {place}.")}};

/// Adds the earlier position that a memo table is likely to have taken this one for.
void show_lookalike(DivergencePicture& divergence, const GameTree& tree,
                    const Alignment& alignment) {
  const GameTree::Node& node = tree[divergence.node];
  divergence.notes = {say("It uses a memo table.")};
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
          {say("here: {value} more to eat", {{"value", node.value}}), node.position, marks},
          {say("earlier: {value} more to eat", {{"value", earlier.value}}), earlier.position,
           marks}};
      divergence.notes[0] += " " + say(likeness.sentence, {{"place", place_text(earlier)}});
      return;
    }
  }
  divergence.notes[0] += " " + say("It has searched no position like this one.");
}

DivergencePicture skipped(const GameTree& tree, const Solution& solution,
                          const Alignment& alignment, int index) {
  const GameTree::Node& node = tree[index];
  const NamedValues values = {{"place", place_text(node)},
                              {"bite", node.route.size()},
                              {"left", node.position.grid.fish_total()},
                              {"value", node.value},
                              {"score", solution.score},
                              {"route", route_text(tree, best_leaf_below(tree, index))}};
  const bool too_low = solution.score < tree.answer();
  DivergencePicture divergence{
      too_low ? DivergencePicture::Kind::kMissed : DivergencePicture::Kind::kMiscounted, index,
      say("It searches no further than bite {bite}, {place}.", values)};
  divergence.moment = Moment::kBitten;
  divergence.before = {say("where it stops"), node.position};
  divergence.before_note =
      bite_text(node) + " " +
      say("Of the {left} still in the water, {value} can be eaten from here.", values);
  if (solution.memo_hits > 0) show_lookalike(divergence, tree, alignment);
  divergence.notes.push_back(
      say(too_low ? marked("The route that it misses is {route}.")
                  : marked("It counts {score} for going this way. The best from here is {route}."),
          values));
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
DivergencePicture miscounted(const GameTree& tree, const Solution& solution,
                             const Alignment& alignment) {
  const int best = tree.best_leaf();
  const std::optional<Route>& route = solution.route;
  const std::optional<int> own = route ? tree.find(*route) : route_scoring(tree, solution.score);
  const GameTree::Node& end = tree[own.value_or(best)];
  const NamedValues values = {
      {"best", route_text(tree, best)},
      {"own", own ? route_text(tree, *own) : to_text(route.value_or(Route{}))},
      {"worth", end.score},
      {"score", solution.score}};
  DivergencePicture divergence{DivergencePicture::Kind::kMiscounted, best,
                               say("No route scores that much.")};
  const bool too_low = solution.score < tree.answer();
  if (too_low && alignment.visits[best] == Visit::kSearched) {
    divergence.headline = say("It plays the best route to its end, and does not count it right.");
  } else if (too_low) {
    divergence = {DivergencePicture::Kind::kMissed, best,
                  say("It misses or miscounts the best route.")};
  }
  divergence.scenes = {{say("end of the best route"), tree[best].swum}};
  divergence.notes = {say("The best route is {best}.", values) + " " + choices_text(tree[best])};
  if (own == best) {
    divergence.notes.push_back(say("It counts this very route as {score}.", values));
  } else if (own) {
    divergence.scenes.push_back(
        {say(route ? marked("end of its route") : marked("a way to score {score}"), values),
         end.swum, marks_of(rules::choices(end.swum))});
    const bool on_the_way = best >= *own && best < *own + end.size;
    Message note =
        say(!route       ? marked("One route with its score is {own}.")
            : on_the_way ? marked("Its own route is the same, stopping early with {worth}.")
                         : marked("Its own route is {own}."),
            values);
    if (end.score != solution.score) note += " " + say("It counts that as {score}.", values);
    divergence.notes.push_back(note + " " + choices_text(end));
  } else if (route && !route->empty()) {
    divergence.notes.push_back(say("Its own route, {own}, is not legal.", values));
  } else if (too_low) {
    divergence.notes.push_back(say(
        route ? marked("It records no route at all.") : marked("No legal route scores {score}."),
        values));
  }
  return divergence;
}

}  // namespace

DivergencePicture describe(const GameTree& tree, const Observed& observed,
                           const Alignment& alignment) {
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
  return {DivergencePicture::Kind::kMissed, 0,
          say("It does not show the state that the game starts from.")};
}

}  // namespace sharkcheck::explain
