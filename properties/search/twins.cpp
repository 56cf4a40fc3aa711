#include "properties/search/twins.h"

#include <bit>

namespace sharkcheck {
namespace {

/// The direction on each cell, in four bits, and nothing of the fish's numbers.
uint64_t arrows_of(const Position& position) {
  constexpr auto kMask = std::bit_cast<uint64_t>(
      std::array{Square::of(0, 0xf), Square::of(0, 0xf), Square::of(0, 0xf), Square::of(0, 0xf)});
  uint64_t arrows = 0;
  for (const uint64_t row : std::bit_cast<std::array<uint64_t, kSide>>(position.grid)) {
    arrows = std::rotl(arrows, 4) | (row & kMask);
  }
  return arrows;
}

/// The PositionParts in which two grids with the same fish differ.
int fish_parts(const Grid& one, const Grid& other) {
  std::array<Direction, kFishCount + 1> in_one{};
  std::array<Direction, kFishCount + 1> in_other{};
  bool moved = false;
  for (const Cell cell : kAllCells) {
    moved |= one[cell].fish != other[cell].fish;
    in_one[one[cell].fish] = one[cell].direction;
    in_other[other[cell].fish] = other[cell].direction;
  }
  return (moved ? kFishCells : 0) | (in_one != in_other ? kFishDirections : 0);
}

/// Bit n is set if the positions can be said to differ in exactly the PositionParts n. Fish that
/// have traded places and point the same way count both as other cells and as other numbers.
uint32_t differences(const Position& one, const Position& other, bool same_fish) {
  const int shark = (one.shark != other.shark ? kSharkCell : 0) |
                    (one.shark_direction != other.shark_direction ? kSharkDirection : 0);
  uint32_t kinds = same_fish ? 1U << (shark | fish_parts(one.grid, other.grid)) : 0;
  if (arrows_of(one) == arrows_of(other) && one.grid != other.grid)
    kinds |= 1U << (shark | kFishNumbers);
  return kinds;
}

/// Twins share at least one of these, and few other pairs do.
struct Fingerprint {
  explicit Fingerprint(const GameTree::Node& node)
      : bitten(arrows_of(node.position)), swum(arrows_of(node.swum)) {
    for (const Square square : node.position.grid.squares) living |= 1U << square.fish;
  }

  uint32_t living = 0;
  uint64_t bitten;
  uint64_t swum;
};

}  // namespace

void find_twins(const GameTree& tree, const std::vector<int>& level, int first_best, int last_best,
                Survey& found) {
  const int answer = tree.answer();
  const auto is_vital = [&](int at) { return at <= first_best && last_best < at + tree[at].size; };
  const auto is_best = [&](const GameTree::Node& node) {
    return node.score + node.value == answer;
  };

  thread_local std::vector<Fingerprint> prints;
  prints.clear();
  for (const int at : level) {
    const GameTree::Node& later = tree[at];
    const Fingerprint print(later);
    bool repeats = false;
    for (size_t other = 0; other < prints.size(); ++other) {
      const bool same_fish = prints[other].living == print.living;
      if (!same_fish && prints[other].bitten != print.bitten && prints[other].swum != print.swum)
        continue;
      const GameTree::Node& earlier = tree[level[other]];
      const uint32_t bitten = differences(earlier.position, later.position, same_fish);
      const std::array<uint32_t, kMoments> kinds = {
          bitten, differences(earlier.swum, later.swum, same_fish),
          earlier.eaten == later.eaten ? bitten : 0};
      repeats = repeats || (bitten & 1) != 0;

      for (int moment = 0; moment < kMoments; ++moment) {
        Twins& twins = found.twins[moment];
        const uint32_t kind = kinds[moment];
        twins.any |= kind;
        if (is_best(earlier) || is_best(later)) twins.on_best |= kind;
        if (earlier.value == later.value) continue;
        twins.unequal |= kind;
        // A farthest-first search meets the two the other way round.
        if (is_vital(at)) twins.hiding[kNearestFirst] |= kind;
        if (is_vital(level[other])) twins.hiding[kFarthestFirst] |= kind;
        if (later.score + earlier.value > answer) twins.inflating[kNearestFirst] |= kind;
        if (earlier.score + later.value > answer) twins.inflating[kFarthestFirst] |= kind;
      }
    }
    prints.push_back(print);
    found.transpositions += repeats ? 1 : 0;
  }
}

}  // namespace sharkcheck
