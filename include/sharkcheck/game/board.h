#pragma once

#include <array>
#include <cstdint>
#include <variant>

namespace sharkcheck {

inline constexpr int kSide = 4;
inline constexpr int kCells = 16;
inline constexpr int kFishCount = 16;
inline constexpr int kDirections = 8;
/// 1 + 2 + ... + 16: the score of a full clear.
inline constexpr int kFullScore = 136;

/// Rows count downwards and columns to the right, both from 0.
struct Cell {
  uint8_t index = 0;  ///< row * 4 + column

  static constexpr Cell of(int index) { return {static_cast<uint8_t>(index)}; }
  static constexpr Cell at(int row, int column) { return of(row * kSide + column); }
  constexpr int row() const { return index / kSide; }
  constexpr int column() const { return index % kSide; }
  constexpr auto operator<=>(const Cell&) const = default;
};

/// All cells, in reading order.
inline constexpr std::array<Cell, kCells> kAllCells = [] {
  std::array<Cell, kCells> cells;
  for (int index = 0; index < kCells; ++index) cells[index] = Cell::of(index);
  return cells;
}();

/// Numbered as in the puzzle's input.
enum class Direction : uint8_t {
  kNone,
  kUp,
  kUpLeft,
  kLeft,
  kDownLeft,
  kDown,
  kDownRight,
  kRight,
  kUpRight,
};

constexpr int number_of(Direction direction) { return static_cast<int>(direction); }
constexpr Direction direction_of(int number) { return static_cast<Direction>(number); }

/// What a cell holds. A cell with no fish is all zero.
struct Square {
  uint8_t fish = 0;
  Direction direction = Direction::kNone;

  static constexpr Square of(int fish, int direction) {
    return {static_cast<uint8_t>(fish), direction_of(direction)};
  }
  constexpr bool has_fish() const { return fish != 0; }
  constexpr bool operator==(const Square&) const = default;
};

struct Grid {
  std::array<Square, kCells> squares;

  constexpr Square& operator[](Cell cell) { return squares[cell.index]; }
  constexpr const Square& operator[](Cell cell) const { return squares[cell.index]; }
  constexpr bool operator==(const Grid&) const = default;

  constexpr int fish_count() const {
    int count = 0;
    for (const Square& square : squares) count += square.has_fish() ? 1 : 0;
    return count;
  }
  /// The numbers of the living fish, added up.
  constexpr int fish_total() const {
    int total = 0;
    for (const Square& square : squares) total += square.fish;
    return total;
  }
};

/// A legal input: sixteen different fish and no shark.
struct Board {
  Grid grid;

  constexpr bool operator==(const Board&) const = default;
};

/// The game just after a bite, before the fish swim. The shark's cell holds no fish.
struct Position {
  Grid grid;
  Cell shark;
  Direction shark_direction = Direction::kUp;

  constexpr bool operator==(const Position&) const = default;
};

/// Anything that can be solved. A board's score and route include the first bite; a position's
/// are those of the bites still to come. The tree size of either counts its first position as 1.
using Case = std::variant<Board, Position>;

constexpr bool is_board(const Case& start) { return std::holds_alternative<Board>(start); }

constexpr const Grid& grid_of(const Case& start) {
  return is_board(start) ? std::get<Board>(start).grid : std::get<Position>(start).grid;
}
constexpr Grid& grid_of(Case& start) {
  return is_board(start) ? std::get<Board>(start).grid : std::get<Position>(start).grid;
}

}  // namespace sharkcheck
