#pragma once

#include "harness/campaign/pool.h"
#include "harness/subjects/solver_subject.h"

namespace sharkcheck {

/// What `verify` and `fuzz` share: a pool whose sightings are confirmed and become findings.
class SolverRun {
 public:
  /// Unless the session keeps going, a solver drops out at its first finding; with `halt_on_first`,
  /// the whole run ends there.
  SolverRun(Session& session, const std::vector<const SolverInfo*>& solvers, WorkerLimits limits,
            bool halt_on_first);

  Pool& pool() { return pool_; }

  /// Replays the folder's findings and the stored cases, calls `search` unless that ended the run,
  /// and fills in the results. `search` says whether it did all that it planned.
  void run(const std::function<bool()>& search);
  const std::vector<Case>& stored_cases() const { return stored_; }

 private:
  bool replay_stored();
  void conclude(bool complete);
  void investigate(const Sighting& sighting, const Task& task, bool accident);
  /// Records the failure if it shows again in this solver alone.
  bool confirm(int index, const Sighting& sighting, bool sanitized, bool accident);
  void keep(int index, SolverSubject& subject, Finding finding);
  void keep_reader_finding(const Script& input, const Failure& failure, const Finding* old);
  void after_finding(int index);

  Session& session_;
  bool halt_on_first_;
  std::vector<Result*> results_;
  Result* reader_result_ = nullptr;
  size_t accidents_ = 0;
  std::vector<Case> stored_;
  Pool pool_;
};

/// Adds what each of `solvers`, and each real solver, makes of a wrong answer's or a broken
/// invariant's case.
void compare_solvers(Finding& finding, std::vector<const SolverInfo*> solvers, WorkerLimits limits,
                     Deadline deadline);

}  // namespace sharkcheck
