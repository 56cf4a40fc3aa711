// The trees of many cases grow together, one bite at a time. A vector holds one fish of many
// positions, a position in each byte. Highway compiles this file once for each instruction set.

#include "properties/search/summary.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "properties/search/summary_state.h"

// Vectors of a size that only the processor knows cannot be kept in arrays. Emulated ones and the
// further x86 sets would add build time and no speed.
#define HWY_DISABLED_TARGETS \
  (HWY_SSE4 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#define HWY_BROKEN_EMU128 1

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "properties/search/summary.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sharkcheck::summary::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<uint8_t> kTag;
constexpr size_t kLanes = hn::MaxLanes(kTag);
using Bytes = hn::Vec<decltype(kTag)>;

HWY_INLINE Bytes all(uint8_t value) { return hn::Set(kTag, value); }
HWY_INLINE Bytes negated(Bytes value) { return hn::Sub(all(0), value); }

/// An index is below 16, or has its top bit set and gives 0.
HWY_INLINE Bytes look_up(const Table& table, Bytes index) {
#if HWY_TARGET == HWY_SCALAR
  return all(hn::GetLane(index) < table.size() ? table[hn::GetLane(index)] : 0);
#else
  return hn::TableLookupBytesOr0(hn::LoadDup128(kTag, table.data()), index);
#endif
}

/// Turns whole schools, 16 bytes each, into a vector for each fish, and back.
HWY_INLINE void transpose([[maybe_unused]] Bytes (&rows)[kFishCount]) {
#if HWY_TARGET != HWY_SCALAR
#pragma GCC unroll 4
  for (int pass = 0; pass < 4; ++pass) {
    Bytes mixed[kFishCount];
#pragma GCC unroll 8
    for (int row = 0; row < 8; ++row) {
      mixed[2 * row] = hn::InterleaveLower(kTag, rows[row], rows[row + 8]);
      mixed[2 * row + 1] = hn::InterleaveUpper(kTag, rows[row], rows[row + 8]);
    }
#pragma GCC unroll 16
    for (int row = 0; row < kFishCount; ++row) rows[row] = mixed[row];
  }
#endif
}

/// Where the school of a position must lie for transpose() to bring it to that position's lane.
constexpr size_t slot_of(size_t position) {
  const size_t lane = position % kLanes;
  return position - lane + lane % 16 * (kLanes / 16) + lane / 16;
}

/// Lets the fish of kLanes positions swim, in place, and leaves their poses in `poses` too.
HWY_INLINE void swim(const Geometry& grid, School* schools, Bytes shark,
                     Bytes (&poses)[kFishCount]) {
  auto* bytes = reinterpret_cast<uint8_t*>(schools);
  Bytes cells[kFishCount];
  for (int row = 0; row < kFishCount; ++row) poses[row] = hn::LoadU(kTag, bytes + row * kLanes);
  transpose(poses);
  for (int fish = 0; fish < kFishCount; ++fish) {
    const Bytes cell = hn::And(poses[fish], all(kEaten | 15));
    cells[fish] = hn::IfThenElse(hn::Eq(cell, shark), all(kEaten), cell);
  }
#pragma GCC unroll 16
  for (int fish = 0; fish < kFishCount; ++fish) {
    const Bytes from = cells[fish];
    const Bytes to_shark = hn::Min(hn::Sub(hn::Add(shark, all(kNoOffset)), from), all(15));
    const Bytes open =
        hn::AndNot(look_up(grid.heading_of_offset, to_shark), look_up(grid.open, from));
    // The lowest open bit from the fish's own upwards, or else the lowest of all.
    const Bytes own = look_up(grid.bit_of_heading, hn::ShiftRight<4>(poses[fish]));
    const Bytes onward = hn::And(open, negated(own));
    const Bytes choice = hn::IfThenElse(hn::Eq(onward, all(0)), open, onward);
    const Bytes bit = hn::And(choice, negated(choice));
    const Bytes heading = hn::Or(look_up(grid.heading_of_bit[0], hn::And(bit, all(15))),
                                 look_up(grid.heading_of_bit[1], hn::ShiftRight<4>(bit)));
    const Bytes to =
        hn::Add(from, look_up(grid.offset, hn::Or(heading, hn::And(from, all(kEaten)))));
#pragma GCC unroll 16
    for (Bytes& other : cells) other = hn::IfThenElse(hn::Eq(other, to), from, other);
    cells[fish] = to;
    poses[fish] = hn::ShiftLeft<4>(heading);
  }
  Bytes rows[kFishCount];
  for (int fish = 0; fish < kFishCount; ++fish)
    rows[fish] = poses[fish] = hn::Or(poses[fish], cells[fish]);
  transpose(rows);
  for (int row = 0; row < kFishCount; ++row) hn::StoreU(rows[row], kTag, bytes + row * kLanes);
}

HWY_INLINE auto can_step(const Geometry& grid, Bytes cell, Bytes heading) {
  return hn::Ne(hn::And(look_up(grid.open, cell), look_up(grid.bit_of_heading, heading)), all(0));
}

HWY_INLINE void push(Level& level, size_t at, const School& school, Bite bite) {
  level.schools[slot_of(at)] = school;
  level.bites[at] = bite;
}

/// Plays up to kLanes positions of `level`: counts their bites, and adds to `next` those that can
/// go on.
void play(const Geometry& grid, Level& level, size_t first, Level& next, Summary* summaries) {
  Bytes shark, score, depth, owner;
  hn::LoadInterleaved4(kTag, &level.bites[first].shark, shark, score, depth, owner);
  Bytes cell = hn::And(shark, all(15));
  Bytes poses[kFishCount];
  swim(grid, &level.schools[first], cell, poses);

  const size_t count = std::min(kLanes, level.size - first);
  const Bytes heading = hn::ShiftRight<4>(shark);
  auto inside = hn::FirstN(kTag, count);
  Bytes bites = all(0);
  Bytes largest = all(0);
  size_t size = next.size;
  for (int distance = 1; distance < kSide; ++distance) {
    inside = hn::And(inside, can_step(grid, cell, heading));
    cell = hn::And(hn::Add(cell, look_up(grid.offset, heading)), all(15));
    Bytes prey = all(0);
    Bytes number = all(0);
    for (int fish = 0; fish < kFishCount; ++fish) {
      const auto here = hn::Eq(hn::And(poses[fish], all(kEaten | 15)), cell);
      prey = hn::IfThenElse(here, poses[fish], prey);
      number = hn::IfThenElse(here, all(fish + 1), number);
    }
    const auto legal = hn::And(inside, hn::Ne(number, all(0)));
    bites = hn::Sub(bites, hn::VecFromMask(kTag, legal));
    largest = hn::Max(largest, hn::IfThenElseZero(legal, number));

    std::array<Bite, kLanes> children;
    hn::StoreInterleaved4(prey, hn::Add(score, number), hn::Add(depth, all(1)), owner, kTag,
                          reinterpret_cast<uint8_t*>(children.data()));
    uint64_t lanes = 0;
    hn::StoreMaskBits(kTag, hn::And(legal, can_step(grid, cell, hn::ShiftRight<4>(prey))),
                      reinterpret_cast<uint8_t*>(&lanes));
    for (; lanes != 0; lanes &= lanes - 1) {
      const size_t lane = std::countr_zero(lanes);
      push(next, size++, level.schools[first + slot_of(lane)], children[lane]);
    }
  }
  next.size = size;

  std::array<std::array<uint8_t, 4>, kLanes> gains;
  hn::StoreInterleaved4(owner, hn::Add(score, largest), hn::Add(depth, hn::Min(bites, all(1))),
                        bites, kTag, reinterpret_cast<uint8_t*>(gains.data()));
  for (const auto& [whose, best, route, added] : std::span(gains).first(count)) {
    Summary& summary = summaries[whose];
    summary.score = std::max(summary.score, best);
    summary.longest_route = std::max(summary.longest_route, route);
    summary.tree_size += added;
  }
}

/// Takes at most kMostOwners cases.
template <class Start>
HWY_INLINE void grow(std::span<const Start> starts, Summary* summaries) {
  thread_local Level levels[2];
  Level* level = &levels[0];
  Level* next = &levels[1];
  const Geometry& grid = geometry();
  level->clear_for(starts.size());
  for (size_t at = 0; at < starts.size(); ++at) {
    const Bite bite = first_bite(starts[at], at);
    summaries[at] = {bite.score, bite.depth, 1};
    if ((grid.open[bite.shark & 15] & grid.bit_of_heading[bite.shark >> 4]) == 0) continue;
    fill_school(starts[at], level->schools[slot_of(level->size)]);
    level->bites[level->size++] = bite;
  }
  for (; level->size > 0; std::swap(level, next)) {
    next->clear_for(level->size * (kSide - 1));
    for (size_t at = 0; at < level->size; at += kLanes) play(grid, *level, at, *next, summaries);
  }
}

}  // namespace

void grow_boards(std::span<const Board> starts, Summary* summaries) { grow(starts, summaries); }
void grow_cases(std::span<const Case> starts, Summary* summaries) { grow(starts, summaries); }

}  // namespace sharkcheck::summary::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sharkcheck {
namespace summary {

HWY_EXPORT(grow_boards);
HWY_EXPORT(grow_cases);

template <class Start>
void in_parts(std::span<const Start> starts, std::span<Summary> summaries) {
  for (size_t first = 0; first < starts.size(); first += kMostOwners) {
    const auto part = starts.subspan(first, std::min(kMostOwners, starts.size() - first));
    if constexpr (std::is_same_v<Start, Board>) {
      HWY_DYNAMIC_DISPATCH(grow_boards)(part, &summaries[first]);
    } else {
      HWY_DYNAMIC_DISPATCH(grow_cases)(part, &summaries[first]);
    }
  }
}

}  // namespace summary

void summarize(std::span<const Board> boards, std::span<Summary> summaries) {
  summary::in_parts(boards, summaries);
}

void summarize(std::span<const Case> starts, std::span<Summary> summaries) {
  summary::in_parts(starts, summaries);
}

}  // namespace sharkcheck
#endif
