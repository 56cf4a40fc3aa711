#include "oracle/rules.h"

namespace sharkcheck::rules {
namespace {

struct Step {
  int rows;
  int columns;
};

constexpr Step step_of(Direction direction) {
  switch (direction) {  // clang-format off
    case Direction::kUp:        return {-1,  0};
    case Direction::kUpLeft:    return {-1, -1};
    case Direction::kLeft:      return { 0, -1};
    case Direction::kDownLeft:  return {+1, -1};
    case Direction::kDown:      return {+1,  0};
    case Direction::kDownRight: return {+1, +1};
    case Direction::kRight:     return { 0, +1};
    case Direction::kUpRight:   return {-1, +1};
    case Direction::kNone:      break;
  }  // clang-format on
  return {kSide, kSide};
}

}  // namespace

std::optional<Cell> ahead(Cell cell, Direction direction) {
  const int row = cell.row() + step_of(direction).rows;
  const int column = cell.column() + step_of(direction).columns;
  if (row < 0 || row >= kSide || column < 0 || column >= kSide) return std::nullopt;
  return Cell::at(row, column);
}

Direction turned(Direction direction) {
  return direction == Direction::kUpRight ? Direction::kUp : direction_of(number_of(direction) + 1);
}

Position bite(const Grid& grid, Cell cell) {
  Position position{grid, cell, grid[cell].direction};
  position.grid[cell] = Square{};
  return position;
}

Turn take_turn(Position& position, Cell cell) {
  Grid& grid = position.grid;
  const Direction first_direction = grid[cell].direction;
  Direction direction = first_direction;
  do {
    const std::optional<Cell> target = ahead(cell, direction);
    if (target && *target != position.shark) {
      grid[cell].direction = direction;
      std::swap(grid[cell], grid[*target]);
      return {cell, *target, first_direction, direction, grid[cell].fish};
    }
    direction = turned(direction);
  } while (direction != first_direction);
  return {cell, cell, first_direction, first_direction};  // No open direction: it stays.
}

std::optional<Cell> find_fish(const Grid& grid, int number) {
  for (const Cell cell : kAllCells) {
    if (grid[cell].fish == number) return cell;
  }
  return std::nullopt;
}

Position swim(Position position) {
  std::array<bool, kFishCount + 1> living{};
  for (const Square& square : position.grid.squares) living[square.fish] = true;
  for (int number = 1; number <= kFishCount; ++number) {
    if (living[number]) take_turn(position, find_fish(position.grid, number).value());
  }
  return position;
}

Route choices(const Position& swum) {
  Route cells;
  const Direction direction = swum.shark_direction;
  for (auto cell = ahead(swum.shark, direction); cell; cell = ahead(*cell, direction)) {
    if (swum.grid[*cell].has_fish()) cells.push_back(*cell);
  }
  return cells;
}

Position opening(const Case& start) {
  return is_board(start) ? bite(grid_of(start), kFirstBite) : std::get<Position>(start);
}

}  // namespace sharkcheck::rules
