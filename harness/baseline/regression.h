#pragma once

#include <functional>

#include "harness/subjects/subject.h"

namespace sharkcheck {

/// A subject that fails only where its earlier version does not. Confirming and shrinking through
/// it cannot slide from a new bug into a known one.
class OldRegression : public Subject {
 public:
  OldRegression(Subject& now, Subject& old) : now_(now), old_(old) {}

  std::string name() const override { return now_.name(); }
  std::string noun() const override { return now_.noun(); }
  bool takes_positions() const override { return now_.takes_positions(); }
  bool can_sanitize() const override { return now_.can_sanitize(); }
  Outcome run(const Experiment& experiment, Deadline deadline) override;
  Outcome screen(const Experiment& candidates, const Failure& wanted, Deadline deadline) override;
  std::vector<std::optional<int64_t>> answers(std::span<const Board> boards,
                                              Deadline deadline) override {
    return now_.answers(boards, deadline);
  }

  /// Whether the old version is seen to fail too, where the last call of `experiment` gave
  /// `failure`. A broken invariant excuses only another: the old version's answer was right.
  bool is_known(const Experiment& experiment, const Failure& failure, Deadline deadline);

 private:
  using Attempt = std::function<Outcome(const Experiment&)>;

  Identity identify() const override { return now_.identity(); }
  Outcome pass_over_known(Experiment experiment, const Attempt& attempt, Deadline deadline);

  Subject& now_;
  Subject& old_;
};

}  // namespace sharkcheck
