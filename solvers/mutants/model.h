#pragma once

#include "sharkcheck/game/route.h"
#include "sharkcheck/solvers/solver.h"
#include "solvers/mutants/fault.h"

// The game as most published solutions keep it: a grid of numbers beside a table of fish. With no
// fault it follows the rules. With one, it stays within its arrays however broken its state is.

namespace sharkcheck::model {

struct Fish {
  uint8_t cell = 0;
  uint8_t direction = 0;
  bool alive = false;
};

struct Sea {
  std::array<uint8_t, kCells> grid{};
  std::array<Fish, kFishCount + 1> fish;
  uint16_t shark_marks = 0;  ///< Cells that are still marked as the shark's, a bit each.
};

struct Shark {
  static constexpr int kOutside = -1;

  int cell = kOutside;
  int direction = 0;
  int score = 0;
};

inline constexpr int kOffGrid = -1;

class Play {
 public:
  /// `observer` may be null.
  Play(Fault fault, const Case& start, Observer* observer);

  const Sea& first_sea() const { return first_sea_; }
  /// Outside the grid, if the case is a board.
  const Shark& first_shark() const { return first_shark_; }

  /// The cell `distance` steps from `cell`, or kOffGrid.
  int ahead(int cell, int direction, int distance) const;
  bool holds_prey(const Sea& sea, int cell) const;

  void bite(Sea& sea, Shark& shark, int cell) const;
  void swim(Sea& sea, const Shark& shark) const;

  /// Tells the observer, if there is one.
  void show(Moment moment, const Sea& sea, const Shark& shark, int fish = 0) const;
  Snapshot snapshot(const Sea& sea, const Shark& shark) const;

  Route route;

 private:
  bool open_to_fish(const Sea& sea, const Shark& shark, int cell, int tries) const;
  int turned(int direction, int tries) const;
  /// The fish that it traded places with, or 0.
  int take_turn(Sea& sea, const Shark& shark, int number) const;

  Fault fault_;
  Observer* observer_;
  Sea first_sea_;
  Shark first_shark_;
};

/// Backtracks over one shared state and keeps the best score in a global.
std::unique_ptr<Solver> make_backtracker(Fault fault);

/// Copies its state, returns values upwards, and remembers positions.
std::unique_ptr<Solver> make_table_search(Fault fault);

}  // namespace sharkcheck::model
