#include "harness/report/text_report.h"

#include <fmt/core.h>

#include <algorithm>

#include "game/writer.h"
#include "sharkcheck/solvers/registry.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr size_t kShownInFull = 3;
constexpr size_t kLongestAnswerShown = 40;
constexpr size_t kOutputLinesShown = 8;
constexpr size_t kWidestName = 44;

std::string paint(std::string_view text, bool good, Style style) {
  if (!style.colour) return std::string(text);
  return fmt::format("\x1b[1;{}m{}\x1b[0m", good ? 32 : 31, text);
}

std::string indented(std::string_view text, std::string_view prefix) {
  std::string result;
  for (const std::string_view line : split(text, '\n')) {
    result.append(line.empty() ? trim(prefix) : prefix).append(line).append("\n");
  }
  return result;
}

/// `text` beside `label`, wrapped under itself.
std::string labelled(std::string_view label, std::string_view text, size_t column = 12) {
  return text.empty() ? "" : hang("  " + std::string(label), text, column);
}

bool is_short(const std::string& output) {
  return output.size() <= kLongestAnswerShown && output.find('\n') == std::string::npos;
}

std::string describe_actual(const std::string& actual) {
  if (actual.empty()) return labelled("actual", "no answer");
  if (is_short(actual)) return labelled("actual", printable(actual));
  const std::string output = printable(tail(actual, 600));
  const auto lines = split(output, '\n');
  const size_t hidden = lines.size() - std::min(lines.size(), kOutputLinesShown);
  return labelled("actual", hidden > 0 ? "output that ends with" : "this output") +
         indented(output.substr(lines[hidden].data() - output.data()), "          | ");
}

/// The first line is the harness's own sentence. The rest is the subject's, and is quoted.
std::string describe_detail(const std::string& detail) {
  const std::string text = printable(detail);
  const size_t end = std::min(text.find('\n'), text.size());
  if (text.empty()) return "";
  return "\n" + wrap(text.substr(0, end), "  ") +
         indented(text.substr(std::min(end + 1, text.size())), "  | ");
}

std::string describe_case(const Finding& finding) {
  if (!finding.start()) return indented(printable(tail(content_of(finding), 400)), "  | ");
  const GameTree tree(*finding.start());
  return indented(to_text(*finding.start()), "    ") + "\n" +
         labelled("expected", std::to_string(tree.answer())) +
         describe_actual(finding.failure.actual) + labelled("route", to_text(tree.best_route()));
}

std::string describe_comparison(const Finding& finding) {
  std::string text;
  for (const Opinion& opinion : finding.comparison) {
    text += labelled(opinion.agrees ? "right" : "DIFFERS",
                     printable_line(opinion.solver) + ": " + opinion.result);
  }
  return text.empty() ? "" : "\n" + text;
}

std::string describe_model(const Finding& finding, Style style) {
  if (!finding.diagnosis.mutant || !finding.start()) return "";
  const SolverInfo& model = find_solver("mutant:" + *finding.diagnosis.mutant);
  const std::string label =
      finding.subject == model.name
          ? ""
          : wrap("What follows is the behaviour of a model with that mistake, not a trace of " +
                     finding.subject + " itself.",
                 "  ") +
                "\n";
  return "\n" + label + explain_divergence(*finding.start(), model, style).text;
}

std::string describe_findings(const Result& result, Style style, bool with_models) {
  std::string text;
  for (const Finding& finding : result.findings) {
    if (&finding - result.findings.data() >= static_cast<ptrdiff_t>(kShownInFull)) {
      text += fmt::format("FAIL {}: {}  {}\n", result.subject, headline(finding),
                          printable_line(finding.file.string()));
      continue;
    }
    text += fmt::format("{} {}: {}{}\n\n", paint("FAIL", false, style), result.subject,
                        headline(finding), finding.known ? " (still failing)" : "");
    text += describe_finding(finding, with_models ? std::optional(style) : std::nullopt) + "\n";
  }
  return text;
}

std::string describe_checks(const Report& report) {
  std::string text;
  for (const CheckSummary& check : report.checks) {
    const std::string label = fmt::format("{:<17} {:>11}", check.name, with_commas(check.cases));
    text += hang(label, check.covered, label.size() + 2);
  }
  return text.empty() ? ""
                      : fmt::format("{:<17} {:>11}  {}\n{}\n", "check", "cases", "covered", text);
}

std::string describe_results(const Report& report, Style style) {
  size_t width = 0;
  for (const Result& result : report.results)
    width = std::clamp(result.subject.size(), width, kWidestName);
  std::string text;
  for (const Result& result : report.results) {
    const Verdict verdict = result.verdict();
    text += fmt::format(
        "{} {:<{}}",
        paint(fmt::format("{:<12}", name_of(verdict)), verdict == Verdict::kPass, style),
        result.subject, verdict == Verdict::kBuildError ? 1 : width);
    if (verdict != Verdict::kBuildError) {
      text += fmt::format("  {} in {:.1f} s",
                          counted(result.boards, result.mode.empty() ? "case" : "board"),
                          result.seconds);
    }
    text += "\n";
    for (const Finding& finding : result.findings) {
      const auto& mutant = finding.diagnosis.mutant;
      if (mutant && report.results.size() > 1 && !result.mode.empty())
        text += "  like mutant:" + *mutant + "\n";
    }
    for (const fs::path& file : result.fixed)
      text += "  fixed: " + printable_line(file.string()) + "\n";
    for (const std::string& warning : result.remarks.warnings)
      text += labelled("warning:", printable_line(warning), 11);
    for (const std::string& note : result.notes)
      text += labelled("note:", printable_line(note), 11);
  }
  return text;
}

