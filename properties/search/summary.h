#pragma once

#include <cstdint>
#include <span>

#include "sharkcheck/game/board.h"

namespace sharkcheck {

/// A summary is the cheap measures of a case. They steer the search, and never decide a verdict.
struct Summary {
  uint8_t score = 0;
  uint8_t longest_route = 0;  ///< Counted as in Solution::route.
  uint16_t tree_size = 0;

  bool operator==(const Summary&) const = default;
};

struct SummarizedBoard {
  Board board;
  Summary summary;
};

/// Plays many boards at once, from the oracle's tables and with no solver's code. The spans are
/// equally long. It is fastest from a few hundred boards up, and safe to call from any thread.
void summarize(std::span<const Board> boards, std::span<Summary> summaries);

/// The same for boards and positions mixed.
void summarize(std::span<const Case> starts, std::span<Summary> summaries);

}  // namespace sharkcheck
