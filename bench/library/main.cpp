// sharkcheck_library_bench: which mutants the two tests of docs/own-solver.md catch, with their
// defaults. Each mutant is given as a function from a board to a score.

#include <fmt/format.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>
#include <sys/resource.h>

#include "sharkcheck/testing.h"
#include "solvers/mutants/catalogue.h"

namespace sharkcheck {
namespace {

constexpr int kSeeds = 10;

using Function = std::function<int(const Board&)>;

/// With the children that have ended, since `agrees` forks.
double processor_seconds() {
  double seconds = 0;
  for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    for (const timeval time : {usage.ru_utime, usage.ru_stime})
      seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  }
  return seconds;
}

/// As RC_GTEST_PROP under RC_PARAMS="seed=N noshrink=1".
bool property_fails(const Function& mine, uint64_t seed) {
  rc::detail::TestParams params;
  params.seed = seed;
  params.disableShrinking = true;
  rc::detail::TestListenerAdapter silent;
  const auto property = [&](const Board& board) { RC_ASSERT(mine(board) == answer(board)); };
  return rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params, silent)
      .is<rc::detail::FailureResult>();
}

void print_table() {
  int by_agrees = 0;
  int by_every_seed = 0;
  int by_some_seed = 0;
  int failed_runs = 0;
  fmt::print("| mutant | agrees | its processor time | the property, seeds of {} |\n", kSeeds);
  fmt::print("| --- | --- | --- | --- |\n");
  for (const Mutant& mutant : mutants()) {
    const Function mine = [&](const Board& board) {
      return mutant.solver.make()->solve(board).score;
    };
    const double began = processor_seconds();
    const bool caught = !agrees(mine);
    const double seconds = processor_seconds() - began;
    int seeds = 0;
    for (int seed = 1; seed <= kSeeds; ++seed) seeds += property_fails(mine, seed) ? 1 : 0;
    fmt::print("| {} | {} | {:.2f} s | {} |\n", mutant.name, caught ? "fails" : "passes", seconds,
               seeds);
    std::fflush(stdout);
    by_agrees += caught ? 1 : 0;
    by_every_seed += seeds == kSeeds ? 1 : 0;
    by_some_seed += seeds > 0 ? 1 : 0;
    failed_runs += seeds;
  }
  fmt::print(
      "\nOf {} mutants, agrees catches {}. The property catches {:.1f} on the average seed, {} on "
      "every seed and {} on some seed.\n\n",
      mutants().size(), by_agrees, static_cast<double>(failed_runs) / kSeeds, by_every_seed,
      by_some_seed);
}

}  // namespace
}  // namespace sharkcheck

// NOLINTNEXTLINE(bugprone-exception-escape): RapidCheck catches what RC_ASSERT throws.
int main() try { sharkcheck::print_table(); } catch (const std::exception& error) {
  std::fprintf(stderr, "sharkcheck_library_bench: %s\n", error.what());
  return 3;
}
