#include "harness/core/triage/recheck.h"

#include <gmock/gmock.h>

#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

/// Passes every run, and counts them.
struct Flaky : Subject {
  std::string name() const override { return "flaky"; }
  bool takes_positions() const override { return true; }
  Identity identify() const override { return {{"--solver", "flaky"}, options, {}, code}; }
  Outcome run(const Experiment& experiment, Deadline /*deadline*/) override {
    runs += experiment.calls.size();
    return {experiment.calls.size(), true};
  }
  Outcome screen(const Experiment& candidates, const Failure&, Deadline deadline) override {
    return run(candidates, deadline);
  }
  Failures failures(const Experiment&, Asking, Deadline) override { return {}; }

  std::string code;
  std::vector<std::string> options;
  size_t runs = 0;
};

TEST(Recheck, AnIntermittentFindingIsFixedOnlyByAChangeAndEnoughRuns) {
  const Board board = known_boards()[0].board;
  Finding stored{"flaky", {.start = board}, Experiment::on(board)};
  stored.intermittent = true;
  stored.one_in = 1000;
  for (const auto& [then, now, status] : {std::tuple("old", "old", Recheck::Status::kFailing),
                                          std::tuple("", "new", Recheck::Status::kUnsettled),
                                          std::tuple("old", "new", Recheck::Status::kFixed)}) {
    Flaky subject;
    subject.code = now;
    stored.identity.fingerprint = then;
    EXPECT_EQ(recheck(subject, stored, {}).status, status) << then << " " << now;
    EXPECT_EQ(subject.runs, 5000);
  }
}

TEST(Recheck, APassFixesATimeoutOnlyIfTheCodeChangedAndTheLimitDidNot) {
  using enum Recheck::Status;
  const Board board = known_boards()[0].board;
  Finding stored{"flaky", {.kind = Kind::kTimeout, .start = board}, Experiment::on(board)};
  stored.identity = {{"--solver", "flaky"}, {"--time-limit=1"}, {}, "old"};
  const std::tuple<const char*, const char*, bool, Recheck::Status, const char*> rows[] = {
      {"new", "--time-limit=1", false, kFixed, ""},
      {"new", "--time-limit=9", false, kPassed, "--time-limit has changed too"},
      {"new", "--pypy", false, kUnsettled, "found with --time-limit=1"},
      {"old", "--time-limit=1", false, kUnsettled, "the code is unchanged, so"},
      {"old", "--time-limit=9", false, kPassed, "found with other options"},
      {"old", "--time-limit=9", true, kUnsettled, "found with another --time-limit"},
  };
  for (const auto& [code, option, is_intermittent, status, note] : rows) {
    Flaky subject;
    subject.code = code;
    subject.options = {option};
    stored.intermittent = is_intermittent;
    const Recheck again = recheck(subject, stored, {});
    EXPECT_EQ(again.status, status) << code << " " << option;
    EXPECT_EQ(again.finding.fixed, status == kFixed);
    EXPECT_THAT(again.note.english(), testing::HasSubstr(note));
  }
}

}  // namespace
}  // namespace sharkcheck
