#pragma once

#include <string>
#include <vector>

#include "harness/subjects/worker.h"
#include "support/files.h"

namespace sharkcheck {

struct FuzzTarget {
  std::string subject;  ///< "differential", "undo" or "reader"
  bool sanitized = false;

  std::string name() const { return subject + (sanitized ? "-asan" : "-fast"); }
};

enum class FuzzMode {
  kSearch,
  kJudge,  ///< Run every check on each input, and stop at the first failure.
};

// How a target learns its solvers (names, separated by line feeds or commas) and its mode.
inline constexpr const char* kSolversVariable = "SHARKCHECK_SOLVERS";
inline constexpr const char* kModeVariable = "SHARKCHECK_FUZZ_MODE";

bool has_fuzz_targets();

/// Throws an InputError that says what is missing if there are no fuzz targets.
void require_fuzz_targets();

/// Fuzzes until it is stopped. New inputs go to `corpus`, and libFuzzer's artifacts beside it.
WorkerCommand search_command(const FuzzTarget& target,
                             const std::vector<const SolverInfo*>& solvers, const fs::path& corpus,
                             uint64_t seed);

/// Runs each of `inputs` once, in kJudge mode.
WorkerCommand judge_command(const FuzzTarget& target, const std::vector<const SolverInfo*>& solvers,
                            const std::vector<fs::path>& inputs);

}  // namespace sharkcheck
