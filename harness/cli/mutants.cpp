#include <algorithm>

#include "harness/cli/command.h"
#include "harness/cli/console.h"
#include "harness/cli/options.h"
#include "harness/mutation/mutation_score.h"
#include "harness/report/json_report.h"
#include "harness/report/mutants_table.h"
#include "harness/report/pages.h"
#include "sharkcheck/solvers/registry.h"

namespace sharkcheck {
namespace {

std::vector<const Mutant*> read_mutants(const Arguments& arguments) {
  std::vector<const SolverInfo*> named;
  for (const std::string& name : arguments.operands()) {
    named.push_back(&find_solver(name.starts_with("mutant:") ? name : "mutant:" + name));
  }
  std::vector<const Mutant*> chosen;
  for (const Mutant& mutant : mutants()) {
    if (named.empty() || std::count(named.begin(), named.end(), &mutant.solver) > 0)
      chosen.push_back(&mutant);
  }
  return chosen;
}

int run(const Arguments& arguments) {
  MeasureOptions options{read_mutants(arguments), read_seed(arguments), read_jobs(arguments)};
  if (arguments.has("thorough")) {
    options.seeds = 5;
    options.uniform_boards = 10'000'000;
    options.directed_seconds = 10;
    options.checker_seconds = 5;
  }
  options.log = [](const std::string& method) { print_message("measuring " + method); };
  const Stopwatch clock;
  const std::vector<MutantScore> scores = measure_mutants(options);
  if (interrupted()) throw InputError("interrupted");

  const std::string json = json_mutants(scores, options.seed, clock.seconds());
  print_data(arguments.has("json") ? json
                                   : mutants_table(scores) + "Repeat this run with --seed " +
                                         std::to_string(options.seed) + "\n");
  if (const auto page = arguments.text("html")) write_file(*page, mutants_page(json));
  const auto is_killed = [](const MutantScore& score) { return score.killed(); };
  return std::all_of(scores.begin(), scores.end(), is_killed) ? kExitPass : kExitFinding;
}

}  // namespace

Subcommand mutants_command() {
  return {"mutants",
          "[NAME...]",
          "Measure how well the harness catches known faults",
          "For each mutant, it gives the cases and time that each method takes to catch it. The "
          "exit status is "
          "1 if the corpus lets one live.",
          {"mutants", "mutants full-clear-unrecorded --thorough"},
          options_named({"seed", "jobs", "json", "html"},
                        {{"thorough", "", "more seeds and longer budgets; takes minutes"}}),
          run};
}

}  // namespace sharkcheck
