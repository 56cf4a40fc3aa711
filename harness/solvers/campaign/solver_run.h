#pragma once

#include "harness/solvers/campaign/pool.h"
#include "harness/solvers/workers/solver_subject.h"

namespace sharkcheck {

/// What `verify` and `fuzz` share: a pool whose leads are confirmed and become findings.
class SolverRun {
 public:
  /// Unless the session keeps going, a solver drops out at its first finding; with `halt_on_first`,
  /// the whole run ends there.
  SolverRun(Session& session, const std::vector<const SolverInfo*>& solvers, WorkerLimits limits,
            bool halt_on_first);

  Pool& pool() { return pool_; }

  /// Replays the stored findings and cases, calls `search` unless that ended the run, and fills in
  /// the results. `search` says whether it did all that it planned.
  void run(const std::function<bool()>& search);

  const std::vector<Case>& stored_cases() const { return stored_; }

 private:
  bool replay_stored();
  void conclude(bool finished);
  void investigate(const Lead& lead);
  void investigate_batch(int subject, const Experiment& history, std::vector<CallFailure> seen);
  void investigate_death(const Worker& worker, const Task& task);
  /// Whether the subject's old version dies of the same call, and in the same way.
  bool is_known_death(const Lead& lead);

  enum class Seen { kNotAgain, kKnown, kRecorded };
  /// Records the failure if it shows again in this subject alone, and is not a known one.
  Seen confirm_alone(const Lead& lead, bool only_accidents);
  void keep(int subject, Finding finding);
  void after_finding(int subject);
  SolverSubject subject_at(int subject) const;
  Result& result_at(int subject);

  Session& session_;
  bool halt_on_first_;
  std::map<int, Result*> results_;
  size_t deaths_ = 0;
  std::vector<Case> stored_;
  Pool pool_;
};

/// Adds what each of `solvers`, and each real solver, makes of the first few findings that are a
/// wrong answer or a broken invariant.
void compare_solvers(Result& result, std::vector<const SolverInfo*> solvers, WorkerLimits limits,
                     Deadline deadline);

/// Rechecks the stored findings of the text reader. Null if there is none to report on.
Result* recheck_reader(Session& session, const std::vector<Finding>& stored, WorkerLimits limits);

}  // namespace sharkcheck
