#pragma once

#include <set>

#include "harness/core/session/report.h"
#include "harness/solvers/workers/solver_subject.h"
#include "properties/driver/driver.h"

namespace sharkcheck {

/// A solver that is run in this very process and with no limits, so that a debugger follows it.
/// Unlike any other subject's, its crash or hang is the harness's own.
class InProcessSolver : public SolverSubject {
 public:
  explicit InProcessSolver(const SolverInfo& solver);

  bool takes_positions() const override;
  /// Neither passes nor fails if the solver takes none of the calls.
  Outcome run(const Experiment& experiment, Deadline deadline) override;

 private:
  /// The failure that `work` reports, if any.
  std::optional<Failure> drive(const std::function<void(Driver&)>& work) const;

  const SolverInfo& solver_;
  std::shared_ptr<WorkerState> state_ = std::make_shared<WorkerState>();
};

/// In place of recheck_stored(), for a debugger: it makes each finding's calls once, and calls none
/// fixed. Gives the files of those that it took.
std::set<fs::path> run_once(Result& result, Subject& subject, const std::vector<Finding>& stored);

}  // namespace sharkcheck
