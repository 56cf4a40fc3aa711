#pragma once

#include <functional>
#include <string_view>

#include "game/reader.h"
#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {

struct SolveOptions {
  /// Follow each answer with a space and its route, if the solver gives one with any bite in it.
  bool route = false;
  /// How many threads may solve at once. Input of under some thousand cases starts none.
  int jobs = 1;
};

/// Gives `write` one answer a line for each case, in input order and in constant memory. It is
/// called on the calling thread, with whole lines, and should pass them on unbuffered: when the
/// input falls silent, all that has been read is answered at once.
///
/// Bad input, or a position for a solver that takes none, throws an InputError after the cases
/// before it have been answered. Stops early on an interrupt.
void solve_stream(CaseReader& reader, const SolverInfo& solver, const SolveOptions& options,
                  const std::function<void(std::string_view)>& write);

}  // namespace sharkcheck
