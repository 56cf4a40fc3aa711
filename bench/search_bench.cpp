// Full clears found a second, no two with the same best route. Routes repeat more the more there
// are, so both ways start cold and stop at the same count.

#include <benchmark/benchmark.h>

#include <unordered_set>

#include "baseline.h"
#include "game/writer.h"
#include "oracle/game_tree.h"
#include "properties/search/edits.h"
#include "properties/search/generator.h"

namespace sharkcheck {
namespace {

constexpr size_t kRoutes = 100;

/// `start(seed)` returns a function that gives the next full clear.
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

BENCHMARK(filter_uniform_boards)->Name("full-clear/baseline");
BENCHMARK(draw_from_profile)->Name("full-clear/directed");

}  // namespace
}  // namespace sharkcheck
