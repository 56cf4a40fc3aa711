#pragma once

// A board is fragile if its tree is large and its answer hangs on one route, which a search finds
// late. A solver that loses one position on that route, to a colliding hash key or an unsound cut,
// then gives a wrong answer. On most large trees another route would make up for the loss.

#include <array>
#include <vector>

#include "properties/search/candidate.h"
#include "properties/search/outline.h"
#include "properties/search/seen.h"

namespace sharkcheck {

/// Random walks among fragile boards. It gives their neighbours, which are mostly fragile too.
class FragileWalks {
 public:
  explicit FragileWalks(uint64_t seed) : random_(seed) {}

  /// Takes one step, and appends the neighbours that it found, which may be none.
  void advance(std::vector<Candidate>& found);

 private:
  struct Walk {
    Board at;
    bool farthest_first = false;
    int record = 0;  ///< The highest fragility on the way.
    int steps_left = 0;
  };

  void start(Walk& walk);

  Random random_;
  std::array<Walk, 16> walks_{};
  size_t rounds_ = 0;
  Outline tree_;
  Seen given_{size_t{1} << 16};
};

}  // namespace sharkcheck
