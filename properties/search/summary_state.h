#pragma once

// The data that summarize() works on: the part of it that is the same for every instruction set.

#include <array>
#include <vector>

#include "oracle/rules.h"

namespace sharkcheck::summary {

/// A fish or the shark: the cell in bits 0 to 3, and the heading (its direction less 1) above.
using Pose = uint8_t;
inline constexpr Pose kEaten = 0x80;

constexpr Pose pose_of(Cell cell, Direction direction) {
  return static_cast<Pose>(cell.index + 16 * (number_of(direction) - 1));
}

/// The poses of fish 1 to 16. The fish just bitten may still be there, on the shark's cell.
using School = std::array<Pose, kFishCount>;

/// The rest of a position.
struct Bite {
  Pose shark;
  uint8_t score;
  uint8_t depth;
  uint8_t owner;  ///< Which case it belongs to.
};
inline constexpr size_t kMostOwners = 256;

/// The positions that have yet to swim, after equally many rounds.
struct Level {
  void clear_for(size_t most) {
    constexpr size_t kWidestVector = 64;
    size = 0;
    schools.resize(std::max(schools.size(), most + kWidestVector));
    bites.resize(schools.size());
  }

  std::vector<School> schools;
  std::vector<Bite> bites;
  size_t size = 0;
};

inline Bite first_bite(const Board& board, uint8_t owner) {
  const Square prey = board.grid[rules::kFirstBite];
  return {pose_of(rules::kFirstBite, prey.direction), prey.fish, 1, owner};
}

inline Bite first_bite(const Case& start, uint8_t owner) {
  const auto* position = std::get_if<Position>(&start);
  if (position == nullptr) return first_bite(std::get<Board>(start), owner);
  return {pose_of(position->shark, position->shark_direction), 0, 0, owner};
}

inline void fill_school(const Board& board, School& school) {
  for (const Cell cell : kAllCells) {
    school[board.grid[cell].fish - size_t{1}] = pose_of(cell, board.grid[cell].direction);
  }
}

inline void fill_school(const Case& start, School& school) {
  school.fill(kEaten);
  for (const Cell cell : kAllCells) {
    const Square square = grid_of(start)[cell];
    if (square.has_fish()) school[square.fish - 1] = pose_of(cell, square.direction);
  }
}

using Table = std::array<uint8_t, 16>;
/// Added to the difference of two neighbouring cells, it gives an index into a Table.
inline constexpr uint8_t kNoOffset = 7;

/// The oracle's geometry, in tables that one vector instruction can look up. A set of headings has
/// bit h for heading h.
struct alignas(16) Geometry {
  Table open{};               ///< By cell: the set of headings that stay on the grid.
  Table offset{};             ///< By heading: what a step adds to a cell, modulo 256.
  Table heading_of_offset{};  ///< The other way round, as a set.
  Table bit_of_heading{};
  std::array<Table, 2> heading_of_bit{};  ///< By the set's low half, and by its high half.
};

inline const Geometry& geometry() {
  static const Geometry made = [] {
    Geometry grid;
    for (uint8_t heading = 0; heading < kDirections; ++heading) {
      const uint8_t bit = grid.bit_of_heading[heading] = 1U << heading;
      grid.heading_of_bit[heading / 4][1U << heading % 4] = heading;
      for (const Cell cell : kAllCells) {
        const std::optional<Cell> target = rules::ahead(cell, direction_of(heading + 1));
        if (!target) continue;
        grid.open[cell.index] |= bit;
        grid.offset[heading] = target->index - cell.index;
        grid.heading_of_offset[kNoOffset + target->index - cell.index] = bit;
      }
    }
    return grid;
  }();
  return made;
}

}  // namespace sharkcheck::summary
