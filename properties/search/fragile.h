#pragma once

// A board is fragile if its tree is large and its answer hangs on one route, which a search finds
// late. A solver that loses one position on that route, to a colliding hash key or an unsound cut,
// then gives a wrong answer. On most large trees another route would make up for the loss.

#include "properties/search/walks.h"

namespace sharkcheck {

/// Walks among fragile boards. They give all neighbours, which are mostly fragile too.
struct FragileWalks : Walks {
  explicit FragileWalks(uint64_t seed);
};

}  // namespace sharkcheck
