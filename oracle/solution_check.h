#pragma once

#include "oracle/game_tree.h"
#include "oracle/outcome.h"
#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {

/// Holds a solution against the subtree at `node`: the score, then the route replayed for legality
/// and score, then the tree size. Below the root, it is a solution of that node's position.
std::optional<Failure> check_solution(const Solution& solution, const GameTree& tree, int node = 0);

/// One line: "score 33, tree size 6, route (0,0) ...".
std::string describe(const Solution& solution);

}  // namespace sharkcheck
