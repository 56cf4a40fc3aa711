#pragma once

#include <string>

#include "harness/mutation/mutation_score.h"

namespace sharkcheck {

/// A Markdown table with a row for each mutant, and the totals under it.
std::string mutants_table(const std::vector<MutantScore>& scores);

}  // namespace sharkcheck
