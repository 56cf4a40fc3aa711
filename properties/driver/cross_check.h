#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "oracle/reference.h"
#include "oracle/verdict.h"
#include "oracle/watcher.h"
#include "properties/driver/undo_check.h"
#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {

/// Holds a solution against the subtree at `node`: the score, then the route replayed for legality
/// and score, then the tree size. Below the root, it is a solution of that node's position.
std::optional<Failure> check_solution(const Solution& solution, const GameTree& tree, int node = 0);

/// One line: "score 33, tree size 6, route (0,0) ...".
std::string describe(const Solution& solution);

/// One solver and its variants, ready to be held against the rules. Every check passes a case
/// that the solver does not take.
class CrossCheck {
 public:
  explicit CrossCheck(const SolverInfo& info);

  const SolverInfo& info() const { return *info_; }
  /// The solver itself is setup 0, and its variants follow.
  size_t setups() const { return solvers_.size(); }
  Solver& solver(size_t setup = 0) const { return *solvers_[setup]; }
  bool takes(const Case& start) const { return is_board(start) || takes_positions_; }

  /// What solve() gives.
  std::optional<Failure> answers(const GameTree& tree, size_t setup = 0);

  /// What observe() shows and gives. With `steps`, each fish's turn too.
  std::optional<Failure> states(const Reference& reference, size_t setup = 0, bool steps = false);

  /// What solve_batch() gives for the cases of `trees`.
  struct BatchFailure {
    size_t index;
    Failure failure;
  };
  std::optional<BatchFailure> batch(std::span<const GameTree> trees, size_t setup = 0);

  /// Everything that one case can show, for every setup: the above, with some of the tree's
  /// positions as the batch, and `script`. This decides verdicts; the searches run cheaper parts of
  /// it.
  std::optional<Failure> everything(const Reference& reference, const Script& script = {});

 private:
  std::optional<Failure> subtrees(const GameTree& tree, size_t setup);
  std::optional<Failure> attribute(std::optional<Failure> failure, size_t setup) const;

  const SolverInfo* info_;
  std::vector<std::unique_ptr<Solver>> solvers_;
  bool takes_positions_;
  Watcher watcher_;
  std::vector<Case> starts_;
  std::vector<Solution> solutions_;
};

}  // namespace sharkcheck
