#pragma once

#include <algorithm>

#include "solvers/simd/kernel.h"

namespace sharkcheck::simd {

/// A board's first bite.
inline Bite first_bite(const Board& board, size_t owner) {
  const Square prey = board.grid[Cell::at(0, 0)];
  return {pose_of(Cell::at(0, 0), prey.direction), prey.fish,
          static_cast<uint16_t>(owner << Bite::kDepthBits | 1)};
}

/// The same, or the bite that a position comes after.
inline Bite first_bite(const Case& start, size_t owner) {
  const auto* position = std::get_if<Position>(&start);
  if (position == nullptr) return first_bite(std::get<Board>(start), owner);
  return {pose_of(position->shark, position->shark_direction), 0,
          static_cast<uint16_t>(owner << Bite::kDepthBits)};
}

inline void fill_school(const Board& board, School& school) {
#pragma GCC unroll 16
  for (int index = 0; index < kCells; ++index) {
    const Square square = board.grid.squares[index];
    school.poses[square.fish - size_t{1}] = pose_of(Cell::of(index), square.direction);
  }
}

inline void fill_school(const Case& start, School& school) {
  if (const auto* board = std::get_if<Board>(&start)) return fill_school(*board, school);
  school.poses.fill(kEaten);
  for (const Cell cell : kAllCells) {
    const Square square = grid_of(start)[cell];
    if (square.has_fish()) school.poses[square.fish - 1] = pose_of(cell, square.direction);
  }
}

/// Follows a search and learns nothing. RouteKeeper has the same members.
struct NoFollower {
  static void pushed_start(int /*slot*/) {}
  static Steps* steps() { return nullptr; }
  static void played(const Round& /*round*/, int /*lanes*/, int /*bottom*/) {}
};

/// Searches the whole trees of at most Bite::kMostOwners cases.
template <class Start, class Follower>
void search(const Kernel& kernel, std::span<const Start> starts, Summary* summaries,
            Follower& follower) {
  Stack stack;
  Round round;
  size_t next = 0;
  while (next < starts.size() || stack.size() > 0) {
    if (next < starts.size() && stack.size() < kernel.lanes) {
      // Whether a case ends at once is a coin toss, so the first pass does not branch on it.
      int top = stack.top;
      for (const size_t end = std::min(starts.size(), next + Stack::kMostNewCases); next < end;
           ++next) {
        const Bite bite = first_bite(starts[next], next);
        summaries[next] = {bite.score, static_cast<uint8_t>(bite.depth()), 1};
        stack.bites[top] = bite;
        top += faces_wall(bite.shark) ? 0 : 1;
      }
      for (int slot = stack.top; slot < top; ++slot) {
        fill_school(starts[stack.bites[slot].owner()], stack.schools[slot]);
        follower.pushed_start(slot);
      }
      stack.top = top;
    } else {
      const int bottom = stack.top - kernel.lanes;
      kernel.play_round(stack, round, summaries, follower.steps());
      follower.played(round, kernel.lanes, bottom);
    }
  }
}

/// As many cases from `first` on as one search takes.
template <class Start>
std::span<const Start> part_from(std::span<const Start> starts, size_t first) {
  return starts.subspan(first, std::min(starts.size() - first, Bite::kMostOwners));
}

/// The fastest kernel alone, with no routes kept. The spans are equally long.
template <class Start>
void summarize(std::span<const Start> starts, std::span<Summary> summaries) {
  NoFollower follower;
  for (size_t first = 0; first < starts.size(); first += Bite::kMostOwners) {
    search(kernels().front(), part_from(starts, first), &summaries[first], follower);
  }
}

}  // namespace sharkcheck::simd
