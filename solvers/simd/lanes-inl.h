// Getting bytes into and out of lanes. Highway includes this once for each instruction set.

#if defined(SHARKCHECK_SIMD_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SHARKCHECK_SIMD_LANES_INL_H
#undef SHARKCHECK_SIMD_LANES_INL_H
#else
#define SHARKCHECK_SIMD_LANES_INL_H
#endif

#include <hwy/highway.h>

#include "solvers/simd/kernel.h"

HWY_BEFORE_NAMESPACE();
namespace sharkcheck::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<uint8_t, kMostLanes>;
using Bytes = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
using Table = std::array<uint8_t, 16>;

inline constexpr Tag kTag;
inline constexpr int kLanes = hn::MaxLanes(kTag);

/// A vector for each fish.
struct PerFish {
  /// Written out because g++ would not compile an implicit one for this instruction set.
  HWY_INLINE PerFish() {}

  Bytes of[kFishCount];
};

HWY_INLINE Bytes all(uint8_t value) { return hn::Set(kTag, value); }

HWY_INLINE uint32_t bits_of(Mask mask) {
  uint64_t bits = 0;
  hn::StoreMaskBits(kTag, mask, reinterpret_cast<uint8_t*>(&bits));
  return static_cast<uint32_t>(bits);
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Bytes look_up(const Table& table, Bytes index) {
  const uint8_t at = hn::GetLane(index);
  return all(at < table.size() ? table[at] : 0);
}

HWY_INLINE PerFish load_schools(const School* schools) {
  PerFish poses;
  for (int fish = 0; fish < kFishCount; ++fish) poses.of[fish] = all(schools->poses[fish]);
  return poses;
}

HWY_INLINE void store_schools(const PerFish& poses, School* schools) {
  for (int fish = 0; fish < kFishCount; ++fish) schools->poses[fish] = hn::GetLane(poses.of[fish]);
}

#else

/// An index is below 16, or has its top bit set and gives 0.
HWY_INLINE Bytes look_up(const Table& table, Bytes index) {
  return hn::TableLookupBytesOr0(hn::LoadDup128(kTag, table.data()), index);
}

/// Transposes the 16 x 16 bytes in each 128-bit block, by four perfect shuffles.
HWY_INLINE PerFish transpose(PerFish rows) {
#pragma GCC unroll 4
  for (int pass = 0; pass < 4; ++pass) {
    PerFish mixed;
#pragma GCC unroll 8
    for (int row = 0; row < 8; ++row) {
      mixed.of[2 * row] = hn::InterleaveLower(kTag, rows.of[row], rows.of[row + 8]);
      mixed.of[2 * row + 1] = hn::InterleaveUpper(kTag, rows.of[row], rows.of[row + 8]);
    }
    rows = mixed;
  }
  return rows;
}

HWY_INLINE PerFish load_schools(const School* schools) {
  PerFish rows;
#pragma GCC unroll 16
  for (int row = 0; row < 16; ++row) {
#if HWY_MAX_BYTES == 16
    rows.of[row] = hn::Load(kTag, schools[row].poses.data());
#else
    const hn::Half<Tag> half;
    rows.of[row] = hn::Combine(kTag, hn::Load(half, schools[row + 16].poses.data()),
                               hn::Load(half, schools[row].poses.data()));
#endif
  }
  return transpose(rows);
}

HWY_INLINE void store_schools(const PerFish& poses, School* schools) {
  const PerFish rows = transpose(poses);
#pragma GCC unroll 16
  for (int row = 0; row < 16; ++row) {
#if HWY_MAX_BYTES == 16
    hn::Store(rows.of[row], kTag, schools[row].poses.data());
#else
    const hn::Half<Tag> half;
    hn::Store(hn::LowerHalf(half, rows.of[row]), half, schools[row].poses.data());
    hn::Store(hn::UpperHalf(half, rows.of[row]), half, schools[row + 16].poses.data());
#endif
  }
}

#endif

}  // namespace sharkcheck::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
