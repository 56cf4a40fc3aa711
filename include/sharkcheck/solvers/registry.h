#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {

/// The solvers that are believed right, and that are checked unless the user names others.
const std::vector<SolverInfo>& real_solvers();

/// Another project defines this to put its solvers in front of the built-in ones. See
/// sharkcheck_add_harness() in CMake.
std::vector<SolverInfo> own_solvers();

/// A real solver, or "mutant:NAME". Throws an InputError that suggests the nearest name.
const SolverInfo& find_solver(std::string_view name);

/// The solvers with these names, each once, or all real solvers if there are no names.
std::vector<const SolverInfo*> select_solvers(const std::vector<std::string>& names);

}  // namespace sharkcheck
