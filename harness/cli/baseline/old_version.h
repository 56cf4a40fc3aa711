#pragma once

#include "harness/programs/check/check.h"
#include "harness/solvers/workers/worker.h"

namespace sharkcheck {

// What `--baseline name` gives for solvers and for programs. A file or folder comes before a solver
// of the same name. Both throw InputError if `name` is none of these.

OldSolvers old_solvers_in(const std::string& name, WorkerLimits limits);
OldPrograms old_programs_in(const std::string& name, const ProgramOptions& options,
                            WorkerLimits limits);

}  // namespace sharkcheck
