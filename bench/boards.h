#pragma once

#include <numeric>
#include <vector>

#include "sharkcheck/game/board.h"
#include "support/random.h"

namespace sharkcheck {

enum class Sample {
  kUniform,  ///< Every board is as likely as any other.
  kLive,     ///< The same among those that get past the first bite.
};

inline std::vector<Board> sample_boards(Sample sample, size_t count, uint64_t seed) {
  Random random(seed);
  std::array<int, kFishCount> numbers;
  std::iota(numbers.begin(), numbers.end(), 1);
  std::vector<Board> boards(count);
  for (Board& board : boards) {
    random.shuffle(numbers);
    for (const Cell cell : kAllCells) {
      board.grid[cell] = Square::of(numbers[cell.index], 1 + random.below(kDirections));
    }
    if (sample == Sample::kLive) {
      board.grid[Cell::at(0, 0)].direction =
          direction_of(number_of(Direction::kDown) + random.below(3));
    }
  }
  return boards;
}

}  // namespace sharkcheck
