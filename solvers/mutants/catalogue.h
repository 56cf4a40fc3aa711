#pragma once

#include <string>
#include <vector>

#include "sharkcheck/solvers/solver.h"
#include "support/message.h"

namespace sharkcheck {

/// A plausible wrong solver.
struct Mutant {
  std::string name;    ///< Without "mutant:".
  std::string family;  ///< swimming, shark, backtracking, scoring, limits or tables
  /// As in "a solver whose shark stops at an empty cell".
  Message mistake;
  /// What is right, as in "the shark passes over empty cells".
  Message rule;
  /// Named "mutant:NAME". Its description joins the mistake and the rule in one sentence.
  SolverInfo solver;
};

const std::vector<Mutant>& mutants();

/// With or without "mutant:". Null if there is none.
const Mutant* find_mutant(std::string_view name);

}  // namespace sharkcheck
