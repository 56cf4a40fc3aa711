#include "properties/search/simplicity.h"

#include "oracle/game_tree.h"

namespace sharkcheck {

Complexity complexity_of(const Case& start, const Summary& summary) {
  Complexity complexity{summary.tree_size, summary.longest_route};
  for (const Cell cell : kAllCells) {
    const Square square = grid_of(start)[cell];
    complexity.spelling[cell.index] = square.has_fish() ? square.fish : kFishCount + 1;
    complexity.spelling[kCells + cell.index] = number_of(square.direction);
    if (!square.has_fish()) continue;
    complexity.oddities += square.fish == ++complexity.fish ? 0 : 1;
    complexity.oddities += square.direction == Direction::kUp ? 0 : 1;
  }
  if (const auto* position = std::get_if<Position>(&start)) {
    complexity.spelling[2 * kCells] = position->shark.index;
    complexity.spelling[2 * kCells + 1] = number_of(position->shark_direction);
  }
  return complexity;
}

Complexity complexity_of(const Case& start) {
  const GameTree tree(start);
  return complexity_of(
      start, {0, static_cast<uint8_t>(tree.longest_route()), static_cast<uint16_t>(tree.size())});
}

std::vector<Case> plainer_cases(const Case& start) {
  std::vector<Case> cases;
  const auto copy = [&]() -> Grid& { return grid_of(cases.emplace_back(start)); };
  const auto* position = std::get_if<Position>(&start);
  int rank = 0;
  for (const Cell cell : kAllCells) {
    const Square square = grid_of(start)[cell];
    if (!square.has_fish()) continue;
    if (position != nullptr) copy()[cell] = {};
    if (square.fish > ++rank) {
      Grid& grid = copy();
      for (Square& other : grid.squares) {
        if (other.fish == rank) other.fish = square.fish;
      }
      grid[cell].fish = rank;
      // The same number may stand on an earlier cell, and moving a larger one there is no plainer.
      const auto is_raised = [&](Cell earlier) { return grid_of(start)[earlier].fish == rank; };
      if (std::any_of(kAllCells.begin(), kAllCells.begin() + cell.index, is_raised)) {
        cases.pop_back();
      }
    }
    for (int lower = 1; lower < number_of(square.direction); ++lower) {
      copy()[cell].direction = direction_of(lower);
    }
    for (int earlier = 0; position != nullptr && earlier < cell.index; ++earlier) {
      if (position->grid.squares[earlier].has_fish() || earlier == position->shark.index) continue;
      Grid& grid = copy();
      std::swap(grid[cell], grid.squares[earlier]);
    }
  }
  return cases;
}

}  // namespace sharkcheck
