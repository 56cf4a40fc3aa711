#include "harness/core/explain/divergence.h"

#include "harness/core/explain/drawing.h"

namespace sharkcheck::explain {

void show_bite(DivergencePicture& divergence, const GameTree& tree, int node) {
  const GameTree::Node& bitten = tree[node];
  divergence.before = {say("just before"),
                       bitten.parent < 0 ? as_given(tree.start()) : tree[bitten.parent].swum,
                       marks_of({bitten.position.shark})};
  divergence.before_note = bite_text(bitten);
  divergence.moment = Moment::kBitten;
}

void show_turn(DivergencePicture& divergence, const FishTurn& turn) {
  divergence.before = {say("just before"), turn.before, turn.cells};
  divergence.before_note = say("By the rules: {turn}", {{"turn", turn.text}});
  divergence.moment = Moment::kStepped;
  divergence.fish = turn.fish;
}

Explanation draw(const DivergencePicture& divergence, Style style) {
  std::string text = heading(divergence.headline, style);
  if (divergence.before) {
    text += '\n' + draw_with_note(*divergence.before, divergence.before_note, style);
  }
  if (!divergence.scenes.empty()) {
    text += (divergence.before ? "" : "\n") + draw(divergence.scenes, style);
  }
  for (const Message& note : divergence.notes) text += paragraph(note);
  return {text, divergence.kind != DivergencePicture::Kind::kNone};
}

}  // namespace sharkcheck::explain
