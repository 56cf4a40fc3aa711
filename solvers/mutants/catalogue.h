#pragma once

#include <string>
#include <vector>

#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {

/// A plausible wrong solver.
struct Mutant {
  std::string name;    ///< Without "mutant:".
  std::string family;  ///< swimming, shark, backtracking, scoring, limits or tables
  /// Completes "a solver ...", as in "whose shark stops at an empty cell".
  std::string mistake;
  /// What is right, as a sentence's second half: "the shark passes over empty cells".
  std::string rule;
  /// Named "mutant:NAME". Its description joins the mistake and the rule in one sentence.
  SolverInfo solver;
};

const std::vector<Mutant>& mutants();

}  // namespace sharkcheck
