#include "harness/solvers/campaign/opinions.h"

#include "sharkcheck/solvers/registry.h"

namespace sharkcheck {
namespace {

constexpr size_t kMostSolversCompared = 8;
constexpr size_t kMostFindingsCompared = 3;

std::optional<Opinion> opinion_of(SolverSubject subject, const Finding& finding,
                                  Deadline deadline) {
  Experiment plain = finding.experiment;
  plain.sanitized = false;
  const Outcome outcome = subject.run(plain, deadline);
  if (outcome.failure && outcome.failure->is_accident()) {
    return Opinion{subject.name(), std::string(name_of(outcome.failure->verdict())), false};
  }
  const std::optional<std::string> solution = subject.solution_of(*finding.start(), deadline);
  if (!solution || (!outcome.failure && !outcome.passed)) return std::nullopt;
  return Opinion{subject.name(), *solution, outcome.passed};
}

}  // namespace

void add_opinions(Result& result, std::vector<const SolverInfo*> solvers, WorkerLimits limits,
                  Deadline deadline) {
  if (solvers.size() > kMostSolversCompared) {
    std::erase_if(solvers,
                  [&](const SolverInfo* solver) { return solver->name != result.subject; });
  }
  for (const SolverInfo& real : real_solvers()) {
    if (std::find(solvers.begin(), solvers.end(), &real) == solvers.end()) solvers.push_back(&real);
  }
  for (Finding& finding :
       std::span(result.findings).first(std::min(result.findings.size(), kMostFindingsCompared))) {
    if (!finding.experiment.has_one_case() || finding.experiment.sanitized ||
        finding.intermittent || finding.failure.is_accident())
      continue;
    for (const SolverInfo* solver : solvers) {
      if (auto opinion = opinion_of({*solver, limits}, finding, deadline))
        finding.comparison.push_back(*opinion);
    }
  }
}

}  // namespace sharkcheck
