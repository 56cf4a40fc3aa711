// Boards solved a second, with no text involved.

#include <benchmark/benchmark.h>

#include "baseline.h"
#include "boards.h"
#include "oracle/game_tree.h"
#include "properties/search/summary.h"
#include "sharkcheck/solvers/registry.h"
#include "solvers/simd/search.h"

namespace sharkcheck {
namespace {

/// Too many for the branch predictor to learn by heart.
constexpr size_t kBoards = 1 << 15;
constexpr uint64_t kSeed = 1;

template <class Pass>
void measure(benchmark::State& state, const Pass& pass) {
  while (state.KeepRunning()) {
    pass();
    benchmark::ClobberMemory();
  }
  state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(kBoards));
}

template <auto answer>
void run_each(benchmark::State& state, Sample sample) {
  const std::vector<Board> boards = sample_boards(sample, kBoards, kSeed);
  measure(state, [&] {
    for (const Board& board : boards) benchmark::DoNotOptimize(answer(board));
  });
}

template <class Result, void (*weigh)(std::span<const Board>, std::span<Result>)>
void run_together(benchmark::State& state, Sample sample) {
  const std::vector<Board> boards = sample_boards(sample, kBoards, kSeed);
  std::vector<Result> results(kBoards);
  measure(state, [&] { weigh(boards, results); });
}

void run_solver(benchmark::State& state, const SolverFactory& make, size_t batch) {
  const std::vector<Board> boards = sample_boards(Sample::kLive, kBoards, kSeed);
  const std::vector<Case> starts(boards.begin(), boards.end());
  std::vector<Solution> solutions(batch);
  const auto solver = make();
  measure(state, [&] {
    for (size_t first = 0; first < kBoards; first += batch) {
      solver->solve_batch(std::span(starts).subspan(first, batch), solutions);
    }
  });
}

bool register_all() {
  const auto add = [](const std::string& name, auto... arguments) {
    benchmark::RegisterBenchmark(name.c_str(), arguments...);
  };
  add("uniform boards/baseline", run_each<baseline_solve>, Sample::kUniform);
  add("uniform boards/simd", run_together<simd::Summary, simd::summarize<Board>>, Sample::kUniform);
  add("live boards/baseline", run_each<baseline_solve>, Sample::kLive);
  add("live boards/simd", run_together<simd::Summary, simd::summarize<Board>>, Sample::kLive);
  add("live boards/the oracle's answer", run_each<answer_of>, Sample::kLive);
  add("live boards/the search's summary", run_together<Summary, summarize>, Sample::kLive);
  for (const SolverVariant& variant : find_solver("simd").variants) {
    add("live boards/simd with routes, " + variant.name, run_solver, variant.make, kBoards);
  }
  for (const SolverInfo& solver : real_solvers()) {
    add("live boards/" + solver.name + ", one at a time", run_solver, solver.make, 1);
  }
  return true;
}

[[maybe_unused]] const bool kRegistered = register_all();

}  // namespace
}  // namespace sharkcheck
