#pragma once

#include <string>
#include <string_view>

#include "sharkcheck/game/board.h"
#include "sharkcheck/solvers/solver.h"

// Self-contained pages, which need no network and no server.

namespace sharkcheck {

/// The replay and the search tree. With a solver, also where it leaves the rules.
std::string explain_page(const Case& start, const SolverInfo* solver_or_null);

/// From the --json output of check, fuzz, verify or replay. It runs the mutants that the report
/// names, and never any other subject. Throws InputError if the text is not such a report.
std::string report_page(std::string_view report_json);

/// From the --json output of mutants. Throws InputError if the text is not such a report.
std::string mutants_page(std::string_view mutants_json);

}  // namespace sharkcheck
