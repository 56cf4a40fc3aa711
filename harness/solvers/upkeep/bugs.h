#pragma once

#include "harness/core/store/finding.h"

namespace sharkcheck {

/// Sorts the findings that still fail into those that look like one bug: they have the same
/// subject, and answer like the same mutant or, with no mutant, fail in the same way. A mid-game
/// position goes with the board that it was shrunk beside. In each group the simplest board comes
/// first.
std::vector<std::vector<Finding>> group_by_bug(std::vector<Finding> findings);

}  // namespace sharkcheck
