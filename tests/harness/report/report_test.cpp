#include <gmock/gmock.h>

#include "harness/report/github.h"
#include "harness/report/junit.h"
#include "harness/report/progress.h"
#include "harness/report/summary.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

using testing::HasSubstr;
using testing::Not;

Report with_findings(size_t count, const std::string& output = "31") {
  Report report{"check"};
  Result& result = report.results.emplace_back(
      Result{.subject = "a|<b>.cpp", .boards = kSamples, .finished = true});
  result.findings.assign(
      count, {result.subject, {Kind::kExtraOutput, output, "", known_boards()[0].board}});
  return report;
}

TEST(ExitStatus, IsZeroOnlyIfEverySubjectWasCheckedAndPassed) {
  EXPECT_EQ(Report{}.exit_status(), kExitHarnessFailed);
  Report report = with_findings(0);
  EXPECT_EQ(report.exit_status(), kExitPass);
  report.results.push_back({"never ran"});
  EXPECT_EQ(report.exit_status(), kExitHarnessFailed);
  EXPECT_THAT(junit_report(report), HasSubstr("errors=\"1\""));
  EXPECT_EQ(with_findings(1).exit_status(), kExitFinding);
}

TEST(Verdict, FollowsFromWhatWasDueAndWhatRan) {
  Report report = with_findings(0);
  Result& result = report.results[0];
  result.stored_due = 100;
  result.boards = result.stored_run = kSamples - 1;
  EXPECT_EQ(result.verdict(), Verdict::kNotRun);
  result.boards = result.stored_run = 99;
  EXPECT_EQ(result.verdict(), Verdict::kIncomplete);
  EXPECT_EQ(report.exit_status(), kExitHarnessFailed);
  EXPECT_THAT(junit_report(report), HasSubstr("<error type=\"incomplete\""));
  result.stored_run = 100;
  report.remarks.skip("a file");
  EXPECT_EQ(report.exit_status(), kExitPass);
  report.strict = true;
  EXPECT_EQ(report.exit_status(), kExitHarnessFailed);
}

TEST(Headline, HidesNoFailureBehindAnotherProblem) {
  Report report = with_findings(1);
  EXPECT_EQ(headline(report), "A fault was found");
  report.results.push_back(report.results[0]);
  report.results.push_back({.subject = "broken.c", .build_error = "expected ';'"});
  report.results.push_back(with_findings(0).results[0]);
  EXPECT_EQ(headline(report), "2 failed, 1 did not build, 1 passed");
  report.errors.emplace_back("the disk is full");
  EXPECT_EQ(headline(report), "2 failed, 1 did not build, 1 passed. Could not finish");
  EXPECT_EQ(tone_of(report), Tone::kBad);
}

TEST(Headline, IsPlainlyGoodOnlyForAWholePass) {
  Report report = with_findings(0);
  EXPECT_EQ(headline(report), "No fault found");
  EXPECT_EQ(tone_of(report), Tone::kGood);
  report.remarks.skip("a file");
  EXPECT_EQ(headline(report), "No fault found, but not everything was run");
  EXPECT_EQ(tone_of(report), Tone::kWarning);
  report.strict = true;
  EXPECT_EQ(headline(report), "Not everything was run");
  report.interrupted = true;
  EXPECT_EQ(headline(report), "Interrupted");
  EXPECT_EQ(tone_of(Report{}), Tone::kWarning);
}

TEST(Progress, HasNoLabelBetweenStages) {
  EXPECT_THAT(ProgressDisplay(0).update({"", 30, 30, 3000, 12, 1}),
              testing::StartsWith("0:30 left"));
}

TEST(Junit, GivesRepeatedNamesANumber) {
  EXPECT_THAT(junit_report(with_findings(2)), HasSubstr(".cpp #2\""));
}

TEST(GitHub, ShowsTenAnnotationsEachOnOneLine) {
  const std::string annotations = github_annotations(with_findings(12, "100%\n::stop-commands::x"));
  EXPECT_EQ(std::count(annotations.begin(), annotations.end(), '\n'), 10);
  EXPECT_THAT(annotations, HasSubstr("100%25%0A"));
}

TEST(GitHub, SummaryKeepsNamesAndOutputAsTextAndStaysSmall) {
  const std::string summary = github_summary(with_findings(5000, "```\n# heading"));
  EXPECT_LT(summary.size(), 1 << 20);
  EXPECT_THAT(summary, HasSubstr("<code>a&#124;&#60;b&#62;.cpp</code>"));
  EXPECT_THAT(summary, HasSubstr("``````text\n"));
  EXPECT_THAT(summary, Not(HasSubstr("<b>")));
}

TEST(GitHub, NoLogLinePassesForACommand) {
  EXPECT_EQ(defuse_commands("ok\n  ::error::x\na ##[group]b\n"),
            "ok\n|   ::error::x\na ## [group]b\n");
}

TEST(Progress, IsABarOnATerminalAndRareLinesInALog) {
  const Progress progress{"corpus", 30, 30, 3000, 12, 1};
  ProgressDisplay terminal(80);
  EXPECT_THAT(terminal.update(progress),
              testing::StartsWith("\r\x1b[K[######......] 0:30 left, 100 cases/s, 12/"));
  EXPECT_NE(terminal.clear(), "");

  ProgressDisplay log(0);
  EXPECT_THAT(log.update(progress), testing::EndsWith(" situations, 1 finding\n"));
  EXPECT_EQ(log.update({"corpus", 31, 29, 3100, 12, 1}), "");
  EXPECT_EQ(log.clear(), "");
}

}  // namespace
}  // namespace sharkcheck
