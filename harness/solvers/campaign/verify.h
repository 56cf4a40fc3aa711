#pragma once

#include "harness/core/session/session.h"
#include "harness/solvers/workers/worker.h"
#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {

struct VerifyOptions {
  std::vector<const SolverInfo*> solvers;
  WorkerLimits limits;
  /// For each property. The history property and the volume grow in proportion.
  uint64_t cases = 4000;
  /// The exhaustive check covers every position with up to this many fish.
  int exhaustive_fish = 2;
};

/// Replays the corpus, also under the sanitizers, then runs the properties, the exhaustive checks
/// and a volume of hard boards.
Report verify(const SessionOptions& session_options, const VerifyOptions& options);

}  // namespace sharkcheck
