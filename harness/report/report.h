#pragma once

#include <deque>
#include <string>
#include <vector>

#include "harness/store/finding.h"
#include "harness/store/out_folder.h"
#include "properties/search/situations.h"

namespace sharkcheck {

enum ExitStatus {
  kExitPass = 0,
  kExitFinding = 1,
  kExitBadInput = 2,
  kExitHarnessFailed = 3,
  kExitInterrupted = 130,
};

/// One job's share of the work.
struct Shard {
  int index = 1;  ///< From 1.
  int count = 1;

  bool owns(uint64_t number) const { return number % count == static_cast<uint64_t>(index - 1); }
  /// By content, so that the shares do not move when a corpus grows.
  bool owns(const Case& start) const;
};

/// What became of one subject.
struct Result {
  std::string subject;
  uint64_t boards = 0;
  double seconds = 0;    ///< Searching only: building and shrinking are left out.
  bool complete = true;  ///< False if it was cut short before it had all that it was due.
  std::vector<std::string> warnings;
  std::vector<std::string> notes;
  std::optional<std::string> build_error;
  /// For a program: how it was run, the situations that it met, and its own processor time if
  /// known.
  std::string mode;
  SituationSet situations;
  double program_seconds = 0;
  std::vector<Finding> findings;
  std::vector<fs::path> fixed;  ///< Earlier findings that now pass.

  Verdict verdict() const;
  Finding* finding_of_kind(std::string_view kind);
};

/// One stage of a run, such as a property or a fuzz target.
struct CheckSummary {
  std::string name;
  uint64_t cases = 0;
  std::string covered;
};

struct Report {
  std::string command;
  uint64_t seed = 0;
  Shard shard;
  double seconds = 0;
  bool interrupted = false;
  std::vector<std::string> warnings;
  std::vector<std::string> errors;  ///< Failures of the harness, such as a full disk.
  std::vector<CheckSummary> checks;
  SituationSet covered;
  std::vector<std::pair<double, size_t>> timeline;  ///< Seconds, and situations covered by then.
  std::deque<Result> results;
  std::optional<Totals> totals;

  size_t finding_count() const;
  /// Never kExitPass unless every subject was checked.
  ExitStatus exit_status() const;
};

}  // namespace sharkcheck
