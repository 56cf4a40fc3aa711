#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "oracle/outcome.h"
#include "oracle/reference.h"
#include "oracle/solution_check.h"
#include "oracle/watcher.h"
#include "properties/driver/undo_check.h"
#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {

struct WorkerState;

/// One solver and its variants, ready to be held against the rules. Every check passes a case
/// that the solver does not take.
class CrossCheck {
 public:
  using OnSolved = std::function<void(const Case&, const Solution&)>;

  /// With `state`, each call of the solver is announced there.
  explicit CrossCheck(const SolverInfo& info, WorkerState* state = nullptr);

  /// The solver itself is setup 0, and its variants follow.
  size_t setups() const { return solvers_.size(); }
  Solver& solver(size_t setup = 0) const { return *solvers_[setup]; }
  /// For a caller that announces what it does as one call.
  Solver& unlogged_solver() const { return *unlogged_; }
  void announce(Call::Method method, const Case& start, const Script& bytes) const;
  /// How often answers() has called it.
  uint64_t calls() const { return answers_; }
  bool takes(const Case& start) const { return is_board(start) || takes_positions_; }

  /// From now on answers() and batch() hand each failure to `sink`, and give none. So whoever calls
  /// them goes on past it.
  void pass_failures_to(std::function<void(Failure)> sink) { sink_ = std::move(sink); }
  /// Runs `code`, which must not throw, and hands the sink each wrong solution that solve() gives
  /// meanwhile. True if there was one.
  bool judge_solves_of(const std::function<void()>& code);

  /// What solve() gives.
  std::optional<Failure> answers(const GameTree& tree, size_t setup = 0);

  /// What observe() shows and gives. With `steps`, each fish's turn too.
  std::optional<Failure> states(const Reference& reference, size_t setup = 0, bool steps = false);

  /// What solve_batch() gives for the cases of `trees`.
  std::optional<Failure> batch(std::span<const GameTree> trees, size_t setup = 0);

  /// What its undo machine does, if it has one.
  std::optional<Failure> script(const Case& start, const Script& steps, size_t setup = 0);

  /// Everything that one case can show, for every setup: the above, with some of the tree's
  /// positions as the batch, and `steps`. This decides verdicts; the searches run cheaper parts of
  /// it.
  std::optional<Failure> everything(const Reference& reference, const Script& steps = {});

  /// One call of an experiment. `answers_only` cuts "every check" down to solve().
  std::optional<Failure> run(const Call& call, bool answers_only = false);

  /// The latest failure that any of the checks has given since the last call of this.
  std::optional<Failure> take_failure() { return std::exchange(latest_failure_, std::nullopt); }

 private:
  std::optional<Failure> pass_on(std::optional<Failure> failure);
  std::optional<Failure> run_once(const Call& call, size_t setup, bool answers_only);
  std::optional<Failure> subtrees(const GameTree& tree, size_t setup);
  std::optional<Failure> attribute(std::optional<Failure> failure, size_t setup);

  const SolverInfo* info_;
  WorkerState* state_;
  std::vector<std::unique_ptr<Solver>> solvers_;
  Solver* unlogged_;
  uint64_t answers_ = 0;
  bool takes_positions_;
  std::optional<Failure> latest_failure_;
  std::function<void(Failure)> sink_;
  uint64_t passed_on_ = 0;
  OnSolved on_solved_;
  Watcher watcher_;
  Reference reference_;
  GameTree tree_;
  std::vector<Case> starts_;
  std::vector<Solution> solutions_;
};

}  // namespace sharkcheck
