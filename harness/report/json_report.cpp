#include "harness/report/json_report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "game/writer.h"
#include "harness/report/inspection_text.h"
#include "harness/report/message_json.h"
#include "harness/report/summary.h"
#include "sharkcheck/solvers/registry.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json& json) {
  const std::string text = json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
  // GitHub Actions takes "##[" anywhere in a line for a command. It can only occur in a string.
  return replaced(text, "##[", "\\u0023#[");
}

Json versioned() {
  Json json;
  json["format"] = kFormat;
  return json;
}

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json steps_json(const std::vector<NextStep>& steps) {
  Json json = Json::array();
  for (const NextStep& step : steps)
    json.push_back({{"label", step.label}, {"command", or_null(step.command)}});
  return json;
}

Json case_json(const Finding& finding) {
  Json json;
  json["board"] = nullptr;
  json["expected"] = nullptr;
  json["route"] = Json::array();
  if (finding.start()) {
    const GameTree tree(*finding.start());
    json["board"] = to_text(*finding.start());
    json["expected"] = tree.answer();
    json["tree_size"] = tree.size();
    for (const Cell cell : tree.best_route())
      json["route"].push_back(Json::array({cell.row(), cell.column()}));
  } else {
    json["text"] = printable(content_of(finding));
  }
  json["actual"] = printable(finding.failure.actual);
  json["file"] = or_null(finding.file);
  json["reproduce"] = or_null(finding.reproduce);
  return json;
}

Json diagnosis_json(const Diagnosis& diagnosis, const Inspection* looked_inside) {
  const Inspection inspection = looked_inside == nullptr ? Inspection() : *looked_inside;
  Json json;
  json["mutant"] = or_null(diagnosis.mutant.value_or(""));
  json["text"] = diagnosis.text;
  json["suspects"] = Json::array();
  for (const Suspect& suspect : inspection.suspects())
    json["suspects"].push_back(
        {{"file", suspect.file}, {"line", suspect.line}, {"why", suspect.why}});
  const std::optional<Patch>& patch = inspection.repair.patch;
  json["patch"] = patch && patch->diff ? Json(*patch->diff) : Json();
  const std::optional<Patch>& partial = inspection.repair.partial;
  json["partial_patch"] = partial && partial->diff ? Json(*partial->diff) : Json();
  json["patch_file"] = or_null(inspection.patch_file.string());
  json["changes"] = Json::array();
  for (const PatchedLine& change : inspection.changes())
    json["changes"].push_back(
        {{"file", change.file}, {"line", change.line}, {"what", change.what}});
  json["sanitizer"] = inspection.sanitizer ? Json(inspection.sanitizer->what) : Json();
  json["notes"] = Json::array();
  for (const Message& note : {inspection.location.picture.headline, why_no_line(inspection),
                              describe_repair(inspection)}) {
    if (!note.empty()) json["notes"].push_back(note);
  }
  return json;
}

Json finding_json(const Finding& finding) {
  Json json = case_json(finding);
  json["verdict"] = name_of(finding.failure.verdict());
  json["kind"] = name_of(finding.failure.kind);
  json["headline"] = headline(finding);
  json["signature"] = or_null(finding.failure.signature);
  json["calls"] = finding.experiment.length();
  json["sanitized"] = finding.experiment.sanitized;
  json["unseen_in"] = finding.unseen_in ? Json(*finding.unseen_in) : Json();
  json["detail"] = finding.failure.detail.changed(printable);
  json["status"] = finding.known ? "still-failing" : "new";
  json["intermittent"] = finding.intermittent;
  json["circumstances"] = circumstances(finding);
  json["diagnosis"] = diagnosis_json(finding.diagnosis, finding.inspection.get());
  json["comparison"] = Json::array();
  for (const auto& [solver, result, agrees] : finding.comparison)
    json["comparison"].push_back({{"solver", solver}, {"result", result}, {"agrees", agrees}});
  json["position"] = finding.mid_game.empty() ? Json() : case_json(finding.mid_game[0]);
  return json;
}

Json baseline_json(const Comparison& comparison) {
  Json json;
  json["name"] = printable(comparison.baseline);
  json["headline"] = compare_in_words(comparison);
  json["boards"] = comparison.boards;
  for (const auto& [key, group] :
       {std::pair("broken", &comparison.broken), std::pair("mended", &comparison.mended),
        std::pair("both_wrong", &comparison.both_wrong)}) {
    json[key]["count"] = group->count;
    json[key]["boards"] = Json::array();
    for (const Board& board : group->simplest) json[key]["boards"].push_back(to_text(board));
  }
  json["speed"] = nullptr;
  json["known"] = Json::array();
  for (const Finding& finding : comparison.known) json["known"].push_back(finding_json(finding));
  return json;
}

