#include "oracle/solution_check.h"

#include <fmt/format.h>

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
  const auto fail = [&](Kind kind, Message detail) {
    return Failure{kind, std::to_string(solution.score), std::move(detail), tree.start()};
  };
  if (solution.score != expected) return fail(Kind::kScore, "");
  if (solution.route && (node != 0 || *solution.route != tree.best_route())) {
    const std::optional<int> earned = replay(*solution.route, tree, node);
    if (earned != expected) {
      return fail(Kind::kRoute, earned ? say("Its route [{route}] earns {earned}, not {expected}.",
                                             {{"route", to_text(*solution.route)},
                                              {"earned", *earned},
                                              {"expected", expected}})
                                       : say("Its route [{route}] is not legal.",
                                             {{"route", to_text(*solution.route)}}));
    }
  }
  if (solution.tree_size && *solution.tree_size != tree[node].size) {
    return fail(Kind::kTreeSize,
                say("It counts {own} bites in the search tree, and there are {right}.",
                    {{"own", *solution.tree_size}, {"right", tree[node].size}}));
  }
  return std::nullopt;
}

std::string describe(const Solution& solution) {
  std::string text = fmt::format("score {}", solution.score);
  if (solution.tree_size) text += fmt::format(", tree size {}", *solution.tree_size);
  if (solution.route && !solution.route->empty()) text += ", route " + to_text(*solution.route);
  return text;
}

}  // namespace sharkcheck
