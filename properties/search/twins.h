#pragma once

#include <vector>

#include "oracle/game_tree.h"
#include "properties/search/survey.h"

namespace sharkcheck {

/// Twins are two positions of one tree that are the same, or nearly so. This looks for them in one
/// `level`: the nodes that equally many bites lead to, in the tree's order. It adds to
/// Survey::twins and Survey::transpositions. Every best route passes through the nodes whose
/// subtrees hold both `first_best` and `last_best`.
void find_twins(const GameTree& tree, const std::vector<int>& level, int first_best, int last_best,
                Survey& found);

}  // namespace sharkcheck
