#pragma once

#include <array>
#include <optional>
#include <set>
#include <vector>

#include "harness/programs/locate/tracers/trace.h"
#include "sharkcheck/game/board.h"

namespace sharkcheck::locating {

/// What an entry tells of a fish.
enum class Aspect { kNumber, kCell, kRow, kColumn, kDirection, kAlive };

/// Sixteen entries, by cell or by fish, in the terms of the rules. Alive is 1.
using Entries = std::array<int8_t, kCells>;
inline constexpr int8_t kUnknown = -1;

/// A way to read one aspect of all the fish out of an object, such as "[row + 1][column + 1].dir,
/// counted from 0".
struct Layout {
  bool by_cell = true;
  /// For each entry, the keys that lead from the object to its item.
  std::array<std::vector<Key>, kCells> items;
  /// For a list of fish in any order: the field that holds an item's number. `items` is unused.
  std::optional<Key> number_field;
  /// The keys that lead from an item to the value.
  std::vector<Key> field;

  Aspect aspect = Aspect::kNumber;
  /// An entry is sign * (value / divisor % modulus) + offset. A modulus of 0 is none.
  int divisor = 1;
  int modulus = 0;
  int sign = 1;
  int offset = 0;

  /// The variables and fields that were seen to hold such an object.
  std::set<Key> names;

  /// The writes that lead from `object` to an entry's value, as far as they go.
  std::vector<const Trace::Write*> path(const Trace& trace, int object, int entry, Time time) const;
  Value value(const Trace& trace, int object, int entry, Time time) const;
  int8_t decode(Value value) const;
  Entries read(const Trace& trace, int object, Time time) const;

  /// The entry that speaks of the fish on `cell`, and what it should say.
  int entry_of(const Grid& grid, Cell cell) const {
    return by_cell ? cell.index : grid[cell].fish - 1;
  }
  int expected(const Grid& grid, Cell cell) const;
  /// Only living fish count, as programs mark the shark and the empty cells in many ways.
  bool shows(const Entries& entries, const Grid& grid) const;
  int fish_shown(const Entries& entries, const Grid& grid) const;

  bool tells_place() const { return aspect != Aspect::kDirection && aspect != Aspect::kAlive; }
};

/// A board on which no layout reads like another, and the game ends at the first bite.
const Board& calibration_board();

/// The layouts under which some object of a run on calibration_board() reads as that board.
std::vector<Layout> find_layouts(const Trace& trace);

/// Those of `objects` that are no scopes, and the objects that they lie in at `time`.
std::vector<int> with_holders(const Trace& trace, const std::vector<int>& objects, Time time);

/// The objects, other than scopes, that a step changes, with those that hold them.
std::vector<int> changed_objects(const Trace& trace, Time time);

/// The variable or field that first holds `object`, or else what it lies in.
Key name_of(const Trace& trace, int object);

}  // namespace sharkcheck::locating
