#pragma once

#include "harness/store/finding.h"
#include "harness/subjects/subject.h"
#include "harness/subjects/worker.h"
#include "properties/driver/examiner.h"

namespace sharkcheck {

/// An in-process solver, called in a new worker each time.
class SolverSubject : public Subject {
 public:
  /// With `sanitized`, it runs inside the sanitized fuzz target. `script` is tried on every case.
  SolverSubject(const SolverInfo& solver, WorkerLimits limits, bool sanitized = false,
                Script script = {});

  std::string name() const override { return solver_.name; }
  bool takes_positions() const override;
  std::string replay_arguments() const override;

  Scan judge(std::span<const Case> cases, Deadline deadline) override;
  Scan hunt(std::span<const Case> cases, const std::string& kind, Deadline deadline) override;
  std::vector<std::optional<int64_t>> answers(std::span<const Board> boards,
                                              Deadline deadline) override;

  /// Nothing if it does not take the case, or the time runs out.
  std::optional<Opinion> opinion(const Case& start, Deadline deadline);

 private:
  /// Stops at a failure of `kind`, or of any kind if that is empty, and at any accident.
  Scan scan(std::span<const Case> cases, const std::string& kind, WorkerLimits limits,
            Deadline deadline);
  /// What `question` returns for each of the cases, until the first accident.
  std::vector<std::string> ask(std::span<const Case> cases,
                               const std::function<std::string(Solver&, const Case&)>& question,
                               Deadline deadline) const;

  const SolverInfo& solver_;
  WorkerLimits limits_;
  bool sanitized_;
  Script script_;
};

/// How the text reader fails on `input`, under the sanitizers if this build has them.
std::optional<Failure> judge_reader(const Script& input, WorkerLimits limits, Deadline deadline);

}  // namespace sharkcheck
