#pragma once

#include "harness/core/subject/subject.h"
#include "harness/solvers/workers/worker.h"

namespace sharkcheck {

/// A solver in another build of the harness, reached through `solve` and `replay`, which every
/// release has. With no `solver`, it is that build's first. Throws InputError if it lacks the
/// solver.
std::unique_ptr<Subject> solver_in_harness(const fs::path& program,
                                           const std::optional<std::string>& solver,
                                           WorkerLimits limits);

}  // namespace sharkcheck
