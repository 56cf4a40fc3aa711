#pragma once

#include "harness/core/session/session.h"
#include "harness/programs/running/program_subject.h"
#include "harness/solvers/workers/worker.h"

namespace sharkcheck {

/// What `--baseline name` gives for SessionOptions::baseline. A file or folder comes before a
/// solver of the same name. Throws InputError if `name` is none of these.
OldVersions old_versions_in(const std::string& name, const ProgramOptions& options,
                            WorkerLimits limits);

}  // namespace sharkcheck
