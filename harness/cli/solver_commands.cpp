// The commands that describe the solvers and the mutants.

#include <algorithm>

#include "harness/cli/console.h"
#include "harness/cli/options.h"
#include "harness/report/json_report.h"
#include "harness/report/mutants_table.h"
#include "harness/report/pages.h"
#include "harness/report/report_file.h"
#include "harness/solvers/mutation/mutation_score.h"
#include "sharkcheck/solvers/registry.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

std::vector<const Mutant*> read_mutants(const Arguments& arguments) {
  std::vector<const SolverInfo*> named;
  for (const std::string& name : arguments.operands) {
    named.push_back(&find_solver(name.starts_with("mutant:") ? name : "mutant:" + name));
  }
  std::vector<const Mutant*> chosen;
  for (const Mutant& mutant : mutants()) {
    if (named.empty() || std::count(named.begin(), named.end(), &mutant.solver) > 0)
      chosen.push_back(&mutant);
  }
  return chosen;
}

int run_mutants(const Arguments& arguments) {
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
  if (const auto page = arguments.get("html"))
    write_report(*page, mutants_page(scores, options.seed, clock.seconds(), invocation()));
  const auto is_killed = [](const MutantScore& score) { return score.killed(); };
  return std::all_of(scores.begin(), scores.end(), is_killed) ? kExitPass : kExitFinding;
}

int list_solvers(const Arguments& arguments) {
  require_operands(arguments, 0, 0);
  std::string text;
  const auto list = [&](const SolverInfo& solver) {
    text += solver.name + "\n";
    if (arguments.has("names")) return;
    Words variants;
    for (const SolverVariant& variant : solver.variants) variants.push_back(variant.name);
    text += wrap(
        solver.description + (variants.empty() ? "" : " Variants: " + join(variants, ", ") + "."),
        "    ");
  };
  for (const SolverInfo& solver : real_solvers()) list(solver);
  for (const Mutant& mutant : mutants()) list(mutant.solver);
  print_data(arguments.has("json") ? json_solvers() : text);
  return kExitPass;
}

}  // namespace

Subcommand mutants_command() {
  po::options_description options = own_options({"seed", "jobs", "json", "html"});
  options.add_options()("thorough", "more seeds and longer budgets; takes minutes");
  return {"mutants",
          "[NAME...]",
          "Measure how well the harness catches known faults",
          "For each mutant, it gives the cases and time that each method takes to catch it. The "
          "exit status is 1 if the corpus lets one live.",
          {"mutants", "mutants full-clear-unrecorded --thorough"},
          options,
          run_mutants,
          true};
}

Subcommand solvers_command() {
  po::options_description options = own_options({"json"});
  options.add_options()("names", "print only the names");
  return {"solvers",
          "",
          "List the solvers and the mutants",
          "A mutant is a solver that is wrong on purpose, and goes wherever a solver does.",
          {"solvers --names"},
          options,
          list_solvers};
}

}  // namespace sharkcheck
