#include "harness/core/explain/divergence.h"

#include "game/writer.h"
#include "harness/core/explain/drawing.h"
#include "harness/core/explain/narration.h"
#include "oracle/rules.h"
#include "support/text.h"

namespace sharkcheck::explain {
namespace {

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

}  // namespace

void show_states(Divergence& divergence, const Position& expected, const Position& actual,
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

void show_bite(Divergence& divergence, const GameTree& tree, int node) {
  const GameTree::Node& bitten = tree[node];
  divergence.before = {say("just before"),
                       bitten.parent < 0 ? as_given(tree.start()) : tree[bitten.parent].swum,
                       marks_of({bitten.position.shark})};
  divergence.before_note = bite_text(bitten);
  divergence.moment = Moment::kBitten;
}

void show_swim(Divergence& divergence, const GameTree& tree, int node) {
  divergence.before = {say("before the swim"), tree[node].position};
  divergence.before_note = joined(
      {bite_text(tree[node]), say("Then each living fish takes one turn, lowest number first.")});
}

void show_turn(Divergence& divergence, const FishTurn& turn) {
  divergence.before = {say("just before"), turn.before, turn.cells};
  divergence.before_note = say("By the rules: {turn}", {{"turn", turn.text}});
  divergence.moment = Moment::kStepped;
  divergence.fish = turn.fish;
}

void show_choices(Divergence& divergence, const GameTree::Node& node, const Scene& own) {
  divergence.before = {say("before the swim"), node.position};
  divergence.before_note = joined({bite_text(node), say("The fish swim."), choices_text(node)});
  divergence.scenes = {
      {say("choices by the rules"), node.swum, marks_of(rules::choices(node.swum))}, own};
}

Divergence missed_bite(const GameTree& tree, int missed, const std::vector<bool>& made,
                       const Message& name) {
  const GameTree::Node& node = tree[missed];
  const GameTree::Node& parent = tree[node.parent];
  Divergence divergence{Divergence::Kind::kMissed, node.parent};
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

Explanation draw(const Divergence& divergence, Style style) {
  std::string text = heading(divergence.headline, style);
  if (divergence.before) {
    text += '\n' + draw_with_note(*divergence.before, divergence.before_note, style);
  }
  if (!divergence.scenes.empty()) {
    text += (divergence.before ? "" : "\n") + draw(divergence.scenes, style);
  }
  for (const Message& note : divergence.notes) text += paragraph(note);
  return {text, divergence.kind != Divergence::Kind::kNone};
}

}  // namespace sharkcheck::explain
