// One round of the search, compiled once for each instruction set.

#include "solvers/simd/kernel.h"

#include <algorithm>
#include <vector>

// The kernel is laid out for vectors of 16 or 32 bytes. Where there are none it runs in one lane,
// which is faster to compile than emulating 16. SSE4 adds too little to SSSE3 to pay its build
// time.
#define HWY_DISABLED_TARGETS \
  (HWY_SSE4 | HWY_AVX3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#define HWY_BROKEN_EMU128 1

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/simd/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "solvers/simd/moves-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sharkcheck::simd::HWY_NAMESPACE {
namespace {

/// The four bytes of Bite.
struct Bites {
  HWY_INLINE explicit Bites(const Bite* bites) {
    hn::LoadInterleaved4(kTag, reinterpret_cast<const uint8_t*>(bites), shark, score, depth, owner);
  }

  Bytes shark;
  Bytes score;
  Bytes depth;  ///< With the owner's low bits above it.
  Bytes owner;
};

/// What the choices of each lane add to its owner's summary.
struct Gains {
  Bytes score;
  Bytes depth;
  Bytes bites;
};

HWY_INLINE Gains choose(const Shoal& shoal, const Bites& parent, Round& round) {
  const Bytes heading = heading_of(parent.shark);
  const Bytes depth = hn::Add(parent.depth, all(1));
  Bytes cell = cell_of(parent.shark);
  Mask inside = hn::FirstN(kTag, kLanes);
  Gains gains{all(0), all(0), all(0)};
  for (int choice = 0; choice < kMostChoices; ++choice) {
    inside = hn::And(inside, is_open(cell, heading));
    cell = cell_of(hn::Add(cell, look_up(kStride, heading)));
    const Bytes prey = shoal.find(cell);
    const Mask legal = hn::AndNot(hn::Eq(prey, all(kEaten)), inside);
    const Bytes shark = hn::Or(cell, hn::And(prey, all(7 << 4)));
    const Bytes score = hn::Add(parent.score, hn::Add(cell_of(prey), all(1)));
    hn::StoreInterleaved4(shark, score, depth, parent.owner, kTag,
                          reinterpret_cast<uint8_t*>(round.choices[choice].data()));
    round.legal[choice] = bits_of(legal);
    round.pushed[choice] = bits_of(hn::And(legal, is_open(cell, heading_of(prey))));
    gains.score = hn::Max(gains.score, hn::IfThenElseZero(legal, score));
    gains.depth = hn::IfThenElse(legal, depth, gains.depth);
    gains.bites = hn::Sub(gains.bites, hn::VecFromMask(kTag, legal));
  }
  gains.depth = hn::And(gains.depth, all((1 << Bite::kDepthBits) - 1));
  return gains;
}

HWY_INLINE void tally(const Gains& gains, const Round& round, Summary* summaries) {
  PerLane<uint8_t> scores;
  PerLane<uint8_t> depths;
  PerLane<uint8_t> bites;
  hn::StoreU(gains.score, kTag, scores.data());
  hn::StoreU(gains.depth, kTag, depths.data());
  hn::StoreU(gains.bites, kTag, bites.data());
  for (int lane = round.first_lane; lane < kLanes; ++lane) {
    Summary& summary = summaries[round.parents[lane].owner()];
    summary.score = std::max(summary.score, scores[lane]);
    summary.longest_route = std::max(summary.longest_route, depths[lane]);
    summary.tree_size += bites[lane];
  }
}

HWY_INLINE void push_choices(const Round& round, Stack& stack) {
  size_t top = stack.top;
  for (int choice = 0; choice < kMostChoices; ++choice) {
    for (uint32_t lanes = round.pushed[choice]; lanes != 0; lanes &= lanes - 1, ++top) {
      const int lane = std::countr_zero(lanes);
      stack.schools[top] = round.swum[lane];
      stack.bites[top] = round.choices[choice][lane];
    }
  }
  stack.top = static_cast<int>(top);
}

HWY_NOINLINE void record(const Shoal shoal, PerLane<School>& schools) {
  store_schools(shoal.poses(), schools.data());
}

void play_round(Stack& stack, Round& round, Summary* summaries, Steps* steps) {
  const int bottom = stack.top - kLanes;
  stack.top = std::max(bottom, Stack::kFloor);
  round.first_lane = stack.top - bottom;
  std::copy_n(&stack.bites[bottom], kLanes, round.parents.data());
  const Bites parent(&stack.bites[bottom]);
  const Bytes shark = cell_of(parent.shark);
  Shoal shoal(load_schools(&stack.schools[bottom]), shark);
  if (steps != nullptr) {
    // The same turns on a copy, so that the loop below can keep its state in registers.
    Shoal copy = shoal;
    record(copy, (*steps)[0]);
#pragma GCC unroll 1
    for (int fish = 0; fish < kFishCount; ++fish) {
      copy.take_turn(fish, shark);
      record(copy, (*steps)[fish + 1]);
    }
  }
#pragma GCC unroll 16
  for (int fish = 0; fish < kFishCount; ++fish) shoal.take_turn(fish, shark);
  const Gains gains = choose(shoal, parent, round);
  store_schools(shoal.poses(), round.swum.data());
  tally(gains, round, summaries);
  push_choices(round, stack);
}

}  // namespace

Kernel kernel() { return {hwy::TargetName(HWY_TARGET), kLanes, play_round}; }

}  // namespace sharkcheck::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sharkcheck::simd {

// Highway's own dispatch keeps one choice for the whole process; the variants need all at once.
std::span<const Kernel> kernels() {
  static const std::vector<Kernel> runnable = [] {
    using Describe = Kernel (*)();
    const std::pair<int64_t, Describe> optional[] = {{HWY_AVX2, HWY_CHOOSE_AVX2(kernel)},
                                                     {HWY_SSSE3, HWY_CHOOSE_SSSE3(kernel)},
                                                     {HWY_NEON, HWY_CHOOSE_NEON(kernel)}};
    const int64_t supported = hwy::SupportedTargets() & HWY_TARGETS & ~HWY_STATIC_TARGET;
    std::vector<Kernel> found;
    for (const auto& [target, describe] : optional) {
      if ((supported & target) != 0) found.push_back(describe());
    }
    found.push_back(HWY_STATIC_DISPATCH(kernel)());
    return found;
  }();
  return runnable;
}

}  // namespace sharkcheck::simd
#endif
