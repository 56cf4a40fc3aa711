#include "harness/report/summary.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/programs/repair/inspection.h"
#include "harness/report/hint.h"
#include "oracle/game_tree.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

size_t count_of(const Report& report, Verdict verdict) {
  return std::count_if(report.results.begin(), report.results.end(),
                       [&](const Result& result) { return result.verdict() == verdict; });
}

Message describe_seconds(double seconds) {
  if (seconds < 0.05) return say("under 0.1 s");
  return seconds < 600 ? say("{seconds} s", {{"seconds", fmt::format("{:.1f}", seconds)}})
                       : say("{minutes} min", {{"minutes", fmt::format("{:.0f}", seconds / 60)}});
}

std::string from_anywhere(const Report& report, const std::string& command) {
  return report.folder.empty() ? command
                               : "cd " + shell_quote(report.folder.string()) + " && " + command;
}

bool is_about_a_solver(const Result& result, const Finding& finding) {
  return result.is_linked && !result.takes_text && !finding.reproduce.empty();
}

/// The `explain` command for a finding's case, with the solver that shows its fault if one can.
NextStep explain_step(const Report& report, const Result& result, const Finding& finding) {
  const std::string file =
      (finding.file.native().starts_with('-') ? "./" : "") + finding.file.string();
  NextStep step{say("See the right game, bite by bite (--html FILE makes a page of it):"),
                report.invocation + " explain " + shell_quote(file)};
  const bool shows_by_itself = finding.is_plain() && !finding.failure.is_accident();
  if (const Inspection* inspection = finding.inspection.get();
      inspection != nullptr && inspection->has_diverged()) {
    step.label = say("See its own fish, turn by turn (--html FILE makes a page of it):");
    step.command += " --steps --program=" + shell_quote(inspection->source.path.string());
    for (const std::string& option : inspection->options) step.command += " " + shell_quote(option);
  } else if (shows_by_itself && is_about_a_solver(result, finding)) {
    step.label = say("See the step at which it goes wrong (--html FILE makes a page of it):");
    step.command += " --solver " + shell_quote(result.subject);
  } else if (finding.diagnosis.mutant) {
    step.label =
        say("See the behaviour of a model with this mistake, not a trace of {subject} (--html FILE "
            "makes a page of it):",
            {{"subject", result.subject}});
    step.command += " --solver " + shell_quote("mutant:" + *finding.diagnosis.mutant);
  }
  return {step.label, from_anywhere(report, step.command)};
}

Message how_to_look_harder(const Report& report) {
  if (report.results.at(0).score)
    return say("To look beyond this fixed list of boards, add --search.");
  if (report.command == "check")
    return say("To look harder, add --time 1m, or --sanitize for memory errors in C and C++.");
  if (report.command == "verify")
    return say("To look harder, add --thorough, or run `fuzz --time 10m`.");
  if (report.command == "fuzz")
    return say(
        "To look harder, run it again with a longer --time: it carries on from the same folder.");
  return say(
      "To search for new cases, run `check` on a program, or `verify` or `fuzz` on a solver.");
}

std::string patch_command(const Inspection& inspection) {
  const Patch& patch = inspection.repair.patch.value();
  const std::string saved = inspection.patch_file;
  if (patch.files.size() > 1)
    return fmt::format("patch -p0 -d {} < {}", shell_quote(patch.folder.string()),
                       shell_quote(saved));
  // `patch` refuses a link.
  std::error_code unknown;
  const fs::path& given = patch.files.at(0);
  const std::string file = fs::is_symlink(given, unknown) ? fs::proximate(given, unknown) : given;
  return fmt::format("patch {}{} {}", file.starts_with('-') || saved.starts_with('-') ? "-- " : "",
                     shell_quote(file), shell_quote(saved));
}

}  // namespace

Tone tone_of(Verdict verdict) {
  if (verdict == Verdict::kPass) return Tone::kGood;
  return verdict == Verdict::kNotRun || verdict == Verdict::kIncomplete ? Tone::kWarning
                                                                        : Tone::kBad;
}

Tone tone_of(const Report& report) {
  if (report.finding_count() > 0 || count_of(report, Verdict::kBuildError) > 0) return Tone::kBad;
  return report.exit_status() == kExitPass && report.complete() ? Tone::kGood : Tone::kWarning;
}

Message describe(Verdict verdict) { return say(name_of(verdict).data()); }

Message headline(const Report& report) {
  if (report.exit_status() == kExitPass) {
    const bool compared = std::any_of(report.results.begin(), report.results.end(),
                                      [](const Result& result) { return result.baseline; });
    if (report.complete()) return compared ? say("No regression found") : say("No fault found");
    return compared ? say("No regression found, but not everything was run")
                    : say("No fault found, but not everything was run");
  }
  Messages parts;
  const auto add = [&](size_t count, const char* what) {
    if (count > 0) parts.push_back(say(what, {{"count", count}}));
  };
  add(std::count_if(report.results.begin(), report.results.end(),
                    [](const Result& result) { return !result.findings.empty(); }),
      marked("{count} failed"));
  add(count_of(report, Verdict::kBuildError), marked("{count} did not build"));
  add(count_of(report, Verdict::kNotRun), marked("{count} not checked"));
  add(count_of(report, Verdict::kIncomplete), marked("{count} checked only in part"));
  Message ending = report.interrupted       ? say("Interrupted")
                   : !report.errors.empty() ? say("Could not finish")
                   : parts.empty()          ? say("Not everything was run")
                                            : "";
  if (parts.empty()) return ending;
  add(count_of(report, Verdict::kPass), marked("{count} passed"));
  const bool is_one_failure = report.results.size() == 1 && report.finding_count() > 0;
  return joined({is_one_failure ? say("A fault was found") : joined(parts, ", "), ending}, ". ");
}

