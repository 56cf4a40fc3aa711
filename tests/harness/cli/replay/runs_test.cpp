#include <gmock/gmock.h>

#include <csignal>

#include "harness/cli/replay/replay.h"
#include "harness/programs/check/check.h"
#include "harness/solvers/campaign/verify.h"
#include "tests/helpers/known.h"
#include "tests/helpers/tampered.h"

namespace sharkcheck {
namespace {

using testing::HasSubstr;

class Campaign : public testing::Test {
 protected:
  Campaign() { options.out = scratch.path() / "out"; }

  Report verify_briefly(const SolverInfo& solver) {
    options.shard = {1, 128};
    return verify(options, {{&solver}, {}, 20, 0});
  }

  Report replay_samples(const SolverInfo& solver) {
    return replay(options, {{source_root() / "corpus/samples"}, {&solver}});
  }

  ScratchFolder scratch;
  SessionOptions options{.seed = 1, .jobs = 2};
};

TEST_F(Campaign, APassCountsWhatWasDue) {
  const Report report = replay_samples(find_solver("recursive"));
  EXPECT_EQ(report.results.at(0).stored_due, kSamples);
  EXPECT_EQ(report.results[0].boards, kSamples);
  EXPECT_TRUE(report.complete());
}

TEST_F(Campaign, AWorkerThatIsKilledOnceCostsNoCaseAndAccusesNobody) {
  const fs::path mark = scratch.path() / "killed";
  const Report report = verify_briefly(tampered([&](const Case&, Solution&) {
    if (fs::create_directory(mark)) std::raise(SIGKILL);
  }));
  EXPECT_EQ(report.exit_status(), kExitPass);
  EXPECT_EQ(std::ranges::find(report.checks, "agreement", &CheckSummary::name)->cases, 20);
  EXPECT_THAT(report.remarks.warnings, testing::Contains(HasSubstr("killed or stopped 1 time")));
}

TEST_F(Campaign, StateThatIsCarriedOverIsListedWithTheCallsThatItTakes) {
  const Report report = replay_samples(tampered([](const Case& start, Solution& solution) {
    static bool saw_first = false;
    saw_first = saw_first || start == Case(known_boards()[0].board);
    solution.score += saw_first && start == Case(known_boards()[2].board) ? 1 : 0;
  }));
  const Finding& finding = report.results.at(0).findings.at(0);
  EXPECT_FALSE(finding.intermittent);
  EXPECT_EQ(finding.experiment.calls.size(), 3);
}

TEST_F(Campaign, AFindingIsPrintedEvenIfItCannotBeSaved) {
  write_file(options.out, "a file, not a folder");
  const Report report =
      verify_briefly(tampered([](const Case&, Solution& solution) { solution.tree_size = 0; }));
  EXPECT_EQ(report.finding_count(), 1);
  EXPECT_EQ(report.exit_status(), kExitHarnessFailed);
}

TEST_F(Campaign, JobsShareAProgramsBoardsAndReportItsFaultOnce) {
  options.jobs = 3;
  CheckOptions programs{{{"echo 0", true}}};
  const Report report = check(options, programs);
  ASSERT_EQ(report.finding_count(), 1);
  EXPECT_TRUE(is_there(report.results[0].findings[0].file));
}

TEST_F(Campaign, ProgramsOfOneNameAreToldApartByTheirOperands) {
  const std::vector<ProgramSource> twins(2, {"exit 1", true});
  for (const Report& report :
       {check(options, {.programs = twins, .marks = true}),
        replay(options, {.paths = {source_root() / "corpus/samples"}, .programs = twins})}) {
    EXPECT_EQ(report.results.at(0).operand, 0);
    EXPECT_EQ(report.results.at(1).operand, 1);
  }
}

}  // namespace
}  // namespace sharkcheck
