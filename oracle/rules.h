#pragma once

#include "sharkcheck/oracle/rules.h"

namespace sharkcheck::rules {

inline constexpr Cell kFirstBite = Cell::at(0, 0);

/// Where a fish goes on its turn, and which way it then faces.
struct Move {
  Cell to;
  Direction direction = Direction::kNone;
};

/// The geometry of the grid, which the compiler works out from the rules in rules.cpp.
struct Tables {
  template <class Entry>
  using ByCellAndDirection = std::array<std::array<Entry, kDirections + 1>, kCells>;

  ByCellAndDirection<Route> lines{};
  std::array<ByCellAndDirection<Move>, kCells> moves{};  ///< By the shark's cell first.
};
extern const Tables kTables;

/// The cells from `cell` to the edge, nearest first and without `cell` itself.
inline const Route& line_ahead(Cell cell, Direction direction) {
  return kTables.lines[cell.index][number_of(direction)];
}

/// The move of a fish on `cell` that faces `direction`. Other fish make no difference to it.
inline Move move_of(Cell shark, Cell cell, Direction direction) {
  return kTables.moves[shark.index][cell.index][number_of(direction)];
}

}  // namespace sharkcheck::rules
