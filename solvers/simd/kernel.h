#pragma once

// The vector solver gives each byte lane a position and each fish a vector. The positions of many
// cases wait on one stack, so that the lanes stay full however uneven the trees are.

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "sharkcheck/game/board.h"

namespace sharkcheck::simd {

inline constexpr int kMostLanes = 32;
inline constexpr int kMostChoices = kSide - 1;

/// What the kernel adds up for each case.
struct Summary {
  uint8_t score = 0;
  uint8_t longest_route = 0;  ///< Counted as in Solution::route.
  uint16_t tree_size = 0;
};

/// A fish or the shark: the cell in bits 0 to 3, and the direction, from 0, in bits 4 to 6.
using Pose = uint8_t;
/// Set in the pose of an eaten fish, whose other bits mean nothing.
inline constexpr Pose kEaten = 0x80;

constexpr Pose pose_of(Cell cell, Direction direction) {
  return static_cast<Pose>(cell.index + 16 * (number_of(direction) - 1));
}
constexpr Cell cell_in(Pose pose) { return Cell::of(pose & 15); }
constexpr Direction direction_in(Pose pose) { return direction_of((pose >> 4 & 7) + 1); }

/// The poses of fish 1 to 16. All bites after one swim start from the same school, so the fish
/// just bitten is still in it, on the shark's cell, until the kernel loads it.
struct alignas(16) School {
  std::array<Pose, kFishCount> poses;
};

/// The rest of a position, in four bytes that the kernel handles as four vectors.
struct Bite {
  static constexpr int kDepthBits = 5;
  static constexpr size_t kMostOwners = 1 << (16 - kDepthBits);

  Pose shark;
  uint8_t score;
  uint16_t owner_and_depth;

  /// Which case of the batch it belongs to.
  constexpr size_t owner() const { return owner_and_depth >> kDepthBits; }
  /// The length of the route that leads here.
  constexpr int depth() const { return owner_and_depth & ((1 << kDepthBits) - 1); }
};
static_assert(sizeof(Bite) == 4 && std::endian::native == std::endian::little);

/// The positions that wait for their swim. One whose shark faces a wall never gets here.
struct Stack {
  /// Below it lie positions with no choice, which fill the lanes that a round has no use for.
  static constexpr int kFloor = kMostLanes;
  /// New cases come in only while less than a round is waiting, and at most this many at once.
  static constexpr int kMostNewCases = 64;
  /// What a round pushes is deeper than the shallowest position that it popped, so the stack
  /// holds the leavings of at most one round for each fish.
  static constexpr int kCapacity =
      kFloor + kMostLanes + kMostNewCases + kFishCount * kMostChoices * kMostLanes;

  Stack() {
    for (int at = 0; at < kFloor; ++at) {
      schools[at] = {};
      bites[at] = {pose_of(Cell::at(0, 0), Direction::kUp), 0, 0};
    }
  }
  int size() const { return top - kFloor; }

  std::array<School, kCapacity> schools;
  std::array<Bite, kCapacity> bites;
  int top = kFloor;
};

template <class T>
using PerLane = std::array<T, kMostLanes>;

/// What one round computed. Lane 0 is the lowest of the positions that it took off the stack.
struct Round {
  int first_lane;  ///< The lanes before this one were idle.
  PerLane<Bite> parents;
  PerLane<School> swum;
  /// By distance from the shark, less one.
  std::array<PerLane<Bite>, kMostChoices> choices;
  /// A bit for each lane: the choice exists.
  std::array<uint32_t, kMostChoices> legal;
  /// A bit for each lane: the choice was pushed. The order is by distance, then by lane.
  std::array<uint32_t, kMostChoices> pushed;
};

/// The schools as loaded, and after the turn of each of fish 1 to 16.
using Steps = std::array<PerLane<School>, kFishCount + 1>;

/// The kernel as compiled for one instruction set.
struct Kernel {
  const char* name;
  int lanes;
  /// Pops up to `lanes` positions, lets their fish swim, adds every choice of their sharks to the
  /// owner's summary, and pushes those that can go on. Fills `steps` unless it is null.
  void (*play_round)(Stack& stack, Round& round, Summary* summaries, Steps* steps);
};

/// Those that this processor can run, the fastest first.
std::span<const Kernel> kernels();

/// The directions that lead off the grid from a cell are one arc, counter-clockwise.
struct Walls {
  alignas(16) std::array<uint8_t, kCells> first;
  alignas(16) std::array<uint8_t, kCells> count;
};

// clang-format off
inline constexpr Walls kWalls = {
    .first = {7, 7, 7, 5,
              1, 0, 0, 5,
              1, 0, 0, 5,
              1, 3, 3, 3},
    .count = {5, 3, 3, 5,
              3, 0, 0, 3,
              3, 0, 0, 3,
              5, 3, 3, 5}};
// clang-format on

constexpr bool faces_wall(Pose pose) {
  const int cell = cell_in(pose).index;
  return (((pose >> 4) - kWalls.first[cell]) & 7) < kWalls.count[cell];
}

}  // namespace sharkcheck::simd
