#include "harness/report/one_screen.h"

#include <algorithm>

#include "game/writer.h"
#include "harness/report/inspection_text.h"
#include "harness/report/text_report.h"
#include "solvers/mutants/catalogue.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr ptrdiff_t kScreenLines = 32;
constexpr size_t kLinesQuoted = 3;

const Finding& the_finding(const Report& report) { return report.results.at(0).findings.at(0); }

Message describe_mistake(const Report& report, bool has_picture) {
  const Diagnosis& diagnosis = the_finding(report).diagnosis;
  const Mutant* mutant = find_mutant(diagnosis.mutant.value_or(""));
  // Without a known mistake, the text only says how often it fails.
  if (mutant == nullptr) return has_picture ? "" : diagnosis.text;
  return joined({say("It answers like {solver}.", {{"solver", mutant->mistake}}),
                 report.hint ? say("The rule is: {rule}.", {{"rule", mutant->rule}}) : ""});
}

std::string describe_next_step(const Report& report) {
  const NextStep step = next_steps(report).front();
  if (step.command.empty()) return wrap(printable_line(step.label.text()));
  return wrap(printable_line(joined({say("--verbose tells more."), step.label}).text())) + "    " +
         step.command + "\n";
}

}  // namespace

bool fits_one_screen(const Report& report) {
  return report.command == "check" && report.results.size() == 1 && report.finding_count() == 1 &&
         !report.results[0].baseline && the_finding(report).start();
}

std::string screen_opening(const Report& report, Style style) {
  const Result& result = report.results.at(0);
  Finding finding = the_finding(report);
  finding.known = false;  // That is the folder's history.
  std::string text = describe_warnings(report.remarks) + describe_warnings(result.remarks) +
                     describe_verdict(result, headline(finding), style) +
                     indented(to_text(finding.start().value()), "    ");
  if (finding.failure.kind != Kind::kScore) text += describe_failure(finding, kLinesQuoted);
  return text + wrap(joined(circumstances(finding)).text()) + "\n";
}

std::string screen_cause(const Report& report, const Inspection* inspection, Style style) {
  const std::string picture = inspection == nullptr ? "" : draw_divergence(*inspection, style);
  const std::string text = wrap(describe_mistake(report, !picture.empty()).text()) + picture;
  return text.empty() ? "" : text + "\n";
}

std::string screen_closing(const Report& report, Style style) {
  const Inspection* inspection = the_finding(report).inspection.get();
  std::string next = describe_next_step(report);
  if (inspection == nullptr) return next;
  const std::string line = describe_first_suspect(*inspection, style);
  const std::string others =
      screen_opening(report, style) + screen_cause(report, inspection, style) + line + "\n" + next;
  const std::string text =
      line + describe_patch(*inspection, style, kScreenLines - std::ranges::count(others, '\n'));
  return text.empty() ? next : text + "\n" + next;
}

}  // namespace sharkcheck
