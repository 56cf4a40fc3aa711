#include "properties/driver/cross_check.h"

#include <fmt/format.h>

#include "game/writer.h"
#include "oracle/rules.h"
#include "properties/driver/worker_state.h"

namespace sharkcheck {
namespace {

using Method = Call::Method;

/// Announces each call before the solver gets it.
class LoggedSolver : public Solver {
 public:
  LoggedSolver(std::unique_ptr<Solver> solver, size_t setup, WorkerState& state,
               const CrossCheck::OnSolved& on_solved)
      : solver_(std::move(solver)), setup_(setup), state_(state), on_solved_(on_solved) {}

  Solution solve(const Case& start) override {
    state_.announce(Method::kSolve, setup_, {&start, 1});
    const Solution solution = solver_->solve(start);
    if (on_solved_) on_solved_(start, solution);
    return solution;
  }
  bool takes_positions() const override { return solver_->takes_positions(); }
  Solution observe(const Case& start, Observer& observer) override {
    state_.announce(observer.wants_steps() ? Method::kObserveSteps : Method::kObserve, setup_,
                    {&start, 1});
    return solver_->observe(start, observer);
  }
  void solve_batch(std::span<const Case> starts, std::span<Solution> solutions) override {
    state_.announce(Method::kBatch, setup_, starts);
    solver_->solve_batch(starts, solutions);
  }
  std::unique_ptr<UndoMachine> undo_machine(const Position& start) override {
    return solver_->undo_machine(start);
  }