Json result_json(const Report& report, const Result& result) {
  Json json;
  json["subject"] = result.subject;
  json["verdict"] = name_of(result.verdict());
  json["headline"] = headline(result);
  json["tried"] = describe_tried(result);
  json["boards"] = result.boards;
  json["full_boards"] = result.full_boards();
  json["positions"] = result.positions;
  json["seconds"] = result.seconds;
  json["complete"] = result.complete();
  json["warnings"] = result.remarks.warnings;
  json["skipped"] = result.remarks.skipped;
  json["notes"] = result.notes;
  json["error"] = result.build_error ? Json(result.build_error->changed(printable)) : Json();
  if (!result.mode.empty()) {
    json["mode"] = result.mode;
    json["situations"] = result.situations.count();
    json["program_seconds"] = result.program_seconds > 0 ? Json(result.program_seconds) : Json();
  }
  if (const std::optional<Score>& score = result.score)
    json["score"] = {
        {"right", score->right}, {"boards", score->boards}, {"stopped", score->is_stopped}};
  json["fixed"] = std::vector<std::string>(result.fixed.begin(), result.fixed.end());
  json["findings"] = Json::array();
  for (const Finding& finding : result.findings) {
    Json& entry = json["findings"].emplace_back(finding_json(finding));
    entry["debug"] = or_null(debug_command(result, finding));
    entry["next"] = steps_json(next_steps(report, result, finding));
  }
  if (result.baseline) json["baseline"] = baseline_json(*result.baseline);
  return json;
}

Json coverage_json(const SituationSet& covered) {
  Json json;
  json["covered"] = covered.count();
  json["total"] = situations().size();
  json["missing"] = Json::array();
  for (size_t index = 0; index < situations().size(); ++index) {
    if (covered[index]) continue;
    Json& entry = json["missing"].emplace_back();
    entry["name"] = situations()[index].name;
    entry["group"] = situations()[index].group;
    entry["description"] = situations()[index].description;
  }
  return json;
}

const char* status_of(const Report& report) {
  switch (report.exit_status()) {
    case kExitPass:
      return "pass";
    case kExitFinding:
      return "fail";
    case kExitInterrupted:
      return "interrupted";
    default:
      return "error";
  }
}

Json detection_json(const Detection& detection) {
  const MethodRun median = detection.median();
  Json json;
  json["runs"] = detection.attempts.size();
  json["found"] = detection.found();
  json["cases"] = median.found ? Json(median.cases) : Json();
  json["seconds"] = median.found ? Json(median.seconds) : Json();
  return json;
}

Json mutant_json(const Mutant& mutant, const std::optional<Board>& witness) {
  Json json;
  json["name"] = mutant.name;
  json["solver"] = mutant.solver.name;
  json["family"] = mutant.family;
  json["description"] = mutant.solver.description;
  json["witness"] = witness ? Json(to_text(*witness)) : Json();
  return json;
}

}  // namespace

std::string json_report(const Report& report) {
  Json json = versioned();
  json["command"] = report.command;
  json["seed"] = report.seed;
  json["status"] = status_of(report);
  json["headline"] = headline(report);
  json["next"] = steps_json(next_steps(report));
  json["reach"] = describe_reach(report);
  json["seconds"] = report.seconds;
  json["shard"] = fmt::format("{}/{}", report.shard.index, report.shard.count);
  json["warnings"] = report.remarks.warnings;
  json["skipped"] = report.remarks.skipped;
  json["complete"] = report.complete();
  json["errors"] = report.errors;
  json["results"] = Json::array();
  for (const Result& result : report.results)
    json["results"].push_back(result_json(report, result));
  json["checks"] = Json::array();
  for (const auto& [name, cases, covered] : report.checks)
    json["checks"].push_back({{"name", name}, {"cases", cases}, {"covered", covered}});
  json["coverage"] = coverage_json(report.covered);
  json["coverage"]["timeline"] = report.timeline;
  json["totals"] = nullptr;
  if (report.totals) {
    json["totals"]["runs"] = report.totals->runs;
    json["totals"]["cases"] = report.totals->cases;
    json["totals"]["seconds"] = report.totals->seconds;
  }
  return dump(json);
}

std::string json_diagnosis(const Inspection* inspection) {
  return dump(diagnosis_json({}, inspection));
}

std::string json_mutants(const std::vector<MutantScore>& scores, uint64_t seed, double seconds) {
  Json json = versioned();
  json["seed"] = seed;
  json["seconds"] = seconds;
  json["mutants"] = Json::array();
  for (const MutantScore& score : scores) {
    Json& entry = json["mutants"].emplace_back(mutant_json(*score.mutant, score.witness));
    entry["killed"] = score.killed();
    entry["samples"] = score.caught_by_samples;
    entry["corpus_catches"] = score.corpus_catches;
    entry["uniform_rate"]["failures"] = score.uniform_failures;
    entry["uniform_rate"]["boards"] = score.uniform_boards;
    for (const std::string& method : kMethods) {
      entry["detection"][method] =
          score.detection.contains(method) ? detection_json(score.detection.at(method)) : Json();
    }
  }
  return dump(json);
}

std::string json_solvers() {
  Json json = versioned();
  for (const SolverInfo& solver : real_solvers()) {
    Json& entry = json["solvers"].emplace_back();
    entry["name"] = solver.name;
    entry["description"] = solver.description;
    entry["variants"] = Json::array();
    for (const SolverVariant& variant : solver.variants) entry["variants"].push_back(variant.name);
  }
  for (const Mutant& mutant : mutants())
    json["mutants"].push_back(mutant_json(mutant, find_witness(mutant.solver)));
  return dump(json);
}

std::string json_corpus_stats(const CorpusStats& stats) {
  Json json = versioned();
  json["boards"] = stats.boards;
  json["positions"] = stats.positions;
  json["widest_tree"] = stats.widest_tree;
  json["coverage"] = coverage_json(stats.covered);
  json["surviving_mutants"] = stats.survivors;
  return dump(json);
}

std::string json_error(std::string_view message) {
  Json json = versioned();
  json["status"] = "error";
  json["errors"].push_back(printable(message));
  json["results"] = Json::array();
  return dump(json);
}

}  // namespace sharkcheck
