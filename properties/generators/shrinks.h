#pragma once

#include <vector>

#include "sharkcheck/game/board.h"

namespace sharkcheck {

inline constexpr int kShrinkRounds = 24;

/// Cases of the same sort as `start` and of less Complexity, the simplest first. The arguments
/// alone decide them. Each round from 0 to kShrinkRounds - 1 offers others.
std::vector<Case> simpler_cases(const Case& start, int round);

}  // namespace sharkcheck
