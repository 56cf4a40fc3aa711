#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/explain/divergence.h"
#include "oracle/watcher.h"

namespace sharkcheck::explain {

/// What a solver did on one case.
struct Run {
  enum class Visit : uint8_t { kNone, kSearched, kSkipped };

  std::string name;
  Solution solution;
  std::optional<Departure> departure;
  /// The states that it showed on legal routes, in order. Empty if it shows none.
  std::vector<Event> events;
  /// By node. kSkipped is only the node at which it stops; those below are kNone.
  std::vector<Visit> visits;
};

/// For a run whose departure is a wrong state or an illegal bite.
Divergence wrong_step(const GameTree& tree, const Run& run);

/// For a run that shows no wrong state, but misses a bite or has the wrong score.
Divergence wrong_search(const GameTree& tree, const Run& run);

}  // namespace sharkcheck::explain
