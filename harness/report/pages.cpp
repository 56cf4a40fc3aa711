#include "harness/report/pages.h"

#include <nlohmann/json.hpp>

#include <map>

#include "game/writer.h"
#include "harness/explain/divergence.h"
#include "harness/explain/narration.h"
#include "harness/report/inspection_text.h"
#include "harness/report/message_json.h"
#include "harness/report/mutants_table.h"
#include "harness/report/summary.h"
#include "oracle/rules.h"
#include "solvers/mutants/catalogue.h"
#include "support/embedded.h"
#include "support/text.h"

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

json frame(const Position& position, Marks marks, const Message& text) {
  return json::array({encode(position), marks.to_ulong(), text});
}

json frame(const Scene& scene) {
  json data = frame(scene.position, scene.marks, scene.title);
  if (!scene.labels.empty()) data.push_back(scene.labels);
  return data;
}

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
                                    say("The fish have swum.") + " " + choices_text(node))}});
  }
  json game = {{"text", to_text(tree.start())}, {"nodes", std::move(nodes)}};
  if (is_board(tree.start())) {
    game["given"] = frame(as_given(tree.start()), marks_of({rules::kFirstBite}),
                          say("The board as given. The shark enters at (0,0)."));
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

json inspection_data(const Inspection& inspection) {
  const std::optional<Patch>& patch =
      inspection.repair.patch ? inspection.repair.patch : inspection.repair.partial;
  json data = {{"files", json::array()},
               {"suspects", json::array()},
               {"notes", json::array()},
               {"steps", json::array()},
               {"repair", describe_repair(inspection)},
               {"patch", printable(inspection.repair.shown())},
               {"diff", patch ? patch->diff.value_or("") : ""},
               {"isPartial", inspection.repair.partial.has_value()}};
  std::vector<Source> files = inspection.location.other_files;
  files.insert(files.begin(), inspection.source);
  for (const Source& file : files) {
    json lines = json::array();
    for (std::string_view line : split(file.text, '\n')) {
      if (line.ends_with('\r')) line.remove_suffix(1);
      lines.push_back(printable(line));
    }
    data["files"].push_back({{"name", file.name()}, {"lines", std::move(lines)}});
  }
  const auto name_of = [&](const std::string& file) {
    return inspection.source_named(file).name();
  };
  for (const Suspect& suspect : inspection.suspects()) {
    data["suspects"].push_back(
        {{"file", name_of(suspect.file)}, {"line", suspect.line}, {"why", suspect.why}});
  }
  if (data["suspects"].empty()) data["notes"].push_back(why_no_line(inspection));
  if (inspection.sanitizer) data["notes"].push_back(inspection.sanitizer->what);
  for (const OwnStep& step : inspection.location.replay)
    data["steps"].push_back({{"file", name_of(step.file)},
                             {"line", step.line},
                             {"frame", frame(step.scene)},
                             {"text", step.text}});
  return data;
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

const SolverInfo* mutant_named(const std::string& name) {
  for (const Mutant& mutant : mutants()) {
    if (mutant.solver.name == name) return &mutant.solver;
  }
  return nullptr;
}

const char* class_of(Tone tone) {
  return tone == Tone::kGood ? "good" : tone == Tone::kWarning ? "warn" : "bad";
}

json steps_data(const std::vector<NextStep>& steps) {
  json data = json::array();
  for (const NextStep& step : steps) {
    if (!step.draws_game) data.push_back({{"label", step.label}, {"command", step.command}});
  }
  return data;
}

json case_data(const Finding& finding) {
  json data = {{"text", printable(content_of(finding))},
               {"actual", printable(finding.failure.actual)},
               {"detail", finding.failure.detail.changed(printable)},
               {"file", printable_line(finding.file.string())}};
  if (finding.start()) data["expected"] = GameTree(*finding.start()).answer();
  return data;
}

/// Adds the finding's game to `games`, which holds each once, under its text.
json finding_data(const Report& report, const Result& result, const Finding& finding, json& games) {
  json data = case_data(finding);
  data.update({{"headline", headline(finding)},
               {"circumstances", circumstances(finding)},
               {"diagnosis", finding.diagnosis.text},
               {"next", steps_data(next_steps(report, result, finding))},
               {"comparison", json::array()}});
  for (const Opinion& opinion : finding.comparison)
    data["comparison"].push_back({opinion.solver, opinion.result, opinion.agrees});
  if (!finding.mid_game.empty()) data["position"] = case_data(finding.mid_game[0]);
  if (!finding.start()) return data;

  const GameTree tree(*finding.start());
  const std::string text = data["text"];
  if (!games.contains(text)) games[text] = game_data(tree);
  if (const Inspection* inspection = result.inspection_of(finding)) {
    data["inspection"] = inspection_data(*inspection);
    if (inspection->has_diverged()) {
      data["divergence"] = divergence_data(tree, {result.subject, inspection->location.picture});
      return data;
    }
  }
  const SolverInfo* itself = mutant_named(result.subject);
  const SolverInfo* shown =
      itself != nullptr ? itself : mutant_named("mutant:" + finding.diagnosis.mutant.value_or(""));
  if (shown == nullptr) return data;
  data["divergence"] =
      divergence_data(tree, {shown->name, find_divergence(tree, *shown), shown->description});
  data["divergence"]["isModel"] = itself == nullptr;
  return data;
}

json result_data(const Report& report, const Result& result, json& games) {
  json findings = json::array();
  for (const Finding& finding : result.findings)
    findings.push_back(finding_data(report, result, finding, games));
  return {{"name", result.subject},
          {"tone", class_of(tone_of(result.verdict()))},
          {"headline", headline(result)},
          {"tried", describe_tried(result) +
                        (result.baseline ? ". " + compare_in_words(*result.baseline) : "")},
          {"error", result.build_error.value_or("").changed(printable)},
          {"warnings", result.remarks.warnings},
          {"notes", result.notes},
          {"fixed", std::vector<std::string>(result.fixed.begin(), result.fixed.end())},
          {"findings", std::move(findings)}};
}

json coverage_data(const Report& report) {
  json missing = json::object();
  for (size_t index = 0; index < situations().size(); ++index) {
    const Situation& situation = situations()[index];
    if (!report.covered[index])
      missing[situation.group].push_back(json::array({situation.name, situation.description}));
  }
  return {{"covered", report.covered.count()},
          {"total", situations().size()},
          {"timeline", report.timeline},
          {"missing", std::move(missing)}};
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
  if (contender && contender->inspection != nullptr)
    data["inspection"] = inspection_data(*contender->inspection);
  return page(data, {"dom.js", "board.js", "tree.js", "steps.js", "replay.js", "keys.js",
                     "divergence.js", "inspection.js", "explain_page.js"});
}

std::string report_page(const Report& report) {
  json data = {{"command", report.command},
               {"tone", class_of(tone_of(report))},
               {"headline", headline(report)},
               {"questions", {kWhatHappened, kWhatWasTried, kWhatToDoNext}},
               {"seconds", report.seconds},
               {"shard", {report.shard.index, report.shard.count}},
               {"errors", report.errors},
               {"warnings", report.remarks.warnings},
               {"reach", describe_reach(report)},
               {"next", steps_data(next_steps(report))},
               {"coverage", coverage_data(report)},
               {"checks", json::array()},
               {"results", json::array()}};
  for (const CheckSummary& check : report.checks)
    data["checks"].push_back({check.name, check.cases, check.covered});
  json games = json::object();
  for (const Result& result : report.results)
    data["results"].push_back(result_data(report, result, games));
  data["games"] = std::move(games);
  return page(data, {"dom.js", "board.js", "tree.js", "steps.js", "replay.js", "keys.js",
                     "divergence.js", "inspection.js", "chart.js", "finding.js", "report_page.js"});
}

std::string mutants_page(const std::vector<MutantScore>& scores, uint64_t seed, double seconds,
                         const std::string& invocation) {
  json data = {{"seed", std::to_string(seed)},
               {"seconds", seconds},
               {"invocation", invocation},
               {"mutants", json::array()}};
  for (const MutantScore& score : hardest_first(scores))
    data["mutants"].push_back(mutant_data(score));
  for (const std::string& method : kMethods)
    data["methods"].push_back(json::array({method, describe_method(method)}));
  return page(data, {"dom.js", "chart.js", "mutants_page.js"});
}

}  // namespace sharkcheck
