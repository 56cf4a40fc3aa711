#pragma once

#include "harness/core/subject/subject.h"
#include "support/message.h"

namespace sharkcheck {

/// A subject less its known failures: those that its old version has on the same case, or after the
/// same calls, and in the same way. Confirming and shrinking through it cannot slide into one.
class Regression : public Subject {
 public:
  /// With no `old`, it is just `now`.
  Regression(Subject& now, Subject* old) : now_(now), old_(old) {}

  std::string name() const override { return now_.name(); }
  Message noun() const override { return now_.noun(); }
  bool takes_positions() const override { return now_.takes_positions(); }
  bool can_sanitize() const override { return now_.can_sanitize(); }
  Outcome run(const Experiment& experiment, Deadline deadline) override;
  Outcome screen(const Experiment& candidates, const Failure& wanted, Deadline deadline) override;
  Failures failures(const Experiment& experiment, Asking asking, Deadline deadline) override;

  /// What the old version makes of one failure's case.
  enum class Before { kUnasked, kRight, kOtherFailure, kSameFailure };
  /// For each of `seen`, which `experiment` gave. It asks about all of them at once.
  std::vector<Before> consult(const Experiment& experiment, std::span<const CallFailure> seen,
                              Deadline deadline);

  /// Whether run() has passed over this very failure.
  bool has_excused(const Failure& failure) const;

 private:
  Identity identify() const override { return now_.identity(); }
  Failures ask_old(Experiment experiment, Asking asking, Deadline deadline);
  /// Fills in `before` for the wrong scores among `seen`, or else for the other failures.
  void ask_alone(const Experiment& experiment, std::span<const CallFailure> seen, Asking asking,
                 std::vector<Before>& before, Deadline deadline);
  bool old_does_too(Experiment experiment, const Failure& failure, Deadline deadline);
  /// Runs past known failures, to the first other one that is like `wanted`, if that is given.
  Outcome first_unknown(const Experiment& experiment, const Failure* wanted, Deadline deadline);

  Subject& now_;
  Subject* old_;
  std::vector<Failure> excused_;
};

}  // namespace sharkcheck
