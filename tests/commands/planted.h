#pragma once

#include <cstdlib>

#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {

/// With this variable, every planted fault is gone.
inline bool is_mended() {
  static const bool mended = std::getenv("PLANTED_MENDED") != nullptr;
  return mended;
}

/// Those that come to no harm, and that one call of solve() mostly does not show to be wrong.
std::vector<SolverInfo> subtle_solvers();

}  // namespace sharkcheck
