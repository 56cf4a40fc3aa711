#include "oracle/rules.h"

#include <bit>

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

constexpr std::optional<Cell> step_from(Cell cell, Direction direction) {
  const int row = cell.row() + step_of(direction).rows;
  const int column = cell.column() + step_of(direction).columns;
  if (row < 0 || row >= kSide || column < 0 || column >= kSide) return std::nullopt;
  return Cell::at(row, column);
}

constexpr Direction next_after(Direction direction) {
  return direction == Direction::kUpRight ? Direction::kUp : direction_of(number_of(direction) + 1);
}

/// Rule 2: a fish turns until it faces neither the edge nor the shark.
constexpr Move first_open_move(Cell shark, Cell cell, Direction direction) {
  for (int turns = 0; turns < kDirections; ++turns, direction = next_after(direction)) {
    const std::optional<Cell> target = step_from(cell, direction);
    if (target && *target != shark) return {*target, direction};
  }
  return {cell, direction};  // No open direction: it stays.
}

constexpr Tables tabulate() {
  Tables tables;
  for (const Cell cell : kAllCells) {
    for (int number = 1; number <= kDirections; ++number) {
      const Direction direction = direction_of(number);
      for (auto at = step_from(cell, direction); at; at = step_from(*at, direction)) {
        tables.lines[cell.index][number].push_back(*at);
      }
      for (const Cell shark : kAllCells) {
        tables.moves[shark.index][cell.index][number] = first_open_move(shark, cell, direction);
      }
    }
  }
  return tables;
}

}  // namespace

constinit const Tables kTables = tabulate();

std::optional<Cell> ahead(Cell cell, Direction direction) { return step_from(cell, direction); }

Direction turned(Direction direction) { return next_after(direction); }

Position bite(const Grid& grid, Cell cell) {
  Position position{grid, cell, grid[cell].direction};
  position.grid[cell] = Square{};
  return position;
}

Turn take_turn(Position& position, Cell cell) {
  Grid& grid = position.grid;
  const Square swimmer = grid[cell];
  const Move move = move_of(position.shark, cell, swimmer.direction);
  const Square other = grid[move.to];
  grid[cell] = other;
  grid[move.to] = {swimmer.fish, move.direction};
  return {cell, move.to, swimmer.direction, move.direction, other.fish};
}

std::optional<Cell> find_fish(const Grid& grid, int number) {
  for (const Cell cell : kAllCells) {
    if (grid[cell].fish == number) return cell;
  }
  return std::nullopt;
}

Position swim(Position position) {
  std::array<Cell, kFishCount + 1> cell_of;  // By number. Empty cells write to [0].
  unsigned living = 0;
  for (const Cell cell : kAllCells) {
    cell_of[position.grid[cell].fish] = cell;
    living |= 1U << position.grid[cell].fish;
  }
  for (unsigned waiting = living & ~1U; waiting != 0; waiting &= waiting - 1) {
    const Turn turn = take_turn(position, cell_of[std::countr_zero(waiting)]);
    cell_of[turn.traded_with] = turn.from;
  }
  return position;
}

Route choices(const Position& swum) {
  Route cells;
  for (const Cell cell : line_ahead(swum.shark, swum.shark_direction)) {
    if (swum.grid[cell].has_fish()) cells.push_back(cell);
  }
  return cells;
}

Position opening(const Case& start) {
  return is_board(start) ? bite(grid_of(start), kFirstBite) : std::get<Position>(start);
}

}  // namespace sharkcheck::rules