struct GroupCount {
  std::string name;
  size_t covered = 0;
  size_t total = 0;
};

std::vector<GroupCount> count_groups(const SituationSet& covered) {
  std::vector<GroupCount> groups;
  for (size_t index = 0; index < situations().size(); ++index) {
    const std::string& name = situations()[index].group;
    auto group = std::find_if(groups.begin(), groups.end(),
                              [&](const GroupCount& one) { return one.name == name; });
    if (group == groups.end()) group = groups.insert(group, {name});
    group->covered += covered[index] ? 1 : 0;
    ++group->total;
  }
  return groups;
}

}  // namespace

std::string headline(const Finding& finding) {
  const Failure& failure = finding.failure;
  const std::string verdict(name_of(failure.verdict()));
  if (failure.kind == Kind::kScore) {
    return fmt::format("{}, gave {} instead of {}", verdict, printable_line(failure.actual),
                       GameTree(*finding.start()).answer());
  }
  return name_of(failure.kind) == verdict ? verdict
                                          : fmt::format("{} ({})", verdict, name_of(failure.kind));
}

std::string describe_finding(const Finding& finding, std::optional<Style> style) {
  std::string text = describe_case(finding) + describe_detail(finding.failure.detail);
  if (finding.intermittent) {
    text +=
        "\n" +
        wrap(
            "This failure comes and goes: the same board does not fail in the same way every time.",
            "  ");
  }
  if (finding.unseen_in) {
    text += "\n" +
            wrap(fmt::format("It was not seen in {} now, but the code is unchanged, so it stands.",
                             counted(*finding.unseen_in, "run")),
                 "  ");
  }
  if (finding.experiment.calls.size() > 1) {
    text +=
        "\n" +
        wrap(fmt::format("It takes {} to one solver in one process. This is the case of the last.",
                         counted(finding.experiment.calls.size(), "call")),
             "  ");
  }
  text += describe_comparison(finding);
  if (!finding.diagnosis.text.empty()) text += "\n" + wrap(finding.diagnosis.text, "  ");
  if (style) text += describe_model(finding, *style);
  for (const Finding& companion : finding.mid_game) {
    text += "\n  It also fails on this mid-game position (S is the shark):\n\n" +
            describe_case(companion);
    if (!companion.file.empty())
      text += "  saved as  " + printable_line(companion.file.string()) + "\n";
  }
  if (!finding.reproduce.empty()) text += "\n  To see it again:\n    " + finding.reproduce + "\n";
  return text;
}

std::string describe_coverage(const SituationSet& covered) {
  return fmt::format("{} of {} situations", covered.count(), situations().size());
}

std::string coverage_table(const SituationSet& covered) {
  std::string text;
  for (const GroupCount& group : count_groups(covered)) {
    text += fmt::format("  {:<24} {:>4} of {}\n", group.name, group.covered, group.total);
  }
  if (covered.count() < situations().size()) text += "Missing:\n";
  for (size_t index = 0; index < situations().size(); ++index) {
    if (!covered[index])
      text += hang("  " + situations()[index].name, situations()[index].description, 32);
  }
  return text;
}

std::string text_report(const Report& report, Style style) {
  // These come first and unbroken: they change what the rest means, and may hold a command.
  std::string text;
  for (const std::string& warning : report.remarks.warnings)
    text += "warning: " + printable_line(warning) + "\n";
  text += (text.empty() ? "" : "\n") + describe_checks(report);
  for (const Result& result : report.results) {
    if (result.build_error) {
      text += fmt::format("{} {}: build-error\n{}\n", paint("FAIL", false, style), result.subject,
                          indented(printable(*result.build_error), "  | "));
    }
    text += describe_findings(result, style,
                              !result.mode.empty() && report.finding_count() <= kShownInFull);
  }
  text += describe_results(report, style);
  if (report.finding_count() == 0 && report.covered.any()) {
    std::vector<std::string> groups;
    for (const GroupCount& group : count_groups(report.covered)) {
      groups.push_back(fmt::format("{} {}/{}", group.name, group.covered, group.total));
    }
    text += "\n" + wrap(fmt::format("Covered {}: {}.", describe_coverage(report.covered),
                                    join(groups, ", ")));
  }
  if (report.totals && report.totals->runs > 1) {
    text += fmt::format("This folder has seen {} in {}.\n", counted(report.totals->cases, "case"),
                        counted(report.totals->runs, "run"));
  }
  if (report.strict && !report.complete())
    text += "With --strict, what was left unrun or skipped fails this run.\n";
  if (report.interrupted) text += "Interrupted.\n";
  if (report.command != "replay")
    text += fmt::format("Repeat this run with --seed {}\n", report.seed);
  return text;
}

}  // namespace sharkcheck