 private:
  std::unique_ptr<Solver> solver_;
  size_t setup_;
  WorkerState& state_;
  const CrossCheck::OnSolved& on_solved_;
};

}  // namespace

CrossCheck::CrossCheck(const SolverInfo& info, WorkerState* state) : info_(&info), state_(state) {
  unlogged_ = solvers_.emplace_back(info.make()).get();
  for (const SolverVariant& variant : info.variants) solvers_.push_back(variant.make());
  for (size_t setup = 0; state != nullptr && setup < setups(); ++setup) {
    solvers_[setup] =
        std::make_unique<LoggedSolver>(std::move(solvers_[setup]), setup, *state, on_solved_);
  }
  takes_positions_ = solver().takes_positions();
}

void CrossCheck::announce(Method method, const Case& start, const Script& bytes) const {
  if (state_ != nullptr) state_->announce(method, 0, {&start, 1}, bytes);
}

std::optional<Failure> CrossCheck::attribute(std::optional<Failure> failure, size_t setup) {
  if (failure && setup > 0) {
    failure->detail =
        joined({fmt::format("This is its variant '{}'.", info_->variants[setup - 1].name),
                failure->detail});
  }
  if (failure) latest_failure_ = failure;
  return failure;
}

std::optional<Failure> CrossCheck::pass_on(std::optional<Failure> failure) {
  if (!failure || !sink_) return failure;
  latest_failure_.reset();
  ++passed_on_;
  sink_(std::move(*failure));
  return std::nullopt;
}

bool CrossCheck::judge_solves_of(const std::function<void()>& code) {
  const uint64_t before = passed_on_;
  on_solved_ = [this](const Case& start, const Solution& solution) {
    pass_on(check_solution(solution, GameTree(start)));
  };
  code();
  on_solved_ = nullptr;
  return passed_on_ > before;
}

std::optional<Failure> CrossCheck::answers(const GameTree& tree, size_t setup) {
  if (!takes(tree.start())) return std::nullopt;
  ++answers_;
  return pass_on(attribute(check_solution(solver(setup).solve(tree.start()), tree), setup));
}

std::optional<Failure> CrossCheck::states(const Reference& reference, size_t setup, bool steps) {
  const GameTree& tree = reference.tree();
  if (!takes(tree.start())) return std::nullopt;
  watcher_.start(reference, steps);
  const Solution solution = solver(setup).observe(tree.start(), watcher_);
  std::optional<Failure> failure = check_solution(solution, tree);
  if (const std::optional<WrongState> wrong = watcher_.finish()) {
    if (!failure || failure->kind != Kind::kScore) {
      failure = {wrong->kind, std::to_string(solution.score), "", tree.start()};
    }
    failure->detail = fmt::format("It leaves the rules {}: {}.", wrong->where(), wrong->text);
  }
  return attribute(std::move(failure), setup);
}

std::optional<Failure> CrossCheck::batch(std::span<const GameTree> trees, size_t setup) {
  starts_.clear();
  for (const GameTree& tree : trees) {
    if (takes(tree.start())) starts_.push_back(tree.start());
  }
  solutions_.assign(starts_.size(), Solution{-1});
  solver(setup).solve_batch(starts_, solutions_);
  const Solution* solution = solutions_.data();
  for (const GameTree& tree : trees) {
    auto failure = takes(tree.start()) ? check_solution(*solution++, tree) : std::nullopt;
    if (!failure) continue;
    failure->detail = joined({fmt::format("This is case {} of a batch of {}.",
                                          solution - solutions_.data(), starts_.size()),
                              failure->detail});
    failure = pass_on(attribute(std::move(failure), setup));
    if (failure) return failure;
  }
  return std::nullopt;
}

std::optional<Failure> CrossCheck::script(const Case& start, const Script& steps, size_t setup) {
  const auto machine = solver(setup).undo_machine(rules::opening(start));
  if (!machine) return std::nullopt;
  if (state_ != nullptr) state_->announce(Method::kScript, setup, {&start, 1}, steps);
  return attribute(check_script(*machine, start, steps), setup);
}

std::optional<Failure> CrossCheck::subtrees(const GameTree& tree, size_t setup) {
  constexpr int kMostSubtrees = 8;
  const int stride = 1 + tree.size() / kMostSubtrees;
  starts_.assign(1, tree.start());
  for (int node = stride; node < tree.size() && takes_positions_; node += stride) {
    starts_.emplace_back(tree[node].position);
  }
  solutions_.assign(starts_.size(), Solution{-1});
  solver(setup).solve_batch(starts_, solutions_);
  for (size_t at = 0; at < starts_.size(); ++at) {
    const int node = static_cast<int>(at) * stride;
    auto failure = check_solution(solutions_[at], tree, node);
    if (!failure) continue;
    // Beside the calls that were made, a failure must be what the last of them shows.
    if (sink_ && state_->briefing.reports == Briefing::Reports::kWithCalls) {
      pass_on(attribute(check_solution(solutions_[at], GameTree(starts_[at])), setup));
      continue;
    }
    if (node > 0) {
      failure = {Kind::kSubtree, std::to_string(solutions_[0].score),
                 fmt::format("Started from the position after route {}, it gives {}. The rules "
                             "give score {}, tree size {}.",
                             to_text(tree[node].route), describe(solutions_[at]), tree[node].value,
                             tree[node].size),
                 tree.start()};
    }
    return attribute(std::move(failure), setup);
  }
  return std::nullopt;
}

std::optional<Failure> CrossCheck::everything(const Reference& reference, const Script& steps) {
  const GameTree& tree = reference.tree();
  if (!takes(tree.start())) return std::nullopt;
  for (size_t setup = 0; setup < setups(); ++setup) {
    auto failure = states(reference, setup);
    if (failure) {
      // Watching each fish costs more, and names the very turn that went wrong.
      const auto closer = states(reference, setup, true);
      return closer && closer->verdict() == failure->verdict() ? closer : failure;
    }
    failure = attribute(check_solution(solver(setup).solve(tree.start()), tree), setup);
    if (!failure && tree.size() <= kSide) failure = states(reference, setup, true);
    if (!failure) failure = subtrees(tree, setup);
    if (!failure) failure = script(tree.start(), steps, setup);
    if (failure) return failure;
  }
  return std::nullopt;
}

std::optional<Failure> CrossCheck::run(const Call& call, bool answers_only) {
  // A variant that has gone since the call was stored leaves it to the solver itself.
  const size_t setup = call.setup < setups() ? call.setup : 0;
  if (call.method != Method::kBatch) tree_.grow(call.cases[0]);
  std::optional<Failure> failure;
  for (uint32_t made = 0; made < call.times && !failure; ++made)
    failure = run_once(call, setup, answers_only);
  return failure;
}

std::optional<Failure> CrossCheck::run_once(const Call& call, size_t setup, bool answers_only) {
  if (call.method == Method::kBatch) {
    return batch(std::vector<GameTree>(call.cases.begin(), call.cases.end()), setup);
  }
  if (call.method == Method::kScript) return script(call.cases[0], call.bytes, setup);
  if (call.method == Method::kSolve || call.method == Method::kProperty)
    return answers(tree_, setup);
  reference_.reset(call.cases[0]);
  if (call.method != Method::kEveryCheck)
    return states(reference_, setup, call.method == Method::kObserveSteps);
  if (!answers_only) return everything(reference_, call.bytes);
  std::optional<Failure> failure;
  for (size_t each = 0; each < setups() && !failure; ++each)
    failure = answers(reference_.tree(), each);
  return failure;
}

}  // namespace sharkcheck