Message headline(const Result& result) {
  const Verdict verdict = result.verdict();
  if (verdict == Verdict::kPass && result.baseline)
    return say("failed nowhere but as {baseline} does",
               {{"baseline", printable_line(result.baseline->baseline)}});
  if (verdict == Verdict::kPass) return say("was right on every case that it was given");
  if (verdict == Verdict::kBuildError) return say("did not build");
  if (verdict == Verdict::kNotRun) return say("was not checked, because the run ended too soon");
  if (verdict == Verdict::kIncomplete)
    return result.remarks.missed.empty()
               ? say("failed nothing, but did not get through the stored cases")
               : say("has no new failure, but was checked only in part");
  const size_t more = result.findings.size() - 1;
  if (more == 0) return headline(result.findings[0]);
  return say_counted("{failure}, and has {count} more failure",
                     "{failure}, and has {count} more failures", more,
                     {{"failure", headline(result.findings[0])}});
}

Message describe_tried(const Result& result) {
  if (result.boards == 0) return say("nothing");
  Messages counts;
  if (result.takes_text) {
    counts.push_back(say_counted("{count} text", "{count} texts", result.boards));
  } else {
    if (result.full_boards() > 0)
      counts.push_back(
          say_counted("{count} full board", "{count} full boards", result.full_boards()));
    if (result.positions > 0)
      counts.push_back(
          say_counted("{count} mid-game position", "{count} mid-game positions", result.positions));
  }
  const Message cases =
      counts.size() == 1 ? counts[0]
                         : say("{others} and {last}", {{"others", counts[0]}, {"last", counts[1]}});
  return say(result.complete()         ? marked("{cases} in {time}")
             : result.findings.empty() ? marked("{cases} in {time}, and then the run ended early")
                                       : marked("{cases} in {time}, until it failed"),
             {{"cases", cases}, {"time", describe_seconds(result.seconds)}});
}

Messages describe_reach(const Report& report) {
  Messages sentences;
  if (report.finding_count() == 0 && report.covered.any()) {
    sentences.push_back(
        say("The cases covered {situations}, the kinds of play in which mistakes hide.",
            {{"situations", describe_coverage(report.covered)}}));
  }
  if (report.totals && report.totals->runs > 1) {
    sentences.push_back(say_counted("This folder has seen {count} case in {runs} runs.",
                                    "This folder has seen {count} cases in {runs} runs.",
                                    report.totals->cases,
                                    {{"runs", with_commas(report.totals->runs)}}));
  }
  if (report.command != "replay" && !report.results.empty())
    sentences.push_back(say("Repeat this run with --seed {seed}", {{"seed", report.seed}}));
  return sentences;
}

Message describe_coverage(const SituationSet& covered) {
  return say("{covered} of {all} situations",
             {{"covered", covered.count()}, {"all", situations().size()}});
}

std::string debug_command(const Result& result, const Finding& finding) {
  if (!is_about_a_solver(result, finding) || finding.experiment.sanitized) return "";
  return finding.reproduce + " --in-process";
}

std::vector<NextStep> next_steps(const Report& report, const Result& result,
                                 const Finding& finding) {
  if (report.hint) return {{describe_next_hint(*report.hint)}};
  std::vector<NextStep> steps;
  if (const Inspection* inspection = finding.inspection.get();
      inspection != nullptr && !inspection->patch_file.empty()) {
    steps.push_back({say("Read the patch, and apply it if you agree:"),
                     from_anywhere(report, patch_command(*inspection))});
  }
  if (!finding.reproduce.empty())
    steps.push_back(
        {say("Run this case again, to test a fix:"), from_anywhere(report, finding.reproduce)});
  const bool is_text_file = finding.file.extension() != ".bin" && finding.file.has_extension();
  const bool has_own_file = is_text_file && !finding.shares_file;
  if (finding.start() && has_own_file) {
    steps.push_back(explain_step(report, result, finding));
  } else if (finding.start()) {
    steps.push_back(
        {say("To see the game, copy the case into a file of its own and give that to `explain`.")});
  }
  if (const std::string debug = debug_command(result, finding); !debug.empty())
    steps.push_back(
        {say("Run it with no worker, so that a breakpoint fires:"), from_anywhere(report, debug)});
  if (steps.empty())
    steps.push_back({say("Copy the case into a file, and give that to `replay`.")});
  return steps;
}

std::vector<NextStep> next_steps(const Report& report) {
  std::vector<NextStep> steps;
  for (const Result& result : report.results) {
    if (result.findings.empty() || !steps.empty()) continue;
    steps = next_steps(report, result, result.findings[0]);
    if (report.finding_count() > 1)
      steps[0].label =
          say("Start with the first failure, of {subject}.", {{"subject", result.subject}}) + " " +
          steps[0].label;
  }
  if (count_of(report, Verdict::kBuildError) > 0)
    steps.push_back({say("Mend what did not build, and run this again.")});
  if (!report.errors.empty())
    steps.push_back({say("Remove the cause of the error, and run this again.")});
  if (!steps.empty()) return steps;
  if (report.strict && !report.complete())
    steps.push_back({say("With --strict, what was left unrun or skipped fails this run.")});
  if (report.interrupted) {
    steps.push_back({say("Run it again, and let it finish.")});
  } else if (!report.complete() || report.exit_status() != kExitPass) {
    steps.push_back(
        {say("The warnings say what was left out. If the time ran out, give a longer --time.")});
  } else {
    steps.push_back({say("A pass means that no case that was tried showed a fault. It is evidence, "
                         "not proof.") +
                     " " + how_to_look_harder(report)});
  }
  return steps;
}

}  // namespace sharkcheck
