#pragma once

#include <map>
#include <string>
#include <vector>

#include "support/files.h"

namespace sharkcheck {

/// A condition, and how often it came out each way. The copies of a template count as one.
struct BranchCounts {
  int line = 0;
  int column = 0;
  int end_line = 0;
  int end_column = 0;
  uint64_t when_true = 0;
  uint64_t when_false = 0;
};

struct FileCoverage {
  fs::path file;
  /// How often each line that holds code was run.
  std::map<int, uint64_t> lines;
  /// Those that were reached, in order. The compiler's constants never are.
  std::vector<BranchCounts> branches;
  /// This file's part of an lcov tracefile.
  std::string lcov;
};

/// The files and lines of what `llvm-cov export -format=lcov` wrote.
std::vector<FileCoverage> parse_lcov(const std::string& tracefile);

/// What a raw profile that `program` wrote says of each of its source files, through llvm-profdata
/// and llvm-cov. Throws InputError if those are not installed.
std::vector<FileCoverage> read_profile(const fs::path& program, const fs::path& profile);

}  // namespace sharkcheck
