#include "harness/report/summary.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/repair/inspection.h"
#include "harness/report/hint.h"
#include "harness/subjects/solver_subject.h"
#include "oracle/game_tree.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

size_t count_of(const Report& report, Verdict verdict) {
  return std::count_if(report.results.begin(), report.results.end(),
                       [&](const Result& result) { return result.verdict() == verdict; });
}

std::string_view words_for(Kind kind) {
  switch (kind) {
    case Kind::kScore:
      return "gave a wrong answer";
    case Kind::kNoAnswer:
      return "gave no answer";
    case Kind::kStoredAnswer:
      return "differs from a stored answer";
    case Kind::kExtraOutput:
      return "printed more than the answer";
    case Kind::kFlood:
      return "printed more than the output limit";
    case Kind::kCrash:
      return "crashed";
    case Kind::kException:
      return "threw an exception";
    case Kind::kSanitizer:
      return "was stopped by a sanitizer";
    case Kind::kKilled:
      return "was killed";
    case Kind::kTimeout:
      return "ran out of time";
    case Kind::kMemory:
      return "ran out of memory";
    case Kind::kRoute:
      return "gave a route that is illegal or does not earn its score";
    case Kind::kTreeSize:
      return "miscounted the bites of its search";
    case Kind::kSubtree:
      return "gave a branch of its search the wrong worth";
    case Kind::kConservation:
      return "lost a fish, or counted one twice";
    case Kind::kOccupancy:
      return "lost track of who is on which cell";
    case Kind::kSwim:
      return "moved a fish wrongly";
    case Kind::kBite:
      return "made a bite wrongly";
    case Kind::kUndo:
      return "did not restore its state after backtracking";
    case Kind::kState:
      return "reached a state that the rules do not give";
    case Kind::kIllegalBite:
      return "made a bite that the rules forbid";
    case Kind::kMissedBite:
      return "left out a bite that the rules allow";
    case Kind::kBestOfBites:
      return "did not score the best of its choices";
    case Kind::kBounds:
      return "gave a score that is out of bounds";
    case Kind::kRotation:
      return "scored a position differently once it was turned";
    case Kind::kRenumbering:
      return "searched differently once the fish were renumbered";
    case Kind::kRoundTrip:
      return "did not read back what was written";
    case Kind::kProperty:
      return "broke a property";
  }
  return name_of(kind);
}

std::string describe_seconds(double seconds) {
  if (seconds < 0.05) return "under 0.1 s";
  return seconds < 600 ? fmt::format("{:.1f} s", seconds) : fmt::format("{:.0f} min", seconds / 60);
}

std::string from_anywhere(const Report& report, const std::string& command) {
  return report.folder.empty() ? command
                               : "cd " + shell_quote(report.folder.string()) + " && " + command;
}

bool is_about_a_solver(const Result& result, const Finding& finding) {
  return result.mode.empty() && finding.reproduce.find(" --solver") != std::string::npos;
}

/// The `explain` command for a finding's case, with the solver that shows its fault if one can.
NextStep explain_step(const Report& report, const Result& result, const Finding& finding) {
  const std::string file =
      (finding.file.native().starts_with('-') ? "./" : "") + finding.file.string();
  NextStep step{"See the right game, bite by bite",
                report.invocation + " explain " + shell_quote(file)};
  const bool shows_by_itself = finding.is_plain() && !finding.failure.is_accident();
  if (const Inspection* inspection = result.inspection_of(finding);
      inspection != nullptr && inspection->has_diverged()) {
    step.label = "See its own fish, turn by turn";
    step.command += " --steps --program=" + shell_quote(inspection->source.path.string());
    for (const std::string& option : inspection->options) step.command += " " + shell_quote(option);
  } else if (shows_by_itself && is_about_a_solver(result, finding)) {
    step.label = "See the step at which it goes wrong";
    step.command += " --solver " + shell_quote(result.subject);
  } else if (finding.diagnosis.mutant) {
    step.label = "See the behaviour of a model with this mistake, not a trace of " + result.subject;
    step.command += " --solver " + shell_quote("mutant:" + *finding.diagnosis.mutant);
  }
  return {step.label + " (--html FILE makes a page of it):", from_anywhere(report, step.command),
          true};
}

