#pragma once

#include <optional>
#include <string>

#include "oracle/outcome.h"
#include "sharkcheck/game/snapshot.h"

// What must hold of any state and any move, whoever made it. None of this knows where a fish or
// the shark ought to go.

namespace sharkcheck {

struct Breach {
  Kind invariant;
  std::string text;
};

/// Every fish is on exactly one cell or eaten, a cell has one occupant and the shark's has none,
/// and the score and the living numbers add up to `total`.
std::optional<Breach> check_state(const Snapshot& state, int total);

/// A swim, or part of one, changes no fish's life and leaves the shark and the score alone.
std::optional<Breach> check_swim(const Snapshot& before, const Snapshot& after);

/// A bite removes exactly the fish under the shark, scores it and gives the shark its direction.
std::optional<Breach> check_bite(const Snapshot& before, const Snapshot& after);

/// An undo gives back the exact earlier state.
std::optional<Breach> check_undo(const Snapshot& earlier, const Snapshot& restored);

/// The first difference in words, such as "fish 3 is at (1,2) and should be at (2,2)".
std::string describe_difference(const Snapshot& expected, const Snapshot& actual);

}  // namespace sharkcheck
