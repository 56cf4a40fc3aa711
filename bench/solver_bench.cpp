// Boards solved a second, with no text involved.

#include <benchmark/benchmark.h>

#include "baseline.h"
#include "boards.h"
#include "sharkcheck/solvers/registry.h"
#include "solvers/simd/simd.h"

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

void run_baseline(benchmark::State& state, Sample sample) {
  const std::vector<Board> boards = sample_boards(sample, kBoards, kSeed);
  measure(state, [&] {
    for (const Board& board : boards) benchmark::DoNotOptimize(baseline_solve(board));
  });
}

void run_summarize(benchmark::State& state, Sample sample) {
  const std::vector<Board> boards = sample_boards(sample, kBoards, kSeed);
  std::vector<Summary> summaries(kBoards);
  measure(state, [&] { summarize(boards, summaries); });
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
  add("uniform boards/baseline", run_baseline, Sample::kUniform);
  add("uniform boards/simd", run_summarize, Sample::kUniform);
  add("live boards/baseline", run_baseline, Sample::kLive);
  add("live boards/simd", run_summarize, Sample::kLive);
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
