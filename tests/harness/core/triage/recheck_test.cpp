#include <gtest/gtest.h>

#include "harness/core/triage/confirm.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

/// Passes every run, and counts them.
struct Flaky : Subject {
  std::string name() const override { return "flaky"; }
  bool takes_positions() const override { return true; }
  Identity identify() const override { return {{"--solver", "flaky"}, {}, {}, code}; }
  Outcome run(const Experiment& experiment, Deadline /*deadline*/) override {
    runs += experiment.calls.size();
    return {experiment.calls.size(), true};
  }
  Outcome screen(const Experiment& candidates, const Failure&, Deadline deadline) override {
    return run(candidates, deadline);
  }
  Failures failures(const Experiment&, Asking, Deadline) override { return {}; }
  std::vector<std::optional<int64_t>> answers(std::span<const Board>, Deadline) override {
    return {};
  }

  std::string code;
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

}  // namespace
}  // namespace sharkcheck
