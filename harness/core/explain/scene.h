#pragma once

#include <bitset>
#include <string>
#include <vector>

#include "sharkcheck/game/route.h"
#include "sharkcheck/game/snapshot.h"
#include "support/message.h"

namespace sharkcheck::explain {

/// The cells that a picture points at.
using Marks = std::bitset<kCells>;

/// Stands in a square for each shark after the first, in a broken position that has several.
inline constexpr uint8_t kExtraShark = 254;

/// One picture of the grid. The position may be a broken one: its shark can be kNowhere or on a
/// fish, and its numbers and directions can be anything.
struct Scene {
  Message title;
  Position position;
  Marks marks = {};
  /// If there are any, one for each cell, drawn in place of the position.
  std::vector<std::string> labels = {};
};

Marks marks_of(const Route& cells);

/// The case as it is given. A board has its shark kNowhere.
Position as_given(const Case& start);

/// What a solver's grid holds, with the directions from its list of fish.
Position position_of(const Snapshot& state);

Marks differing_cells(const Position& one, const Position& other);

/// A sentence for the shark and for each fish that is not as it should be, `first_fish` leading.
Messages differences(const Position& expected, const Position& actual, int first_fish);

inline constexpr std::string_view kNoBreakSpace = "\u00a0";

/// "down-right (6)", held together by kNoBreakSpace.
Message direction_text(Direction direction);

}  // namespace sharkcheck::explain
