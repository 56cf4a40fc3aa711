#include "properties/search/twins.h"

namespace sharkcheck {
namespace {

using Node = Outline::Node;
using School = Outline::School;

/// Bit n is set if the positions can be said to differ in exactly the Parts n. Fish that have
/// traded places and point the same way count both as other cells and as other numbers.
uint32_t differences(const Node& one, const Node& other, School Node::*moment) {
  const School& first = one.*moment;
  const School& second = other.*moment;
  const int shark = (one.shark != other.shark ? kSharkCell : 0) |
                    (one.shark_direction != other.shark_direction ? kSharkDirection : 0);
  uint32_t kinds = 0;
  if (one.living == other.living) {
    const int fish = (first.cells != second.cells ? kFishCells : 0) |
                     (first.directions != second.directions ? kFishDirections : 0);
    kinds = 1U << (shark | fish);
    if (fish == 0) return kinds;
  }
  if (first.arrows == second.arrows) kinds |= 1U << (shark | kFishNumbers);
  return kinds;
}

/// How many fish have different nibbles. There are at most 15.
int fish_that_differ(uint64_t first, uint64_t second) {
  uint64_t bits = first ^ second;
  bits |= bits >> 2;
  bits |= bits >> 1;
  return static_cast<int>((bits & Outline::kLowNibbleBits) * Outline::kLowNibbleBits >> 60);
}

/// The gaps of two positions with the same fish, whatever their values.
Gaps gaps_between(const Node& one, const Node& other, School Node::*moment) {
  // In the order of Part's bits.
  const std::array<int, 4> changes = {
      one.shark != other.shark ? 1 : 0, one.shark_direction != other.shark_direction ? 1 : 0,
      fish_that_differ((one.*moment).cells, (other.*moment).cells),
      fish_that_differ((one.*moment).directions, (other.*moment).directions)};
  Gaps gaps{};
  for (uint8_t parts = 0; parts < kFishNumbers; ++parts) {
    for (size_t part = 0; part < changes.size(); ++part) {
      const uint8_t to_match = 2 * changes[part];
      const uint8_t to_differ = changes[part] == 0 ? 2 : 0;
      gaps[parts] += (parts & 1 << part) != 0 ? to_differ : to_match;
    }
  }
  return gaps;
}

void narrow(Gaps& least, const Gaps& gaps, int earlier_value, int later_value,
            bool later_is_vital) {
  const uint8_t extra = (later_is_vital ? 0 : 1) + (later_value <= earlier_value ? 1 : 0) +
                        (later_value < earlier_value ? 1 : 0);
  for (size_t at = 0; at < gaps.size(); ++at) {
    least[at] = std::min<uint8_t>(least[at], gaps[at] + extra);
  }
}

}  // namespace

void find_twins(const Outline& tree, int first_best, int last_best, Survey& found) {
  const int answer = tree.answer();
  const auto is_vital = [&](int at) { return at <= first_best && last_best < at + tree[at].size; };
  const auto is_best = [&](const Node& node) { return node.score + node.value == answer; };

  for (int at = 0; at < tree.size(); ++at) {
    const Node& later = tree[at];
    bool repeats = false;
    for (int cousin = later.cousin; cousin >= 0; cousin = tree[cousin].cousin) {
      const Node& earlier = tree[cousin];
      if (earlier.living != later.living && earlier.bitten.arrows != later.bitten.arrows &&
          earlier.swum.arrows != later.swum.arrows) {
        continue;
      }
      const uint32_t bitten = differences(earlier, later, &Node::bitten);
      const std::array<uint32_t, kMoments> kinds = {bitten,
                                                    differences(earlier, later, &Node::swum),
                                                    earlier.eaten == later.eaten ? bitten : 0};
      repeats = repeats || (bitten & 1) != 0;
      if (earlier.living == later.living) {
        for (const auto moment : {kAfterBite, kAfterSwim}) {
          const Gaps gaps =
              gaps_between(earlier, later, moment == kAfterBite ? &Node::bitten : &Node::swum);
          auto& least = found.twins[moment].gaps;
          narrow(least[kNearestFirst], gaps, earlier.value, later.value, is_vital(at));
          narrow(least[kFarthestFirst], gaps, later.value, earlier.value, is_vital(cousin));
        }
      }

      for (int moment = 0; moment < kMoments; ++moment) {
        Twins& twins = found.twins[moment];
        const uint32_t kind = kinds[moment];
        twins.any |= kind;
        if (is_best(earlier) || is_best(later)) twins.on_best |= kind;
        if (earlier.value == later.value) continue;
        twins.unequal |= kind;
        // A farthest-first search meets the two the other way round.
        if (is_vital(at)) twins.hiding[kNearestFirst] |= kind;
        if (is_vital(cousin)) twins.hiding[kFarthestFirst] |= kind;
        if (later.score + earlier.value > answer) twins.inflating[kNearestFirst] |= kind;
        if (earlier.score + later.value > answer) twins.inflating[kFarthestFirst] |= kind;
      }
    }
    found.transpositions += repeats ? 1 : 0;
  }
}

}  // namespace sharkcheck
