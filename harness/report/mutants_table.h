#pragma once

#include <string>

#include "sharkcheck/campaign/mutation_score.h"

namespace sharkcheck {

/// A Markdown table with a row for each mutant, and the totals under it.
std::string mutants_table(const std::vector<MutantScore>& scores);

}  // namespace sharkcheck