std::string how_to_look_harder(const Report& report) {
  if (report.command == "check")
    return "To look harder, add --time 1m, or --sanitize for memory errors in C and C++.";
  if (report.command == "verify")
    return "To look harder, add --thorough, or run `fuzz --time 10m`.";
  if (report.command == "fuzz")
    return "To look harder, run it again with a longer --time: it carries on from the same folder.";
  return "To search for new cases, run `check` on a program, or `verify` or `fuzz` on a solver.";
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

std::string headline(const Report& report) {
  if (report.exit_status() == kExitPass) {
    const bool compared = std::any_of(report.results.begin(), report.results.end(),
                                      [](const Result& result) { return result.baseline; });
    return std::string(compared ? "No regression found" : "No fault found") +
           (report.complete() ? "" : ", but not everything was run");
  }
  std::vector<std::string> parts;
  const auto add = [&](size_t count, const char* what) {
    if (count > 0) parts.push_back(fmt::format("{} {}", count, what));
  };
  add(std::count_if(report.results.begin(), report.results.end(),
                    [](const Result& result) { return !result.findings.empty(); }),
      "failed");
  add(count_of(report, Verdict::kBuildError), "did not build");
  add(count_of(report, Verdict::kNotRun), "not checked");
  add(count_of(report, Verdict::kIncomplete), "checked only in part");
  const char* ending = report.interrupted       ? "Interrupted"
                       : !report.errors.empty() ? "Could not finish"
                       : parts.empty()          ? "Not everything was run"
                                                : nullptr;
  if (parts.empty()) return ending;
  add(count_of(report, Verdict::kPass), "passed");
  const bool is_one_failure = report.results.size() == 1 && report.finding_count() > 0;
  const std::string tally = is_one_failure ? "A fault was found" : join(parts, ", ");
  return ending == nullptr ? tally : tally + ". " + ending;
}

std::string headline(const Result& result) {
  const Verdict verdict = result.verdict();
  if (verdict == Verdict::kPass && result.baseline)
    return "failed nowhere but as " + printable_line(result.baseline->baseline) + " does";
  if (verdict == Verdict::kPass) return "was right on every case that it was given";
  if (verdict == Verdict::kBuildError) return "did not build";
  if (verdict == Verdict::kNotRun) return "was not checked, because the run ended too soon";
  if (verdict == Verdict::kIncomplete)
    return result.remarks.missed.empty()
               ? "failed nothing, but did not get through the stored cases"
               : "has no new failure, but was checked only in part";
  const size_t more = result.findings.size() - 1;
  return headline(result.findings[0]) +
         (more > 0 ? ", and has " + counted(more, "more failure") : "");
}

std::string headline(const Finding& finding) {
  const Failure& failure = finding.failure;
  if (failure.kind == Kind::kScore && finding.start()) {
    return fmt::format("gave {} instead of {}", printable_line(failure.actual),
                       GameTree(*finding.start()).answer());
  }
  return std::string(words_for(failure.kind)) +
         (failure.signature.empty() ? "" : " (" + printable_line(failure.signature) + ")");
}

std::vector<std::string> circumstances(const Finding& finding) {
  std::vector<std::string> sentences;
  constexpr int kHighestScore = kFishCount * (kFishCount + 1) / 2;
  if (finding.failure.kind == Kind::kScore &&
      std::strtoll(finding.failure.actual.c_str(), nullptr, 10) > kHighestScore) {
    sentences.push_back(
        fmt::format("All 16 fish together are worth {}, so a higher answer counts a fish twice, or "
                    "counts something that is no fish.",
                    kHighestScore));
  }
  if (finding.known && !finding.unseen_in)
    sentences.emplace_back("An earlier run found this, and it is still failing.");
  if (finding.intermittent) {
    sentences.emplace_back(
        "This failure comes and goes: the same board does not fail in the same way every time.");
  }
  if (finding.unseen_in) {
    sentences.push_back(
        fmt::format("It was not seen in {} now, but the code is unchanged, so it stands.",
                    counted(*finding.unseen_in, "run")));
  }
  if (finding.experiment.sanitized)
    sentences.emplace_back("It was seen in the build with ASan and UBSan.");
  if (finding.experiment.length() > 1) {
    // Confirming and reducing have both tried the last call alone.
    const bool keeps_state = !finding.intermittent && finding.start();
    sentences.push_back(fmt::format(
        "{}It takes {} to one solver in one process. This is the case of the last.",
        keeps_state ? "It keeps state between calls: in a new process it gets this case right. "
                    : "",
        counted(finding.experiment.length(), "call")));
  }
  return sentences;
}

std::string describe_tried(const Result& result) {
  if (result.boards == 0) return "nothing";
  std::vector<std::string> counts;
  if (result.subject == kReaderSubject) {
    counts.push_back(counted(result.boards, "text"));
  } else {
    if (result.full_boards() > 0) counts.push_back(counted(result.full_boards(), "full board"));
    if (result.positions > 0) counts.push_back(counted(result.positions, "mid-game position"));
  }
  std::string text = join(counts, " and ") + " in " + describe_seconds(result.seconds);
  if (result.complete()) return text;
  return text + (result.findings.empty() ? ", and then the run ended early" : ", until it failed");
}

std::vector<std::string> describe_reach(const Report& report) {
  std::vector<std::string> sentences;
  if (report.finding_count() == 0 && report.covered.any()) {
    sentences.push_back("The cases covered " + describe_coverage(report.covered) +
                        ", the kinds of play in which mistakes hide.");
  }
  if (report.totals && report.totals->runs > 1) {
    sentences.push_back(fmt::format("This folder has seen {} in {}.",
                                    counted(report.totals->cases, "case"),
                                    counted(report.totals->runs, "run")));
  }
  if (report.command != "replay" && !report.results.empty())
    sentences.push_back(fmt::format("Repeat this run with --seed {}", report.seed));
  return sentences;
}

std::string describe_coverage(const SituationSet& covered) {
  return fmt::format("{} of {} situations", covered.count(), situations().size());
}

std::string debug_command(const Result& result, const Finding& finding) {
  if (!is_about_a_solver(result, finding) || finding.experiment.sanitized) return "";
  return finding.reproduce + " --in-process";
}

std::vector<NextStep> next_steps(const Report& report, const Result& result,
                                 const Finding& finding) {
  if (report.hint) return {{describe_next_hint(*report.hint)}};
  std::vector<NextStep> steps;
  if (const Inspection* inspection = result.inspection_of(finding);
      inspection != nullptr && !inspection->patch_file.empty()) {
    steps.push_back({"Read the patch, and apply it if you agree:",
                     from_anywhere(report, patch_command(*inspection))});
  }
  if (!finding.reproduce.empty())
    steps.push_back(
        {"Run this case again, to test a fix:", from_anywhere(report, finding.reproduce)});
  const bool is_text_file = finding.file.extension() != ".bin" && finding.file.has_extension();
  const bool has_own_file = is_text_file && !finding.shares_file;
  if (finding.start() && has_own_file) {
    steps.push_back(explain_step(report, result, finding));
  } else if (finding.start()) {
    steps.push_back(
        {"To see the game, copy the case into a file of its own and give that to `explain`."});
  }
  if (const std::string debug = debug_command(result, finding); !debug.empty())
    steps.push_back(
        {"Run it with no worker, so that a breakpoint fires:", from_anywhere(report, debug)});
  if (steps.empty()) steps.push_back({"Copy the case into a file, and give that to `replay`."});
  return steps;
}

std::vector<NextStep> next_steps(const Report& report) {
  std::vector<NextStep> steps;
  for (const Result& result : report.results) {
    if (result.findings.empty() || !steps.empty()) continue;
    steps = next_steps(report, result, result.findings[0]);
    if (report.finding_count() > 1)
      steps[0].label = "Start with the first failure, of " + result.subject + ". " + steps[0].label;
  }
  if (count_of(report, Verdict::kBuildError) > 0)
    steps.push_back({"Mend what did not build, and run this again."});
  if (!report.errors.empty())
    steps.push_back({"Remove the cause of the error, and run this again."});
  if (!steps.empty()) return steps;
  if (report.strict && !report.complete())
    steps.push_back({"With --strict, what was left unrun or skipped fails this run."});
  if (report.interrupted) {
    steps.push_back({"Run it again, and let it finish."});
  } else if (!report.complete() || report.exit_status() != kExitPass) {
    steps.push_back(
        {"The warnings say what was left out. If the time ran out, give a longer --time."});
  } else {
    steps.push_back(
        {"A pass means that no case that was tried showed a fault. It is evidence, not "
         "proof. " +
         how_to_look_harder(report)});
  }
  return steps;
}

}  // namespace sharkcheck
