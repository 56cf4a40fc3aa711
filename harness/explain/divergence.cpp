#include "harness/explain/divergence.h"

#include <fmt/core.h>

#include "game/writer.h"
#include "harness/explain/drawing.h"
#include "harness/explain/narration.h"
#include "oracle/rules.h"
#include "support/text.h"

namespace sharkcheck::explain {

void show_states(Divergence& divergence, const Position& expected, const Position& actual,
                 const std::string& name, int mover) {
  constexpr size_t kMostSentences = 3;
  const Marks marks = differing_cells(expected, actual);
  divergence.scenes = {{"the rules", expected, marks}, {name, actual, marks}};
  std::vector<std::string> sentences = differences(expected, actual, mover);
  if (sentences.size() > kMostSentences) {
    const size_t more = sentences.size() - (kMostSentences - 1);
    sentences.resize(kMostSentences - 1);
    sentences.push_back(fmt::format("{} more fish differ.", more));
  }
  divergence.notes.insert(divergence.notes.end(), sentences.begin(), sentences.end());
}

void show_bite(Divergence& divergence, const GameTree& tree, int node) {
  const GameTree::Node& bitten = tree[node];
  divergence.before = {"just before",
                       bitten.parent < 0 ? as_given(tree.start()) : tree[bitten.parent].swum,
                       marks_of({bitten.position.shark})};
  divergence.before_note = bite_text(bitten);
}

void show_swim(Divergence& divergence, const GameTree& tree, int node) {
  divergence.before = {"before the swim", tree[node].position};
  divergence.before_note =
      bite_text(tree[node]) + " Then each living fish takes one turn, lowest number first.";
}

Divergence missed_bite(const GameTree& tree, int missed, Marks tried, const std::string& name) {
  const GameTree::Node& node = tree[missed];
  const GameTree::Node& parent = tree[node.parent];
  Divergence divergence{Divergence::Kind::kMissed, node.parent};
  divergence.headline = fmt::format("It never tries bite {}, fish {} at {}, {}.", node.route.size(),
                                    node.eaten, to_text(node.position.shark), place_text(node));
  divergence.before = {"before the swim", parent.position};
  divergence.before_note = bite_text(parent) + " The fish swim. " + choices_text(parent);
  divergence.scenes = {{"choices by the rules", parent.swum, marks_of(rules::choices(parent.swum))},
                       {name, parent.swum, tried}};
  Route own;
  for (const Cell cell : rules::choices(parent.swum)) {
    if (tried[cell.index]) own.push_back(cell);
  }
  divergence.notes = {
      fmt::format("Here it tries {}. {}", own.empty() ? "no bite" : "only " + to_text(own),
                  jump_text(parent.swum, node.position.shark)),
      "The route that it misses is " + route_text(tree, best_leaf_below(tree, missed)) + "."};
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
  for (const std::string& note : divergence.notes) text += paragraph(note, style);
  return {text, divergence.kind != Divergence::Kind::kNone};
}

}  // namespace sharkcheck::explain
