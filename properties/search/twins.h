#pragma once

#include "properties/search/outline.h"
#include "properties/search/survey.h"

namespace sharkcheck {

/// Fills in Survey::twins and Survey::transpositions. Every best route passes through the nodes
/// whose subtrees hold both `first_best` and `last_best`.
void find_twins(const Outline& tree, int first_best, int last_best, Survey& found);

}  // namespace sharkcheck
