#pragma once

#include "harness/campaign/session.h"
#include "harness/subjects/worker.h"
#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {

struct VerifyOptions {
  std::vector<const SolverInfo*> solvers;
  WorkerLimits limits;
  /// For each property.
  uint64_t cases = 4000;
  /// The exhaustive check covers every position with up to this many fish.
  int exhaustive_fish = 2;
};

/// Replays the corpus, then runs the properties and the exhaustive checks.
Report verify(const SessionOptions& session_options, const VerifyOptions& options);

}  // namespace sharkcheck
