#pragma once

#include <cstdint>

#include "properties/search/summary.h"
#include "sharkcheck/game/board.h"
#include "support/random.h"

namespace sharkcheck {

/// A board and its cheap measures.
struct Candidate {
  Board board;
  Summary summary;
};

/// Most changes wreck a tree, and most of the others leave it as it was.
inline bool worth_a_survey(const Summary& child, const Summary& parent, Random& random) {
  if (child.tree_size == parent.tree_size) return random.one_in(8);
  return child.tree_size * 2 >= parent.tree_size && child.longest_route + 3 >= parent.longest_route;
}

/// Work, counted so that the clock never decides what a search does. The unit is one bite of
/// summarize().
using Effort = uint64_t;

constexpr Effort work_to_summarize(int tree_size) { return tree_size + 4; }
constexpr Effort work_to_survey(int tree_size) { return 12 * tree_size + 300; }

}  // namespace sharkcheck
