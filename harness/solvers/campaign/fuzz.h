#pragma once

#include "harness/core/session/session.h"
#include "harness/solvers/workers/worker.h"
#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {

inline constexpr double kDefaultFuzzSeconds = 60;

/// Replays the corpus, then runs every fuzz target plain and sanitized by turns, until the time is
/// up or the targets have had so many `runs` between them.
Report fuzz(SessionOptions session_options, const std::vector<const SolverInfo*>& solvers,
            WorkerLimits limits, std::optional<uint64_t> runs = {});

}  // namespace sharkcheck
