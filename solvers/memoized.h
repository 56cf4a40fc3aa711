#pragma once

#include <cstdint>

#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {

/// A whole position in three words. Equal positions have equal keys, and no others do.
struct MemoKey {
  uint64_t cells = 0;     ///< Four bits a fish; zero for an eaten one.
  uint64_t headings = 0;  ///< Four bits a fish; zero for an eaten one.
  uint32_t shark = 0;     ///< Its cell and heading.

  bool operator==(const MemoKey&) const = default;
};

uint64_t hash_memo_key(const MemoKey& key);

struct MemoOptions {
  /// At least 1. A new entry evicts the one in its slot.
  size_t slots = 4096;
  uint64_t (*hash)(const MemoKey&) = hash_memo_key;
  /// Keep the table from one case to the next.
  bool warm = false;
};

std::unique_ptr<Solver> make_memoized(const MemoOptions& options);

}  // namespace sharkcheck
