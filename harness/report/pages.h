#pragma once

#include <string>

#include "harness/core/explain/divergence.h"
#include "harness/core/session/report.h"
#include "harness/solvers/mutation/mutation_score.h"
#include "support/message.h"

// Self-contained pages, which need no network and no server. They are in the user's language.

namespace sharkcheck {

/// What `explain` holds against the rules: a solver, a program, a route or a trace.
struct Contender {
  Message name;
  explain::DivergencePicture divergence;
  Message mistake;                         ///< What is known to be wrong with it, as of a mutant.
  bool is_route = false;                   ///< The replay plays it, and ends where it does.
  const Inspection* inspection = nullptr;  ///< Of a program.
  std::optional<std::string> answer = {};  ///< What a program printed, if that is wrong.
  bool is_model = false;                   ///< It stands in for a program that answers like it.
};

/// The replay and the search tree, with the wrong step marked.
std::string explain_page(const GameTree& tree, const std::optional<Contender>& contender = {});

/// Draws the JSON report. It runs the mutants that the report names, and never any other subject.
std::string report_page(const Report& report);

std::string mutants_page(const std::vector<MutantScore>& scores, uint64_t seed, double seconds,
                         const std::string& invocation);

}  // namespace sharkcheck
