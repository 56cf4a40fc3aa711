#pragma once

#include <string>

#include "harness/solvers/mutation/mutation_score.h"

// A method is one way to choose cases, such as the corpus, the fuzzer or uniformly random boards.
// This table tells how many cases and seconds each takes to catch each mutant.

namespace sharkcheck {

/// A sentence or two on one of kMethods.
std::string_view describe_method(const std::string& method);

/// Survivors, and then those that the fewest uniform boards show.
std::vector<MutantScore> hardest_first(std::vector<MutantScore> scores);

/// The cost of catching each mutant by each method, and the totals, in 80 columns.
std::string mutants_table(const std::vector<MutantScore>& scores);

}  // namespace sharkcheck
