#pragma once

#include <string>
#include <utility>
#include <vector>

#include "harness/locate/views.h"
#include "sharkcheck/game/board.h"

namespace sharkcheck::follow {

/// A row and a column, which may be off the grid.
using Point = std::pair<int, int>;

Point point_of(Cell cell);
/// `distance` steps from `cell` in direction `number`, taken modulo 8.
Point point_ahead(Cell cell, int number, int distance = 1);

/// The eight steps along one axis, such as `dx`. Either axis is the same cycle, turned.
struct Table {
  Key name;
  int line;
  /// Entry `index` is the row step of direction `index + shift + 1`, or is meant to be.
  int shift;
  /// Of a row, if an entry holds both steps as `row * width + column`.
  int width = 0;

  struct Typo {
    int index;
    int value;
    int meant;
    int line;
  };
  std::vector<Typo> typos;
};

std::vector<Table> find_tables(const Trace& trace, const Listing& listing);

/// A function that takes the place of the tables, with a case for each direction.
struct StepFunction {
  Key name;
  int line;
};

std::vector<StepFunction> find_step_functions(const Trace& trace, const Listing& listing,
                                              const Views& views);

}  // namespace sharkcheck::follow
