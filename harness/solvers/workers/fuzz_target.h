#pragma once

#include "game/bytes.h"
#include "harness/solvers/workers/worker.h"
#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {

/// What a fuzz target makes of its bytes.
struct FuzzInput {
  std::string_view subject;
  size_t longest;
  /// They are one case, which the corpus can keep as it does any other.
  bool is_case = false;
};

inline constexpr std::array<FuzzInput, 4> kFuzzInputs = {{
    {"differential", kCaseBytes, true},
    {"batch", kCaseBytes * 130},  // Past two of the widest vectors.
    {"undo", kCaseBytes + 128},   // A case and a script.
    {"reader", 1024},
}};

/// One of the executables that the build makes from fuzz/targets.
struct FuzzTarget {
  std::string subject;  ///< As in kFuzzInputs.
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

/// Serves `request` in the sanitized build.
WorkerCommand sanitized_command(const std::vector<const SolverInfo*>& solvers, Request request);

/// Serves it in the build that it asks for: that one, or a fork of this process.
Work work_for(const std::vector<const SolverInfo*>& solvers, Request request);

}  // namespace sharkcheck
