#include "own_solver.h"

#include <algorithm>
#include <optional>

namespace {

using sharkcheck::Cell;
using sharkcheck::Direction;
using sharkcheck::Grid;

std::optional<Cell> ahead(Cell cell, Direction direction) {
  constexpr int kRowStep[] = {-1, -1, 0, 1, 1, 1, 0, -1};
  constexpr int kColumnStep[] = {0, -1, -1, -1, 0, 1, 1, 1};
  const int row = cell.row() + kRowStep[number_of(direction) - 1];
  const int column = cell.column() + kColumnStep[number_of(direction) - 1];
  if (row < 0 || row > 3 || column < 0 || column > 3) return std::nullopt;
  return Cell::at(row, column);
}

void take_turn(Grid& grid, Cell from, Cell shark) {
  Direction& direction = grid[from].direction;
  for (int tried = 0; tried < sharkcheck::kDirections; ++tried) {
    if (const auto to = ahead(from, direction); to && *to != shark) {
      std::swap(grid[from], grid[*to]);
      return;
    }
    direction = sharkcheck::direction_of(number_of(direction) % sharkcheck::kDirections + 1);
  }
}

void swim(Grid& grid, Cell shark) {
  for (int fish = 1; fish <= sharkcheck::kFishCount; ++fish) {
    for (const Cell cell : sharkcheck::kAllCells) {
      if (grid[cell].fish != fish) continue;
      take_turn(grid, cell, shark);
      break;
    }
  }
}

int best_after_biting(Grid grid, Cell shark) {
  const sharkcheck::Square eaten = grid[shark];
  grid[shark] = {};
  swim(grid, shark);
  int best = 0;
  for (auto to = ahead(shark, eaten.direction); to; to = ahead(*to, eaten.direction)) {
    if (grid[*to].has_fish()) best = std::max(best, best_after_biting(grid, *to));
  }
  return eaten.fish + best;
}

}  // namespace

int mine(const sharkcheck::Board& board) { return best_after_biting(board.grid, Cell::at(0, 0)); }
