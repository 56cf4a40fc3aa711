#include "harness/report/text_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "game/writer.h"
#include "harness/report/inspection_text.h"
#include "oracle/game_tree.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr size_t kShownInFull = 3;
constexpr size_t kListed = 10;
constexpr size_t kDetailLinesShown = 12;

std::string paint(std::string_view text, Tone tone, Style style) {
  return painted(text,
                 tone == Tone::kGood      ? "1;32"
                 : tone == Tone::kWarning ? "1;33"
                                          : "1;31",
                 style);
}

std::string section(const char* title, Style style) {
  return painted(say(title).text(), "1", style) + "\n";
}

/// A command is never broken, so that it can be pasted.
std::string describe_steps(const std::vector<NextStep>& steps) {
  std::string text;
  for (const NextStep& step : steps)
    text += wrap(printable_line(step.label.text()), "  ") + indented(step.command, "    ");
  return text;
}

/// Only the first few are told in full, and the run's next steps stand for those of the very first.
std::string describe_failures(const Report& report, Style style) {
  std::string text;
  size_t count = 0;
  size_t unlisted = 0;
  for (const Result& result : report.results) {
    if (result.build_error)
      text += describe_verdict(result, headline(result), style) +
              indented(printable(result.build_error->text()), "  | ") + "\n";
    for (const Finding& finding : result.findings) {
      // However long the list is, each subject that fails is in it.
      if (++count > kListed && &finding != result.findings.data()) {
        ++unlisted;
        continue;
      }
      text += describe_verdict(result, headline(finding), style);
      if (count > kShownInFull) {
        const std::string file = printable_line(finding.file.string());
        text += indented(file.empty() && finding.start() ? content_of(finding) : file, "    ");
        continue;
      }
      text += "\n" + describe_finding(finding, kDetailLinesShown) + "\n";
      if (count > 1) text += describe_steps({next_steps(report, result, finding).front()}) + "\n";
    }
  }
  if (unlisted > 0)
    text += wrap(say_counted("And {count} more failure, which --json, --junit and --html list.",
                             "And {count} more failures, which --json, --junit and --html list.",
                             unlisted)
                     .text());
  return text + (count > kShownInFull ? "\n" : "");
}

std::string describe_checks(const Report& report) {
  const auto row = [](const Message& name, const Message& cases, const Message& covered) {
    const size_t room = 29 - width_of(cases.text());
    const std::string label = "  " + padded(name.text() + " ", room) + cases.text();
    return hang(label, covered.text(), width_of(label) + 2);
  };
  std::string text;
  for (const CheckSummary& check : report.checks)
    text += row(check.name, with_commas(check.cases), check.covered);
  return text.empty() ? "" : row(say("check"), say("cases"), say("covered")) + text + "\n";
}

std::string describe_results(const Report& report, Style style) {
  size_t width = 0;
  for (const Result& result : report.results)
    width = std::max(width, width_of(describe(result.verdict()).text()));
  std::string text;
  for (const Result& result : report.results) {
    const Verdict verdict = result.verdict();
    const std::string label = "  " + padded(describe(verdict).text(), width);
    const std::string lines =
        hang(label, result.subject + ": " + describe_tried(result).text(), width + 4);
    text += paint(label, tone_of(verdict), style) + lines.substr(label.size());
    if (result.baseline) text += describe_baseline(*result.baseline);
    for (const fs::path& file : result.fixed)
      text +=
          "    " + say("fixed: {file}", {{"file", printable_line(file.string())}}).text() + "\n";
    for (const Message& warning : result.remarks.warnings)
      text += labelled("  " + say("warning:"), warning.changed(printable_line), 13);
    for (const Message& note : result.notes)
      text += labelled("  " + say("note:"), note.changed(printable_line), 13);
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

std::string describe_warnings(const Remarks& remarks) {
  std::string text;
  for (const Message& warning : remarks.warnings)
    text += printable_line(joined({say("warning:"), warning}).text()) + "\n";
  return text;
}

std::string describe_verdict(const Result& result, const Message& what, Style style) {
  return paint(say("FAIL").text(), Tone::kBad, style) + " " + result.subject + ": " + what.text() +
         "\n";
}

std::string describe_alone(const Report& report, const Result& result, const Finding& finding) {
  const Inspection* inspection = finding.inspection.get();
  return fmt::format("{}\n{}{}\n  {}, with seed {}\n\n{}\n{}", describe_finding(finding),
                     inspection == nullptr ? "" : describe_inspection(*inspection), kWhatWasTried,
                     describe_tried(result).text(), report.seed, kWhatToDoNext,
                     describe_steps(next_steps(report, result, finding)));
}

std::string coverage_table(const SituationSet& covered) {
  std::string text;
  for (const GroupCount& group : count_groups(covered)) {
    text += fmt::format("  {:<24} {:>4} of {}\n", group.name, group.covered, group.total);
  }
  if (covered.count() < situations().size()) text += "Missing:\n";
  for (size_t index = 0; index < situations().size(); ++index) {
    if (!covered[index])
      text += hang("  " + situations()[index].name, situations()[index].description.text(), 32);
  }
  return text;
}

std::string text_opening(const Report& report, Style style) {
  // These come first and unbroken: they change what the rest means, and may hold a command.
  std::string text = describe_warnings(report.remarks);
  if (!text.empty()) text += "\n";
  // A lone failure is its own headline.
  if (report.results.size() > 1 || report.exit_status() != kExitFinding)
    text += paint(headline(report).text(), tone_of(report), style) + "\n\n";
  return text + describe_failures(report, style);
}

std::string text_closing(const Report& report, Style style) {
  std::string text = section(kWhatWasTried, style);
  if (report.finding_count() == 0) text += describe_checks(report);
  text += describe_results(report, style);
  for (const Message& sentence : describe_reach(report)) text += wrap(sentence.text(), "  ");
  return text + "\n" + section(kWhatToDoNext, style) + describe_steps(next_steps(report));
}

std::string text_report(const Report& report, Style style) {
  return text_opening(report, style) + text_closing(report, style);
}

}  // namespace sharkcheck
