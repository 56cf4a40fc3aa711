#pragma once

#include "harness/core/store/corpus.h"
#include "harness/solvers/coverage/profile.h"
#include "harness/solvers/workers/worker.h"
#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {

struct SourceCoverage {
  std::string solver;
  size_t cases = 0;
  /// The instrumented files in which the solver ran any code.
  std::vector<FileCoverage> files;
};

/// Gives the solver every check on the built-in corpus and on `more`, in the sanitized fuzz build.
/// Wrong answers make no difference. Throws InputError if the solver does not live to the end.
SourceCoverage measure_coverage(const SolverInfo& solver, const Corpus& more, WorkerLimits limits);

/// Each line that never ran and each condition that went only one way, with its source, and totals.
std::string coverage_text(const SourceCoverage& coverage);
std::string coverage_json(const SourceCoverage& coverage);
std::string coverage_lcov(const SourceCoverage& coverage);

}  // namespace sharkcheck
