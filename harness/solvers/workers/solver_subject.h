#pragma once

#include "harness/core/subject/subject.h"
#include "harness/solvers/workers/worker.h"
#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {

/// Code that is linked into the harness, called in a new worker each time.
class SolverSubject : public Subject {
 public:
  SolverSubject(const SolverInfo& solver, WorkerLimits limits)
      : solvers_{&solver}, limits_(limits) {}
  /// The text reader.
  explicit SolverSubject(WorkerLimits limits) : limits_(limits) {}

  std::string name() const override;
  bool takes_positions() const override;
  bool takes_text() const override { return solvers_.empty(); }
  bool is_linked() const override { return true; }
  bool can_sanitize() const override;
  void require_sanitizers() const override;
  Outcome run(const Experiment& experiment, Deadline deadline) override;
  Outcome screen(const Experiment& candidates, const Failure& wanted, Deadline deadline) override;
  Failures failures(const Experiment& experiment, Asking asking, Deadline deadline) override;

  /// Its solution in one line. Nothing if it does not take the case, or gives none in time.
  std::optional<std::string> solution_of(const Case& start, Deadline deadline) const;

 private:
  Identity identify() const override;
  /// With `going_on`, that gets the failures of the calls, and only a death ends them.
  /// Stops at any accident, even when it screens.
  Outcome run_in_worker(const Request& request, Deadline deadline,
                        std::vector<Lead>* going_on = nullptr) const;
  /// What `question` returns in a worker. Nothing if it does not take the case, or gives none in
  /// time.
  std::optional<std::string> ask(const Case& start,
                                 const std::function<std::string(Solver&)>& question,
                                 Deadline deadline) const;

  std::vector<const SolverInfo*> solvers_;
  WorkerLimits limits_;
  mutable std::optional<bool> takes_positions_;
};

/// Those that a SolverSubject with this identity had.
WorkerLimits limits_in(const Identity& identity);

}  // namespace sharkcheck
