#include "harness/solvers/coverage/coverage.h"

#include "harness/solvers/workers/fuzz_target.h"
#include "sharkcheck/game/text.h"
#include "support/errors.h"
#include "support/random.h"

namespace sharkcheck {
namespace {

constexpr size_t kScriptSteps = 32;

/// What the commands do with these cases: every check, each fish's turn, a script and a batch.
Experiment experiment_on(const SolverInfo& solver, const std::vector<Case>& cases,
                         const Corpus& more) {
  Experiment experiment{{}, true};
  Random random(0);
  for (const Case& start : cases) {
    Script script(kScriptSteps);
    for (uint8_t& step : script) step = random.below(4);
    experiment.calls.push_back({Call::Method::kEveryCheck, {start}, script});
  }
  for (size_t setup = 0; setup <= solver.variants.size(); ++setup) {
    experiment.calls.push_back({Call::Method::kBatch, cases, {}, setup});
  }
  for (const Finding& finding : more.findings) {
    if (finding.experiment.is_text()) continue;
    experiment.calls.insert(experiment.calls.end(), finding.experiment.calls.begin(),
                            finding.experiment.calls.end());
  }
  return experiment;
}

std::vector<FileCoverage> profile(const SolverInfo& solver, const Experiment& experiment,
                                  WorkerLimits limits) {
  const ScratchFolder scratch;
  const fs::path raw = scratch.path() / "run.profraw";
  // Screening for a failure that no solver has makes it go on past all others.
  WorkerCommand command =
      sanitized_command({&solver}, {Request::Type::kScreen, experiment, {Kind::kStoredAnswer}});
  command.command.environment.push_back("LLVM_PROFILE_FILE=" + raw.string());
  Worker worker(command, limits);
  worker.run_until({});
  if (const auto& death = worker.death()) {
    throw InputError(
        solver.name + " did not live to the end, so it left no profile. Mend this first: " +
        death->detail + (death->start ? "\nIts last case:\n" + to_text(*death->start) : ""));
  }
  if (!worker.finished()) throw HarnessError("the run was cut short");
  return read_profile(command.command.arguments[0], raw);
}

}  // namespace

SourceCoverage measure_coverage(const SolverInfo& solver, const Corpus& more, WorkerLimits limits) {
  std::vector<Case> cases;
  for (const Corpus* corpus : {&built_in_corpus(), &more}) {
    for (const StoredCase& stored : corpus->cases) cases.push_back(stored.start);
  }
  SourceCoverage coverage{solver.name, cases.size(),
                          profile(solver, experiment_on(solver, cases, more), limits)};
  // Every solver's file runs a little, to register it. A run with no case shows how much.
  for (const FileCoverage& idle : profile(solver, {{}, true}, limits)) {
    // The helpers that lie beside the built-in solvers are no solver's own.
    const fs::path support = (idle.file.parent_path() / "../../support").lexically_normal();
    const bool is_built_in = idle.file.native().ends_with("/solvers/mutants/catalogue.cpp");
    std::erase_if(coverage.files, [&](const FileCoverage& file) {
      return (file.file == idle.file && file.lines == idle.lines) ||
             (is_built_in && file.file.parent_path() == support);
    });
  }
  if (coverage.files.empty()) {
    throw InputError(solver.name +
                     " ran no instrumented code. Give its files to sharkcheck_add_harness().");
  }
  return coverage;
}

}  // namespace sharkcheck
