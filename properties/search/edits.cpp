#include "properties/search/edits.h"

#include <algorithm>
#include <utility>

#include "oracle/rules.h"

namespace sharkcheck {
namespace {

Cell random_cell(Random& random) { return Cell::of(random.below(kCells)); }
Direction random_direction(Random& random) { return direction_of(1 + random.below(kDirections)); }

/// A number that no fish of `grid` has. There must be one.
uint8_t unused_number(const Grid& grid, Random& random) {
  std::array<bool, kFishCount + 1> used{};
  for (const Square& square : grid.squares) used[square.fish] = true;
  int number = 1 + random.below(kFishCount);
  while (used[number]) number = number % kFishCount + 1;
  return number;
}

/// Every other cell is full after the first bite, so the shark only has to face into the grid.
Direction random_live_direction(Random& random) {
  return direction_of(number_of(Direction::kDown) + random.below(3));
}

Cell other_cell(Cell cell, Random& random) {
  return Cell::of((cell.index + 1 + random.below(kCells - 1)) % kCells);
}

void mutate_fish(Square& first, Square& second, Random& random) {
  switch (random.below(4)) {
    case 0:
      std::swap(first, second);
      break;
    case 1:
      std::swap(first.fish, second.fish);
      break;
    default:
      const int turns = 1 + random.below(kDirections - 1);
      first.direction = direction_of((number_of(first.direction) - 1 + turns) % kDirections + 1);
  }
}

/// Gives fish `from` the number `to`. The other fish keep their order.
void renumber(Grid& grid, uint8_t from, uint8_t to) {
  for (Square& square : grid.squares) {
    const uint8_t closed_up = square.fish - (square.fish > from ? 1 : 0);
    square.fish = square.fish == from ? to : closed_up + (closed_up >= to ? 1 : 0);
  }
}

void mutate_mid_game(Position& position, Random& random) {
  const Cell cell = random_cell(random);
  Square& square = position.grid[cell];
  if (cell == position.shark || random.one_in(3)) {
    position.shark_direction = random_direction(random);
  } else if (random.one_in(3)) {
    std::swap(square, position.grid[position.shark]);
    position.shark = cell;
  } else if (square.has_fish()) {
    square = {};
  } else {
    square = {unused_number(position.grid, random), random_direction(random)};
  }
}

}  // namespace

Board random_board(Random& random) {
  Board board;
  uint64_t directions = random.next();
  for (const Cell cell : kAllCells) {
    board.grid[cell] = Square::of(cell.index + 1, 1 + static_cast<int>(directions % kDirections));
    directions /= kDirections;
  }
  random.shuffle(board.grid.squares);
  return board;
}

Board random_live_board(Random& random) {
  Board board = random_board(random);
  board.grid.squares[0].direction = random_live_direction(random);
  return board;
}

void redraw(Board& board, Random& random) {
  auto& squares = board.grid.squares;
  uint64_t bits = random.next();
  const auto take = [&bits](int count) { return std::exchange(bits, bits / count) % count; };
  for (Square& square : squares) square.direction = direction_of(1 + take(kDirections));
  squares[0].direction = random_live_direction(random);
  for (int trade = 0; trade < 2; ++trade) {
    const size_t first = take(kCells);
    std::swap(squares[first].fish, squares[take(kCells)].fish);
  }
}

Board equivalent_board(Board board, Random& random) {
  Position position = rules::opening(board);
  for (int fish = 1; fish <= kFishCount; ++fish) {
    const std::optional<Cell> cell = rules::find_fish(position.grid, fish);
    if (!cell) continue;
    const Direction last = rules::take_turn(position, *cell).direction;
    Direction first = random_direction(random);
    while (rules::move_of(position.shark, *cell, first).direction != last) {
      first = random_direction(random);
    }
    board.grid[rules::find_fish(board.grid, fish).value()].direction = first;
  }
  return board;
}

Position random_position(Random& random, int fish) {
  const Board board = random_board(random);
  auto cells = kAllCells;
  random.shuffle(cells);
  Position position{{}, cells.back(), random_direction(random)};
  for (int kept = 0; kept < fish; ++kept) position.grid[cells[kept]] = board.grid[cells[kept]];
  return position;
}

void mutate(Case& start, Random& random) {
  Grid& grid = grid_of(start);
  const Cell first = random_cell(random);
  const Cell second = other_cell(first, random);
  if (auto* position = std::get_if<Position>(&start)) {
    if (!grid[first].has_fish() || !grid[second].has_fish() || random.one_in(4)) {
      mutate_mid_game(*position, random);
      return;
    }
  }
  mutate_fish(grid[first], grid[second], random);
}

void nudge(Board& board, Random& random) {
  const Cell cell = random_cell(random);
  Square& first = board.grid[cell];
  Square& second = board.grid[other_cell(cell, random)];
  if (random.one_in(4)) {
    renumber(board.grid, first.fish, second.fish);
  } else {
    mutate_fish(first, second, random);
  }
}

Case cross_over(const Case& first, const Case& second, Random& random) {
  Case child = first;
  Grid& grid = grid_of(child);
  const int from = random.below(kCells);
  const int to = from + 1 + random.below(kCells - from);
  for (int index = from; index < to; ++index) {
    const Square donor = grid_of(second).squares[index];
    Square& square = grid.squares[index];
    if (!donor.has_fish() || !square.has_fish()) continue;
    for (Square& other : grid.squares) {
      if (other.fish == donor.fish) other.fish = square.fish;
    }
    square = donor;
  }
  return child;
}

}  // namespace sharkcheck
