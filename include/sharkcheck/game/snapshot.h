#pragma once

#include <cstring>
#include <type_traits>

#include "sharkcheck/game/board.h"

namespace sharkcheck {

inline constexpr Cell kNowhere{0xff};

struct FishRecord {
  Cell cell = kNowhere;                    ///< kNowhere once it is eaten.
  Direction direction = Direction::kNone;  ///< kNone once it is eaten.

  constexpr bool alive() const { return cell != kNowhere; }
};

/// A solver's state as the solver believes it to be. It is kept both by cell and by fish so that,
/// unlike a Position, it can show a broken state: a fish on two cells, or two fish on one.
struct Snapshot {
  std::array<uint8_t, kCells> occupant{};       ///< The fish on each cell, or 0.
  std::array<FishRecord, kFishCount + 1> fish;  ///< By number; [0] is unused.
  Cell shark;
  Direction shark_direction = Direction::kNone;
  int16_t score = 0;  ///< Eaten since the start of the case.

  static constexpr Snapshot of(const Position& position, int score) {
    Snapshot state;
    for (const Cell cell : kAllCells) {
      const Square square = position.grid[cell];
      state.occupant[cell.index] = square.fish;
      if (square.has_fish()) state.fish[square.fish] = {cell, square.direction};
    }
    state.shark = position.shark;
    state.shark_direction = position.shark_direction;
    state.score = static_cast<int16_t>(score);
    return state;
  }

  bool operator==(const Snapshot& other) const {
    static_assert(std::has_unique_object_representations_v<Snapshot>);
    return std::memcmp(this, &other, sizeof *this) == 0;
  }
};

}  // namespace sharkcheck
