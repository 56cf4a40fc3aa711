#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/core/explain/divergence.h"

namespace sharkcheck::explain {

/// One state that a solver shows its observer, or that a program prints.
struct Observation {
  Moment moment;
  Position position;
  std::optional<int> score = {};
  int fish = 0;     ///< Whose turn it was, at kStepped.
  size_t line = 0;  ///< In a printed trace.
  /// A solver also names the route that it is on, and shows its list of fish.
  std::optional<Event> event = {};
};

/// All that is seen of one search.
struct Observed {
  Message name;
  std::vector<Observation> states;
  /// Nothing for a printed trace, which may also leave out what cannot change its answer.
  std::optional<Solution> solution = {};
};

enum class Visit : uint8_t {
  kNone,
  kExcused,  ///< Not shown, and need not be.
  kSearched,
  kSkipped,  ///< Bitten, and said to need no search.
};

/// How the observations lie on the game tree, up to the first that the rules cannot produce.
struct Alignment {
  struct Mismatch {
    Observation seen;
    int node;  ///< Where it belongs. For an illegal route, where the legal part ends.
    Position expected;
    std::optional<FishTurn> turn = {};  ///< If the fault can be pinned to one.
  };

  std::vector<Visit> visits;      ///< By node.
  std::vector<size_t> last_seen;  ///< By node, which state was its latest, from 1; or 0.
  int score = 0;                  ///< The solution's, or else the best that is reached.
  std::optional<Mismatch> mismatch;
  /// The node that is wrongly left out or skipped: on the way to the answer, if one is.
  std::optional<int> gap;
};

/// A state belongs to the node that its route names, or else to each node that has that state. So
/// a search may go in any order, and through a position that two routes share once or twice.
Alignment align(const GameTree& tree, const Observed& observed);

/// The mismatch, or else the gap, or else the wrong score, in words and pictures.
DivergencePicture describe(const GameTree& tree, const Observed& observed,
                           const Alignment& alignment);

}  // namespace sharkcheck::explain
