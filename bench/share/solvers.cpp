// The example solver, once as it is and once doing all its work twice. The difference between two
// runs is the solver's own time, in the sanitized build too, and no clock has to be read for it.

#include <sharkcheck/solvers/registry.h>

#include <utility>

#include "../../examples/own-solver/own_solver.h"

namespace {

class Example : public sharkcheck::Solver {
 public:
  explicit Example(bool twice) : twice_(twice) {}

  bool takes_positions() const override { return false; }

  sharkcheck::Solution solve(const sharkcheck::Case& start) override {
    const auto& board = std::get<sharkcheck::Board>(start);
    // It is a board from long ago, or the processor would still know its branches.
    if (twice_ && earlier_.size() < kDelay) earlier_.push_back(board);
    if (twice_) unused_ = mine(std::exchange(earlier_[calls_++ % kDelay], board));
    return {.score = mine(board)};
  }

 private:
  static constexpr size_t kDelay = 256;

  bool twice_;
  std::vector<sharkcheck::Board> earlier_;
  size_t calls_ = 0;
  volatile int unused_ = 0;
};

}  // namespace

std::vector<sharkcheck::SolverInfo> sharkcheck::own_solvers() {
  return {{"once", "", [] { return std::make_unique<Example>(false); }},
          {"twice", "", [] { return std::make_unique<Example>(true); }}};
}
