#pragma once

#include "harness/campaign/builds.h"
#include "harness/campaign/session.h"
#include "harness/subjects/worker.h"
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

/// The same for solvers, with no worker: a crash or a hang is this process's own.
Report replay_in_process(const SessionOptions& session_options, const ReplayOptions& options);

}  // namespace sharkcheck
