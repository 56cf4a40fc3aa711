#include "harness/report/pages.h"

#include <nlohmann/json.hpp>

#include <map>

#include "game/reader.h"
#include "game/writer.h"
#include "harness/explain/divergence.h"
#include "harness/explain/narration.h"
#include "oracle/rules.h"
#include "solvers/mutants/catalogue.h"
#include "support/embedded.h"
#include "support/errors.h"

namespace sharkcheck {

std::span<const EmbeddedFile> page_files();

namespace {

using namespace explain;
using nlohmann::json;

/// As read by decodeScene() in web/board.js: for each cell a letter for the fish ('a' is none)
/// and a digit for its direction, then the same for the shark's cell and direction. 'S' is an extra
/// shark.
std::string encode(const Position& position) {
  std::string text;
  const auto add = [&](int value, Direction direction) {
    text += value == kExtraShark ? 'S' : static_cast<char>('a' + std::min(value, 'z' - 'a'));
    text +=
        static_cast<char>('0' + (number_of(direction) <= kDirections ? number_of(direction) : 0));
  };
  for (const Square square : position.grid.squares) add(square.fish, square.direction);
  add(position.shark.index, position.shark_direction);
  return text;
}

json frame(const Position& position, Marks marks, const std::string& text) {
  return json::array({encode(position), marks.to_ulong(), text});
}

json frame(const Scene& scene) { return frame(scene.position, scene.marks, scene.title); }

/// Every state that the page can show, so that it needs no rules of its own.
json game_data(const GameTree& tree) {
  json nodes = json::array();
  for (const GameTree::Node& node : tree.nodes()) {
    json turns = json::array();
    for (const FishTurn& turn : turns_of(node)) {
      turns.push_back(frame(turn.after, turn.cells, turn.text));
    }
    nodes.push_back({{"parent", node.parent},
                     {"cell", to_text(node.position.shark)},
                     {"eaten", node.eaten},
                     {"score", node.score},
                     {"total", node.score + node.value},
                     {"bite", frame(node.position, {}, bite_text(node))},
                     {"turns", std::move(turns)},
                     {"swim", frame(node.swum, marks_of(rules::choices(node.swum)),
                                    "The fish have swum. " + choices_text(node))}});
  }
  json game = {{"text", to_text(tree.start())}, {"nodes", std::move(nodes)}};
  if (is_board(tree.start())) {
    game["given"] = frame(as_given(tree.start()), marks_of({rules::kFirstBite}),
                          "The board as given. The shark enters at (0,0).");
  }
  return game;
}

/// Which of its node's frames a divergence is at: the bite, then each turn, then the swim.
size_t frame_of(const GameTree& tree, const Divergence& divergence) {
  if (divergence.moment == Moment::kBitten) return 0;
  const std::vector<FishTurn> turns = turns_of(tree[divergence.node]);
  const auto is_wrong = [&](const FishTurn& turn) { return turn.fish == divergence.fish; };
  return 1 + (std::find_if(turns.begin(), turns.end(), is_wrong) - turns.begin());
}

json divergence_data(const GameTree& tree, const Contender& contender) {
  const Divergence& divergence = contender.divergence;
  json scenes = json::array();
  for (const Scene& scene : divergence.scenes) scenes.push_back(frame(scene));
  return {{"name", contender.name},
          {"mistake", contender.mistake},
          {"isRoute", contender.is_route},
          {"found", divergence.kind != Divergence::Kind::kNone},
          {"node", divergence.node},
          {"frame", frame_of(tree, divergence)},
          {"untried", divergence.untried ? json(*divergence.untried) : json()},
          {"headline", divergence.headline},
          {"before", divergence.before ? frame(*divergence.before) : json()},
          {"beforeNote", divergence.before_note},
          {"scenes", std::move(scenes)},
          {"notes", divergence.notes}};
}

json mutant_data(const MutantScore& score) {
  json detection = json::object();
  for (const auto& [method, attempts] : score.detection) {
    const MethodRun median = attempts.median();
    detection[method] = {{"runs", attempts.attempts.size()}, {"found", attempts.found()}};
    if (!median.found) continue;
    detection[method].update({{"cases", median.cases}, {"seconds", median.seconds}});
  }
  return {{"name", score.mutant->name},
          {"family", score.mutant->family},
          {"description", score.mutant->solver.description},
          {"killed", score.killed()},
          {"samples", score.caught_by_samples},
          {"witness", score.witness ? to_text(Case(*score.witness)) : ""},
          {"failures", score.uniform_failures},
          {"boards", score.uniform_boards},
          {"detection", std::move(detection)}};
}

/// The string at `pointer`, or an empty one.
std::string text_at(const json& object, const char* pointer) {
  const json::json_pointer path(pointer);
  return object.contains(path) && object[path].is_string() ? object[path].get<std::string>() : "";
}

const SolverInfo* mutant_named(const std::string& name) {
  for (const Mutant& mutant : mutants()) {
    if (mutant.solver.name == name) return &mutant.solver;
  }
  return nullptr;
}

/// Adds a finding's replay to `games`, which holds each board once.
void illustrate(json& finding, const std::string& subject, json& games) {
  const std::string board = text_at(finding, "/board");
  if (board.empty()) return;
  const GameTree tree(parse_case(board, "a finding's board"));
  if (!games.contains(board)) games[board] = game_data(tree);
  const SolverInfo* itself = mutant_named(subject);
  const SolverInfo* model = mutant_named("mutant:" + text_at(finding, "/diagnosis/mutant"));
  if (itself == nullptr && model == nullptr) return;
  const SolverInfo& solver = itself != nullptr ? *itself : *model;
  finding["divergence"] =
      divergence_data(tree, {solver.name, find_divergence(tree, solver), solver.description});
  finding["divergence"]["isModel"] = itself == nullptr;
}

/// `list` names the array that such a report must have.
json parse_report(std::string_view text, const std::string& list) {
  json report = json::parse(text, nullptr, false);
  if (report.is_discarded()) throw InputError("the report is not valid JSON");
  if (!report.is_object() || report["format"] != 1 || !report[list].is_array()) {
    throw InputError("the report is not of format 1 with a list of " + list);
  }
  for (const json& entry : report[list]) {
    if (!entry.is_object()) throw InputError("one of the report's " + list + " is not an object");
  }
  // A browser's numbers would round a 64-bit seed.
  if (report["seed"].is_number()) report["seed"] = report["seed"].dump();
  return report;
}

/// JSON that cannot end its script element or open a comment in it.
std::string script_safe(const json& data) {
  std::string text;
  for (const char byte : data.dump(-1, ' ', false, json::error_handler_t::replace)) {
    text += byte == '<' ? std::string_view("\\u003c") : std::string_view(&byte, 1);
  }
  return text;
}

std::string page(const json& data, std::initializer_list<std::string_view> scripts) {
  const auto file = [](std::string_view name) { return embedded_content(page_files(), name); };
  std::string code;
  for (const std::string_view script : scripts) code += file(script);
  const std::map<std::string_view, std::string> parts = {
      {"style", std::string(file("page.css")).append(file("game.css")).append(file("charts.css"))},
      {"data", script_safe(data)},
      {"script", code}};

  // One pass over the template, so that nothing in the data is taken for a placeholder.
  std::string html;
  std::string_view rest = file("page.html");
  for (size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const size_t close = rest.find("}}", open);
    html.append(rest.substr(0, open)).append(parts.at(rest.substr(open + 2, close - open - 2)));
    rest.remove_prefix(close + 2);
  }
  return html.append(rest);
}

}  // namespace

std::string explain_page(const GameTree& tree, const std::optional<Contender>& contender) {
  json data = {{"game", game_data(tree)}};
  if (contender) data["divergence"] = divergence_data(tree, *contender);
  return page(data, {"dom.js", "board.js", "tree.js", "steps.js", "replay.js", "keys.js",
                     "divergence.js", "explain_page.js"});
}

std::string report_page(std::string_view report_json) {
  json report = parse_report(report_json, "results");
  json games = json::object();
  for (json& result : report["results"]) {
    const std::string subject = text_at(result, "/subject");
    for (json& finding : result["findings"]) {
      if (!finding.is_object()) throw InputError("one of the report's findings is not an object");
      illustrate(finding, subject, games);
    }
  }
  report["games"] = std::move(games);
  return page(report, {"dom.js", "board.js", "tree.js", "steps.js", "replay.js", "keys.js",
                       "divergence.js", "chart.js", "finding.js", "report_page.js"});
}

std::string mutants_page(const std::vector<MutantScore>& scores, uint64_t seed, double seconds) {
  json data = {{"seed", std::to_string(seed)}, {"seconds", seconds}, {"mutants", json::array()}};
  for (const MutantScore& score : scores) data["mutants"].push_back(mutant_data(score));
  return page(data, {"dom.js", "chart.js", "mutants_page.js"});
}

}  // namespace sharkcheck
