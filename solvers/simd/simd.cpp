// The vector solver as its callers see it. simd/kernel.h says how it works.

#include "sharkcheck/solvers/solver.h"
#include "solvers/simd/routes.h"
#include "solvers/simd/search.h"

namespace sharkcheck {
namespace simd {
namespace {

BestRoute first_route(const Case& start) { return {first_bite(start, 0), 0}; }

/// Works in place, because reading a route back just after writing its bytes stalls.
void fill_solution(Summary summary, BestRoute best, Solution& solution) {
  solution.score = summary.score;
  best.append_to(solution.route.emplace());
  solution.tree_size = summary.tree_size;
  solution.memo_hits = 0;
}

Solution solution_of(Summary summary, BestRoute best) {
  Solution solution;
  fill_solution(summary, best, solution);
  return solution;
}

class Simd : public Solver {
 public:
  explicit Simd(const Kernel& kernel) : kernel_(kernel) {}

  Solution solve(const Case& start) override {
    BestRoute best = first_route(start);
    RouteKeeper keeper(&best);
    Summary summary;
    search(kernel_, std::span(&start, 1), &summary, keeper);
    return solution_of(summary, best);
  }

  Solution observe(const Case& start, Observer& observer) override {
    BestRoute best = first_route(start);
    Reporter reporter(&best, observer);
    if (const Bite bite = first_bite(start, 0); faces_wall(bite.shark)) {
      School school;
      fill_school(start, school);
      reporter.show_last_bite(school, bite, 0);
    }
    Summary summary;
    search(kernel_, std::span(&start, 1), &summary, reporter);
    return solution_of(summary, best);
  }

  void solve_batch(std::span<const Case> starts, std::span<Solution> solutions) override {
    for (size_t first = 0; first < starts.size(); first += Bite::kMostOwners) {
      const std::span<const Case> part = part_from(starts, first);
      summaries_.resize(part.size());
      best_.resize(part.size());
      std::transform(part.begin(), part.end(), best_.begin(), first_route);
      RouteKeeper keeper(best_.data());
      search(kernel_, part, summaries_.data(), keeper);
      for (size_t at = 0; at < part.size(); ++at) {
        fill_solution(summaries_[at], best_[at], solutions[first + at]);
      }
    }
  }

 private:
  Kernel kernel_;
  std::vector<Summary> summaries_;
  std::vector<BestRoute> best_;
};

SolverFactory factory_for(const Kernel& kernel) {
  return [kernel] { return std::make_unique<Simd>(kernel); };
}

}  // namespace
}  // namespace simd

// Weak, and all that this file exports, so that a test's harness can put a faulty one in its place.
__attribute__((weak)) SolverInfo simd_solver() {
  SolverInfo info{"simd", "Searches many positions at once, one in each byte of a vector.",
                  simd::factory_for(simd::kernels().front())};
  for (const simd::Kernel& kernel : simd::kernels()) {
    info.variants.push_back({kernel.name, simd::factory_for(kernel)});
  }
  return info;
}

}  // namespace sharkcheck
