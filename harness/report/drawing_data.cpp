#include "harness/report/drawing_data.h"

#include <fmt/format.h>

#include "harness/programs/repair/inspection.h"
#include "harness/report/message_json.h"
#include "oracle/rules.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using namespace explain;
using Json = nlohmann::ordered_json;

/// [pieces, marked cells as bits, text, labels]. A piece is "NAME,CELL,DIRECTION ", in which the
/// direction is 0 if it is none of the eight.
Json frame(const Scene& scene) {
  std::string pieces;
  const auto add = [&](int fish, int cell, Direction direction) {
    pieces += fmt::format("{},{},{} ", fish == kExtraShark ? "S" : std::to_string(fish), cell,
                          number_of(direction) <= kDirections ? number_of(direction) : 0);
  };
  const Position& position = scene.position;
  for (int cell = 0; cell < kCells; ++cell) {
    const Square square = position.grid.squares[cell];
    if (square.fish != 0) add(square.fish, cell, square.direction);
  }
  if (position.shark.index < kCells)
    add(kExtraShark, position.shark.index, position.shark_direction);
  return Json::array({pieces, scene.marks.to_ulong(), scene.title, scene.labels});
}

/// Which of its node's frames goes wrong. Null if it is only the outcome that does.
Json wrong_frame(const GameTree& tree, const Contender& contender) {
  const DivergencePicture& divergence = contender.divergence;
  const bool is_seen = contender.is_route || divergence.before || !divergence.scenes.empty();
  if (divergence.kind == DivergencePicture::Kind::kNone || !is_seen) return nullptr;
  if (divergence.moment == Moment::kBitten) return 0;
  const std::vector<FishTurn> turns = turns_of(tree[divergence.node]);
  return 1 + (std::ranges::find(turns, divergence.fish, &FishTurn::fish) - turns.begin());
}

void add_source(const Inspection& inspection, Json& data) {
  data["patch"] = printable(inspection.repair.shown());
  for (const Suspect& suspect : inspection.suspects()) {
    const Source& source = inspection.source_named(suspect.file);
    Json lines = Json::array();
    for (std::string_view line : split(source.text, '\n')) {
      if (line.ends_with('\r')) line.remove_suffix(1);
      lines.push_back(printable(line));
    }
    data["sources"][suspect.file] = {{"name", source.name()}, {"lines", std::move(lines)}};
  }
  // A lone observation is of a score. Its line is the trace's, which runs on through other files.
  const std::vector<ObservedValue>& seen = inspection.location.observations;
  if (seen.size() != 1 || !seen[0].value || !inspection.location.other_files.empty()) return;
  data["observed"] = {
      {"line", seen[0].line}, {"name", seen[0].name}, {"value", std::to_string(*seen[0].value)}};
}

}  // namespace

Json game_data(const GameTree& tree) {
  Json game;
  for (const GameTree::Node& node : tree.nodes()) {
    Json frames = Json::array({frame({bite_text(node), node.position})});
    for (const FishTurn& turn : turns_of(node))
      frames.push_back(frame({turn.text, turn.after, turn.cells}));
    frames.push_back(frame({joined({say("The fish have swum."), choices_text(node)}), node.swum,
                            marks_of(rules::choices(node.swum))}));
    game["nodes"].push_back({{"parent", node.parent},
                             {"eaten", node.eaten},
                             {"score", node.score},
                             {"total", node.score + node.value},
                             {"frames", std::move(frames)}});
  }
  if (is_board(tree.start())) {
    game["given"] = frame({say("The board as given. The shark enters at (0,0)."),
                           as_given(tree.start()), marks_of({rules::kFirstBite})});
  }
  return game;
}

Json drawing_data(const GameTree& tree, const Contender& contender) {
  const DivergencePicture& divergence = contender.divergence;
  Json data = {{"name", contender.name},
               {"mistake", contender.mistake},
               {"isRoute", contender.is_route},
               {"isModel", contender.is_model},
               {"found", divergence.kind != DivergencePicture::Kind::kNone},
               {"node", divergence.node},
               {"frame", wrong_frame(tree, contender)},
               {"untried", divergence.untried ? Json(*divergence.untried) : Json()},
               {"headline", divergence.headline},
               {"before", divergence.before ? frame(*divergence.before) : Json()},
               {"beforeNote", divergence.before_note},
               {"scenes", Json::array()},
               {"notes", divergence.notes}};
  for (const Scene& scene : divergence.scenes) data["scenes"].push_back(frame(scene));
  if (contender.inspection != nullptr) add_source(*contender.inspection, data);
  return data;
}

}  // namespace sharkcheck
