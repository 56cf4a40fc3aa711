#pragma once

// A process that ends with _exit() writes no coverage unless it asks to. In a build without LLVM's
// or gcov's counters these do nothing.

namespace sharkcheck {

/// For a forked process, so that what its parent ran is not counted twice.
void reset_coverage_counters();
void write_coverage_profile();

}  // namespace sharkcheck
