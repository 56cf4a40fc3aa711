#pragma once

#include "harness/baseline/old_version.h"
#include "harness/campaign/check.h"
#include "sharkcheck/solvers/solver.h"

// Runs under --baseline. Each subject first runs beside its earlier version. Those that show no
// regression then get the command's usual run, whose findings count only if the old version passes.

namespace sharkcheck {

Report check_against(const Baseline& baseline, const SessionOptions& session_options,
                     const CheckOptions& options);

/// `usual` is verify() or fuzz().
using SolverCommand =
    std::function<Report(const SessionOptions&, const std::vector<const SolverInfo*>&)>;
Report run_solvers_against(const Baseline& baseline, const std::string& command,
                           const SessionOptions& session_options,
                           const std::vector<const SolverInfo*>& solvers,
                           const SolverCommand& usual);

}  // namespace sharkcheck
