#pragma once

#include "harness/core/session/report.h"
#include "harness/solvers/workers/solver_subject.h"

namespace sharkcheck {

/// An opinion is what a solver makes of a finding's case. This adds that of each of `solvers`, and
/// of each real solver, to the first few findings that are a wrong answer or a broken invariant.
void add_opinions(Result& result, std::vector<const SolverInfo*> solvers, WorkerLimits limits,
                  Deadline deadline);

}  // namespace sharkcheck
