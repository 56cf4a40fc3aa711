#pragma once

// The part of sharkcheck/testing.h that needs no GoogleTest.

#include <filesystem>
#include <iosfwd>

#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {

struct AgreeOptions {
  uint64_t seed = 1;
  /// How many directed boards follow the corpus.
  uint64_t boards = 2000;
  /// CPU seconds for one call, after which the solver counts as hung.
  double time_limit = 2;
};

/// A stored case. It prints as its name.
struct Example {
  /// Unique among those of one call of examples(), and fit to name a test.
  std::string name;
  Case start;
  /// For a finding, the record of all the calls that showed it. Otherwise empty.
  std::string record;
};
std::ostream& operator<<(std::ostream& out, const Example& example);

/// The built-in corpus.
std::vector<Example> examples();

/// The cases and findings in a file, or in a folder at any depth. Throws if one is damaged.
/// Findings of the text reader concern no solver, and are left out.
std::vector<Example> examples(const std::filesystem::path& path);

namespace detail {

SolverInfo info_of(std::function<int(const Board&)> function);
SolverInfo info_of(Solver& solver);
inline SolverInfo info_of(SolverInfo info) { return info; }

using OnFailure = void (*)(const std::string& message);

/// What only the test's own source file can tell or do.
struct TestProgram {
  /// From then on, gives each failed assertion of this process to the function.
  void (*divert_failures)(OnFailure) = nullptr;
  /// Nothing if the compiler does not say.
  std::optional<bool> has_ubsan;
  bool has_assert = false;
  bool has_library_assertions = false;
};

struct Agreement {
  enum class Status { kAgrees, kDisagrees, kSkipped };

  Status status = Status::kAgrees;
  std::string message;
};

Agreement agreement(const SolverInfo& solver, const AgreeOptions& options, const TestProgram& test);
Agreement agreement(const SolverInfo& solver, const Example& example, const TestProgram& test);

}  // namespace detail
}  // namespace sharkcheck
