#include "properties/driver/cross_check.h"

#include <fmt/core.h>

#include "game/writer.h"

namespace sharkcheck {
namespace {

/// What `route` earns from `node`, or nothing if it is illegal.
std::optional<int> replay(const Route& route, const GameTree& tree, int node) {
  Route whole = node == 0 ? Route{} : tree[node].route;
  if (whole.size() + route.size() > Route::kCapacity) return std::nullopt;
  for (const Cell cell : route) whole.push_back(cell);
  const std::optional<int> end = tree.find(whole);
  if (!end) return std::nullopt;
  return tree[*end].score - (node == 0 ? 0 : tree[node].score);
}

}  // namespace

std::optional<Failure> check_solution(const Solution& solution, const GameTree& tree, int node) {
  const int expected = node == 0 ? tree.answer() : tree[node].value;
  const auto fail = [&](Verdict verdict, const char* kind, std::string detail) {
    return Failure{verdict, kind, std::to_string(solution.score), std::move(detail)};
  };
  if (solution.score != expected) return fail(Verdict::kWrongAnswer, "score", "");
  if (solution.route) {
    const std::optional<int> earned = replay(*solution.route, tree, node);
    if (earned != expected) {
      return fail(Verdict::kInvariant, "route",
                  fmt::format("Its route [{}] {}.", to_text(*solution.route),
                              earned ? fmt::format("earns {}, not {}", *earned, expected)
                                     : "is not legal"));
    }
  }
  if (solution.tree_size && *solution.tree_size != tree[node].size) {
    return fail(Verdict::kInvariant, "tree-size",
                fmt::format("It counts {} bites in the search tree, and there are {}.",
                            *solution.tree_size, tree[node].size));
  }
  return std::nullopt;
}

std::string describe(const Solution& solution) {
  std::string text = fmt::format("score {}", solution.score);
  if (solution.tree_size) text += fmt::format(", tree size {}", *solution.tree_size);
  if (solution.route && !solution.route->empty()) text += ", route " + to_text(*solution.route);
  return text;
}

CrossCheck::CrossCheck(const SolverInfo& info) : info_(&info) {
  solvers_.push_back(info.make());
  for (const SolverVariant& variant : info.variants) solvers_.push_back(variant.make());
  takes_positions_ = solver().takes_positions();
}

std::optional<Failure> CrossCheck::attribute(std::optional<Failure> failure, size_t setup) const {
  if (failure && setup > 0) {
    failure->detail = fmt::format("This is its variant '{}'.{}{}", info_->variants[setup - 1].name,
                                  failure->detail.empty() ? "" : " ", failure->detail);
  }
  return failure;
}

std::optional<Failure> CrossCheck::answers(const GameTree& tree, size_t setup) {
  if (!takes(tree.start())) return std::nullopt;
  return attribute(check_solution(solver(setup).solve(tree.start()), tree), setup);
}

std::optional<Failure> CrossCheck::states(const Reference& reference, size_t setup, bool steps) {
  const GameTree& tree = reference.tree();
  if (!takes(tree.start())) return std::nullopt;
  watcher_.start(reference, steps);
  const Solution solution = solver(setup).observe(tree.start(), watcher_);
  std::optional<Failure> failure = check_solution(solution, tree);
  if (const std::optional<Departure> departure = watcher_.finish()) {
    if (!failure || failure->verdict != Verdict::kWrongAnswer) {
      failure = {Verdict::kInvariant, departure->kind, std::to_string(solution.score), ""};
    }
    failure->detail =
        fmt::format("It leaves the rules {}: {}.", departure->where(), departure->text);
  }
  return attribute(std::move(failure), setup);
}

std::optional<CrossCheck::BatchFailure> CrossCheck::batch(std::span<const GameTree> trees,
                                                          size_t setup) {
  starts_.clear();
  for (const GameTree& tree : trees) {
    if (takes(tree.start())) starts_.push_back(tree.start());
  }
  solutions_.assign(starts_.size(), Solution{-1});
  solver(setup).solve_batch(starts_, solutions_);
  const Solution* solution = solutions_.data();
  for (size_t index = 0; index < trees.size(); ++index) {
    if (!takes(trees[index].start())) continue;
    if (auto failure = check_solution(*solution++, trees[index])) {
      return BatchFailure{index, *attribute(std::move(failure), setup)};
    }
  }
  return std::nullopt;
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
    if (node > 0) {
      failure = {Verdict::kInvariant, "subtree", std::to_string(solutions_[0].score),
                 fmt::format("Started from the position after route {}, it gives {}. The rules "
                             "give score {}, tree size {}.",
                             to_text(tree[node].route), describe(solutions_[at]), tree[node].value,
                             tree[node].size)};
    }
    return attribute(std::move(failure), setup);
  }
  return std::nullopt;
}

std::optional<Failure> CrossCheck::everything(const Reference& reference, const Script& script) {
  const GameTree& tree = reference.tree();
  if (!takes(tree.start())) return std::nullopt;
  for (size_t setup = 0; setup < setups(); ++setup) {
    auto failure = states(reference, setup);
    if (failure) {
      // Watching each fish costs more, and names the very turn that went wrong.
      const auto closer = states(reference, setup, true);
      return closer && closer->verdict == failure->verdict ? closer : failure;
    }
    failure = answers(tree, setup);
    if (!failure && tree.size() <= kSide) failure = states(reference, setup, true);
    if (!failure) failure = subtrees(tree, setup);
    if (!failure) failure = attribute(check_script(solver(setup), tree.start(), script), setup);
    if (failure) return failure;
  }
  return std::nullopt;
}

}  // namespace sharkcheck
