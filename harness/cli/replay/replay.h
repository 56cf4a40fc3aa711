#pragma once

#include "harness/core/session/session.h"
#include "harness/programs/check/builds.h"
#include "harness/solvers/workers/worker.h"
#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {

/// The subject that answers for a stored answer which the oracle does not give.
inline constexpr std::string_view kStoredAnswersSubject = "stored-answers";

struct ReplayOptions {
  std::vector<fs::path> paths;
  std::vector<const SolverInfo*> solvers;
  WorkerLimits limits;
  std::vector<ProgramSource> programs;
  ProgramOptions program_options;
  /// Run each case under the sanitizers too.
  bool sanitize = false;
};

/// Reruns stored cases, and reports each that fails as it is, up to a hundred for a subject.
/// Throws InputError if one is damaged, or there is none.
Report replay(const SessionOptions& session_options, const ReplayOptions& options);

/// Adds a result that fails if a stored answer is not the oracle's.
void check_stored_answers(Session& session, const std::vector<StoredCase>& cases);

/// A finding that passes may only have been given to the wrong subject. Leads the report with the
/// command for each that has not had its own.
void warn_of_absent_subjects(Session& session, const std::vector<fs::path>& paths,
                             const std::vector<Finding>& findings,
                             const std::vector<bool>& had_subject);

/// The same as replay() for solvers, with no worker: a crash or a hang is this process's own.
Report replay_in_process(const SessionOptions& session_options, const ReplayOptions& options);

}  // namespace sharkcheck
