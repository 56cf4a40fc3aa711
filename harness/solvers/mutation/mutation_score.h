#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "solvers/mutants/catalogue.h"

namespace sharkcheck {

/// One run of a method, up to its first detection or the end of its budget.
struct MethodRun {
  bool found = false;
  uint64_t cases = 0;
  double seconds = 0;
};

struct Detection {
  std::vector<MethodRun> attempts;

  size_t found() const;
  /// The median attempt, in which one that found nothing counts as longest.
  MethodRun median() const;
};

/// In the order of the report's columns.
inline const std::vector<std::string> kMethods = {"corpus", "directed", "properties", "fuzzer",
                                                  "uniform"};

struct MutantScore {
  const Mutant* mutant;
  bool caught_by_samples = false;
  int corpus_catches = 0;
  std::optional<Board> witness;
  uint64_t uniform_boards = 0;
  uint64_t uniform_failures = 0;
  /// By method. One that could not run is left out.
  std::map<std::string, Detection> detection;

  bool killed() const { return corpus_catches > 0; }
};

struct MeasureOptions {
  std::vector<const Mutant*> mutants;
  uint64_t seed = 0;
  int jobs = 1;
  int seeds = 3;
  uint64_t uniform_boards = 300'000;
  double directed_seconds = 3;
  /// For each attempt by the properties or the fuzzer.
  double checker_seconds = 0.3;
  std::function<void(const std::string&)> log = [](const std::string& /*line*/) {};
};

/// The corpus, directed and uniform boards see only a mutant's answer, as `check` sees a program's.
/// The properties and the fuzzer see its states too, as `verify` and `fuzz` do. Only the corpus
/// method uses the corpus. All times and budgets are processor time.
std::vector<MutantScore> measure_mutants(const MeasureOptions& options);

/// The simplest board of the built-in corpus on which its answer is wrong.
std::optional<Board> find_witness(const SolverInfo& mutant);

}  // namespace sharkcheck
