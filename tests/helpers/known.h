#pragma once

#include <vector>

#include "sharkcheck/game/text.h"
#include "support/files.h"

namespace sharkcheck {

struct KnownBoard {
  Board board;
  int answer;
  int tree_size;
  int longest_route;
};

/// 100 boards whose answers come from a separate reference program that agrees with published
/// solutions. The first four are the judge's samples.
const std::vector<KnownBoard>& known_boards();
inline constexpr size_t kFullClearBoard = 4;
inline constexpr size_t kWideBoard = 5;
inline constexpr size_t kTranspositionBoard = 6;

fs::path source_root();
fs::path binary_root();

}  // namespace sharkcheck
