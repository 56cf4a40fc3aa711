// The least that a Solver has to be: it takes full boards and gives a score.

#include <sharkcheck/solvers/registry.h>

#include "own_solver.h"

namespace {

class OwnSolver : public sharkcheck::Solver {
 public:
  bool takes_positions() const override { return false; }

  sharkcheck::Solution solve(const sharkcheck::Case& start) override {
    return {.score = mine(std::get<sharkcheck::Board>(start))};
  }
};

}  // namespace

std::vector<sharkcheck::SolverInfo> sharkcheck::own_solvers() {
  return {{"own", "copies the grid at each bite", [] { return std::make_unique<OwnSolver>(); }}};
}
