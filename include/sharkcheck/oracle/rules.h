#pragma once

#include <optional>
#include <string>

#include "sharkcheck/game/board.h"
#include "sharkcheck/game/route.h"

namespace sharkcheck {

/// The right score. That of a position counts only the bites still to come.
int answer(const Case& start);

/// The rules of play, written to be read against docs/rules.md.
namespace rules {

/// The next cell in `direction`, or nothing if that is off the grid.
std::optional<Cell> ahead(Cell cell, Direction direction);

/// Turned 45 degrees counter-clockwise.
Direction turned(Direction direction);

/// Rule 1. The shark enters `cell`, which holds a fish, eats it and takes on its direction.
Position bite(const Grid& grid, Cell cell);

/// What one fish did on its turn.
struct Turn {
  Cell from;
  Cell to;
  Direction first_direction;
  Direction direction;
  int traded_with = 0;  ///< The fish that was on `to`, if any.
};

/// Rule 2, for the fish on `cell`.
Turn take_turn(Position& position, Cell cell);

/// The cell of a living fish.
std::optional<Cell> find_fish(const Grid& grid, int number);

/// Rule 2. Each living fish takes one turn, lowest number first.
Position swim(Position position);

/// Rule 3. The cells that the shark may bite once the fish have swum, nearest first.
Route choices(const Position& swum);

/// The position that play starts from: after a board's first bite, or the position itself.
Position opening(const Case& start);

}  // namespace rules

/// What must hold wherever the fish and the shark go. Each says what is broken, or returns "".
namespace invariants {

/// Numbers, directions and the shark's cell are in range, no fish is there twice, and none shares
/// the shark's cell.
std::string check_position(const Position& position);

/// Both are sound, the same fish live, and the shark has neither moved nor turned.
std::string check_swim(const Position& before, const Position& after);

/// Both are sound, only the fish under the shark is gone, and the shark has its direction.
std::string check_bite(const Position& before, const Position& after);

}  // namespace invariants
}  // namespace sharkcheck
