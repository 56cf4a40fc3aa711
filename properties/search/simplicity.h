#pragma once

#include <array>
#include <vector>

#include "properties/search/summary.h"
#include "sharkcheck/game/board.h"

namespace sharkcheck {

/// A case's complexity is how much work it is to follow by hand. Less is simpler, and only equal
/// cases tie. The plainest grid numbers its fish in reading order and points them all up.
struct Complexity {
  int tree_size = 0;
  int longest_route = 0;
  int fish = 0;
  int oddities = 0;  ///< Numbers and directions that differ from the plainest.
  std::array<uint8_t, 2 * kCells + 2> spelling{};

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the generated comparison with 0.
  auto operator<=>(const Complexity&) const = default;
};

Complexity complexity_of(const Case& start, const Summary& summary);
Complexity complexity_of(const Case& start);

/// Every case that is one step plainer: a number put in its place, a direction lowered, and in a
/// position a fish dropped or moved to an earlier cell. Their trees may be larger. Following such
/// steps always comes to an end.
std::vector<Case> plainer_cases(const Case& start);

}  // namespace sharkcheck
