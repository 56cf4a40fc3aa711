#pragma once

#include "harness/core/session/session.h"
#include "harness/programs/check/builds.h"
#include "harness/solvers/workers/worker.h"
#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {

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

/// The same as replay() for solvers, with no worker: a crash or a hang is this process's own. Each
/// finding is run once, and nothing is diagnosed.
Report replay_in_process(SessionOptions session_options, const ReplayOptions& options);

}  // namespace sharkcheck
