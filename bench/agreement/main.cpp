// sharkcheck_agreement COUNT SEED: compares the score and tree size of every real solver, and of
// simd on each instruction set, on COUNT boards. Half of them are uniform and half are live.

#include <fmt/format.h>

#include <atomic>
#include <charconv>
#include <future>
#include <thread>

#include "../boards.h"
#include "game/writer.h"
#include "properties/search/summary.h"
#include "sharkcheck/solvers/registry.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr uint64_t kBatchSize = 5000;

std::vector<SolverVariant> contestants() {
  std::vector<SolverVariant> all;
  for (const SolverInfo& solver : real_solvers()) {
    if (solver.name != "simd") all.push_back({solver.name, solver.make});
  }
  for (const SolverVariant& variant : find_solver("simd").variants) {
    all.push_back({"simd on " + variant.name, variant.make});
  }
  return all;
}

struct Run {
  uint64_t count;
  uint64_t seed;
  std::vector<SolverVariant> solvers = contestants();
  std::atomic<uint64_t> next_batch = 0;
  std::atomic<uint64_t> boards = 0;
  std::atomic<uint64_t> bites = 0;
  std::atomic<bool> failed = false;
};

/// Holds each solver against summarize(), which is one more contestant.
void compare(Run& run, const std::vector<Board>& boards) {
  const std::vector<Case> starts(boards.begin(), boards.end());
  std::vector<Summary> summaries(boards.size());
  summarize(boards, summaries);
  for (const SolverVariant& solver : run.solvers) {
    std::vector<Solution> solutions(boards.size());
    solver.make()->solve_batch(starts, solutions);
    for (size_t at = 0; at < boards.size(); ++at) {
      const Solution& got = solutions[at];
      const Summary summary = summaries[at];
      const int tree_size = got.tree_size.value_or(-1);
      if (got.score == summary.score && tree_size == summary.tree_size) continue;
      fmt::print("{} gives score {} and tree size {}, and summarize() {} and {}, on\n{}",
                 solver.name, got.score, tree_size, summary.score, summary.tree_size,
                 to_text(starts[at]));
      run.failed = true;
      break;
    }
  }
  uint64_t bites = 0;
  for (const Summary summary : summaries) bites += summary.tree_size;
  run.bites += bites;
  run.boards += boards.size();
}

void work(Run& run) {
  while (!run.failed) {
    const uint64_t batch = run.next_batch++;
    if (batch * kBatchSize >= run.count) return;
    const uint64_t size = std::min(kBatchSize, run.count - batch * kBatchSize);
    const Sample sample = batch % 2 == 0 ? Sample::kLive : Sample::kUniform;
    compare(run, sample_boards(sample, size, derive_seed(run.seed, batch)));
  }
}

std::optional<uint64_t> parse_number(std::string_view word) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
  if (error != std::errc() || end != word.end()) return std::nullopt;
  return number;
}

bool agree(uint64_t count, uint64_t seed) {
  Run run{count, seed};
  std::vector<std::future<void>> workers(std::max(1U, std::thread::hardware_concurrency()));
  for (auto& worker : workers) worker = std::async(std::launch::async, work, std::ref(run));
  for (auto& worker : workers) worker.get();
  if (run.failed) return false;
  std::vector<std::string> names(run.solvers.size());
  for (size_t at = 0; at < names.size(); ++at) names[at] = run.solvers[at].name;
  fmt::print("{} agree on {} ({}), seed {}\n", join(names, ", "), counted(run.boards, "board"),
             counted(run.bites, "bite"), seed);
  return true;
}

}  // namespace
}  // namespace sharkcheck

int main(int argc, char** argv) try {
  const auto count = sharkcheck::parse_number(argc == 3 ? argv[1] : "");
  const auto seed = sharkcheck::parse_number(argc == 3 ? argv[2] : "");
  if (!count || !seed || *count == 0) {
    std::fputs("usage: sharkcheck_agreement COUNT SEED (whole numbers, COUNT from 1)\n", stderr);
    return 2;
  }
  return sharkcheck::agree(*count, *seed) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "sharkcheck_agreement: %s\n", error.what());
  return 3;
}
