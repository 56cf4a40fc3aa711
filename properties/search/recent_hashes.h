#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "sharkcheck/game/board.h"
#include "sharkcheck/game/route.h"
#include "support/random.h"

namespace sharkcheck {

inline uint64_t hash_of(const Board& board) {
  uint64_t hash = 0;
  for (const uint64_t row : std::bit_cast<std::array<uint64_t, kSide>>(board)) {
    hash = scramble(hash + row);
  }
  return hash;
}

/// Different for all routes that start on the first bite's cell.
inline uint64_t hash_of(const Route& route) {
  uint64_t packed = 1;
  for (int step = 1; step < route.size(); ++step) packed = packed * kCells + route[step].index;
  return scramble(packed);
}

/// A set of well-mixed hashes that holds at least the last `window` added, and forgets
/// older ones to keep its memory bounded. It starts small.
class RecentHashes {
 public:
  explicit RecentHashes(size_t window) : window_(window) {}

  /// Says whether `hash` is new.
  bool add(uint64_t hash) {
    hash += hash == 0 ? 1 : 0;
    if (slot(young_, hash) != 0 || slot(old_, hash) != 0) return false;
    if (count_ == window_) {
      std::swap(old_, young_);
      young_.assign(old_.size(), 0);
      count_ = 0;
    } else if (count_ * 2 >= young_.size()) {
      for (const uint64_t kept : std::exchange(young_, Table(young_.size() * 2))) {
        if (kept != 0) slot(young_, kept) = kept;
      }
    }
    slot(young_, hash) = hash;
    ++count_;
    return true;
  }

 private:
  /// Open addressing, at most half full. 0 marks a free slot.
  using Table = std::vector<uint64_t>;

  static uint64_t& slot(Table& table, uint64_t hash) {
    size_t at = hash & (table.size() - 1);
    while (table[at] != 0 && table[at] != hash) at = (at + 1) & (table.size() - 1);
    return table[at];
  }

  size_t window_;
  size_t count_ = 0;
  Table young_ = Table(2);
  Table old_ = Table(2);
};

}  // namespace sharkcheck
