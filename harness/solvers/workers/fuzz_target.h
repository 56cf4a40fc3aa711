#pragma once

#include "harness/solvers/workers/worker.h"
#include "properties/driver/streams.h"
#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {

/// One of the executables that the build makes from fuzz/targets.
struct FuzzTarget {
  std::string subject;  ///< "differential", "batch", "undo" or "reader"
  bool sanitized = false;
  /// The solvers steer it by the operands of their comparisons: libFuzzer's value profile.
  bool steered = false;

  std::string name() const { return subject + (sanitized ? "-asan" : steered ? "-cmp" : "-fast"); }
};

/// Beside the program in a build folder, and under libexec once installed.
std::optional<fs::path> find_target(const FuzzTarget& target);

bool has_fuzz_targets();
/// Throws an InputError that says what is missing if there are no fuzz targets.
void require_fuzz_targets();

/// Fuzzes for so many `runs`, or until it is stopped. New inputs go to `corpus`, and libFuzzer's
/// artifacts beside it.
WorkerCommand search_command(const FuzzTarget& target,
                             const std::vector<const SolverInfo*>& solvers, const fs::path& corpus,
                             uint64_t seed, std::optional<uint64_t> runs = {});

/// Does Driver::run() in the sanitized build.
WorkerCommand sanitized_run_command(const std::vector<const SolverInfo*>& solvers,
                                    const Lead& trial, bool screening);

/// Likewise check_stored() and check_volume().
WorkerCommand sanitized_stored_command(const std::vector<const SolverInfo*>& solvers,
                                       std::span<const Case> cases);
WorkerCommand sanitized_volume_command(const std::vector<const SolverInfo*>& solvers,
                                       const Volume& volume);

}  // namespace sharkcheck
