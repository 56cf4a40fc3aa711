// The rules, in every lane at once. Highway includes this once for each instruction set.

#if defined(SHARKCHECK_SIMD_MOVES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SHARKCHECK_SIMD_MOVES_INL_H
#undef SHARKCHECK_SIMD_MOVES_INL_H
#else
#define SHARKCHECK_SIMD_MOVES_INL_H
#endif

#include "solvers/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sharkcheck::simd::HWY_NAMESPACE {

/// What a direction adds to a cell, modulo 256. It goes round twice, to save reducing a sum.
alignas(16) inline constexpr Table kStride = {252, 251, 255, 3, 4, 5, 1, 253,
                                              252, 251, 255, 3, 4, 5, 1, 253};
/// A direction as it stands in a pose.
alignas(16) inline constexpr Table kPosed = {0, 16, 32, 48, 64, 80, 96, 112,
                                             0, 16, 32, 48, 64, 80, 96, 112};

HWY_INLINE Bytes modulo_8(Bytes value) { return hn::And(value, all(7)); }
HWY_INLINE Bytes cell_of(Bytes pose) { return hn::And(pose, all(15)); }
HWY_INLINE Bytes heading_of(Bytes pose) { return modulo_8(hn::ShiftRight<4>(pose)); }

HWY_INLINE Mask is_open(Bytes cell, Bytes heading) {
  const Bytes past_first = modulo_8(hn::Sub(heading, look_up(kWalls.first, cell)));
  return hn::Eq(hn::Max(past_first, look_up(kWalls.count, cell)), past_first);
}

/// The fish during a swim. Cells are kept apart from directions because a trade changes only them.
struct Shoal {
  PerFish cells;
  PerFish headings;  ///< In bits 4 to 6, with nothing in the others.

  /// Takes the fish on the shark's cell out.
  HWY_INLINE Shoal(const PerFish& poses, Bytes shark) {
#pragma GCC unroll 16
    for (int fish = 0; fish < kFishCount; ++fish) {
      const Bytes cell = hn::And(poses.of[fish], all(kEaten | 15));
      const Bytes bitten = hn::VecFromMask(kTag, hn::Eq(cell, shark));
      cells.of[fish] = hn::Or(cell, bitten);
      headings.of[fish] = hn::And(poses.of[fish], all(7 << 4));
    }
  }

  HWY_INLINE PerFish poses() const {
    PerFish result;
#pragma GCC unroll 16
    for (int fish = 0; fish < kFishCount; ++fish) {
      result.of[fish] = hn::Or(cells.of[fish], headings.of[fish]);
    }
    return result;
  }

  HWY_INLINE void take_turn(int fish, Bytes shark) {
    const Bytes from = cells.of[fish];
    if (kLanes == 1 && (hn::GetLane(from) & kEaten) != 0) return;
    const Bytes first_wall = look_up(kWalls.first, from);
    const Bytes walls = look_up(kWalls.count, from);
    // Counted from the first wall, turning past all walls is a maximum. The shark blocks only one
    // direction, so the second open one is the last that can be needed.
    const Bytes heading = hn::ShiftRight<4>(headings.of[fish]);
    const Bytes open = hn::Max(modulo_8(hn::Sub(heading, first_wall)), walls);
    const Bytes next_open = hn::Max(modulo_8(hn::Add(open, all(1))), walls);
    // With its top bit set, the heading of an eaten fish has a stride of 0.
    const Bytes base = hn::Or(first_wall, hn::And(from, all(kEaten)));
    const Bytes first = hn::Add(open, base);
    const Bytes second = hn::Add(next_open, base);
    const Mask blocked = hn::Eq(look_up(kStride, first), hn::Sub(shark, from));
    const Bytes chosen = hn::IfThenElse(blocked, second, first);
    const Bytes to = hn::Add(from, look_up(kStride, chosen));
    headings.of[fish] = look_up(kPosed, chosen);
#pragma GCC unroll 16
    for (int later = 1; later < kFishCount; ++later) {
      Bytes& other = cells.of[(fish + later) % kFishCount];
      other = hn::IfThenElse(hn::Eq(other, to), from, other);
    }
    cells.of[fish] = to;
  }

  /// The heading of the fish on `cell` as in a pose, with its number less one in place of the
  /// cell; or kEaten if there is none.
  HWY_INLINE Bytes find(Bytes cell) const {
    Bytes found = all(kEaten);
#pragma GCC unroll 16
    for (int fish = 0; fish < kFishCount; ++fish) {
      const Bytes label = hn::Or(headings.of[fish], all(fish));
      found = hn::IfThenElse(hn::Eq(cells.of[fish], cell), label, found);
    }
    return found;
  }
};

}  // namespace sharkcheck::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
