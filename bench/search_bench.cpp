// What directed boards cost.

#include <benchmark/benchmark.h>

#include <unordered_set>

#include "baseline.h"
#include "game/writer.h"
#include "oracle/game_tree.h"
#include "properties/search/edits.h"
#include "properties/search/generator.h"
#include "properties/search/search.h"
#include "sharkcheck/solvers/registry.h"

namespace sharkcheck {
namespace {

constexpr size_t kRoutes = 100;

/// Full clears found a second, no two with the same best route. Routes repeat more the more there
/// are, so all ways stop at the same count. `start(seed)` returns a source of full clears.
template <class Start>
void collect_routes(benchmark::State& state, const Start& start) {
  for (uint64_t seed = 1; state.KeepRunning(); ++seed) {
    auto next = start(seed);
    std::unordered_set<std::string> routes;
    while (routes.size() < kRoutes) {
      const GameTree tree(next());
      if (tree.answer() == kFullScore) routes.insert(to_text(tree.best_route()));
    }
  }
  state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(kRoutes));
}

void filter_uniform_boards(benchmark::State& state) {
  collect_routes(state, [](uint64_t seed) {
    return [random = Random(seed)]() mutable {
      while (true) {
        const Board board = random_board(random);
        if (baseline_solve(board) == kFullScore) return board;
      }
    };
  });
}

void draw_from_profile(benchmark::State& state) {
  collect_routes(state, [](uint64_t seed) {
    return [generator = find_profile("full-clear").make(seed)] {
      Board board;
      generator->fill({&board, 1}, Deadline());
      return board;
    };
  });
}

void sift(benchmark::State& state) {
  collect_routes(state, [](uint64_t seed) {
    return [sieve = search_long_routes(seed, kFishCount), found = std::vector<Board>()]() mutable {
      while (found.empty()) sieve(found);
      const Board board = found.back();
      found.pop_back();
      return board;
    };
  });
}

std::vector<Board> first_mixed(int64_t count, uint64_t seed) {
  std::vector<Board> boards(count);
  find_profile("mixed").make(seed)->fill(boards, {});
  return boards;
}

void generate_mixed(benchmark::State& state) {
  for (uint64_t seed = 1; state.KeepRunning(); ++seed) first_mixed(state.range(), seed);
  state.SetItemsProcessed(state.iterations() * state.range());
}

/// The same boards as generate_mixed makes, answered by the recursive solver.
void answer_mixed(benchmark::State& state) {
  const auto solver = find_solver("recursive").make();
  for (uint64_t seed = 1; state.KeepRunning(); ++seed) {
    state.PauseTiming();
    const std::vector<Board> boards = first_mixed(state.range(), seed);
    state.ResumeTiming();
    for (const Board& board : boards) benchmark::DoNotOptimize(solver->solve(board));
  }
  state.SetItemsProcessed(state.iterations() * state.range());
}

BENCHMARK(filter_uniform_boards)->Name("full-clear/baseline");
BENCHMARK(draw_from_profile)->Name("full-clear/directed");
BENCHMARK(sift)->Name("full-clear/directed, once the bank is used up");
BENCHMARK(answer_mixed)->Name("first 2,000 mixed/baseline")->Arg(2000)->Iterations(10);
BENCHMARK(generate_mixed)->Name("first 2,000 mixed/generating")->Arg(2000)->Iterations(10);
BENCHMARK(answer_mixed)->Name("first 200,000 mixed/baseline")->Arg(200'000)->Iterations(1);
BENCHMARK(generate_mixed)->Name("first 200,000 mixed/generating")->Arg(200'000)->Iterations(1);

}  // namespace
}  // namespace sharkcheck
