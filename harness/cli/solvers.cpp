#include "harness/cli/command.h"
#include "harness/cli/console.h"
#include "harness/cli/options.h"
#include "harness/report/json_report.h"
#include "sharkcheck/solvers/registry.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

int run(const Arguments& arguments) {
  require_operands(arguments, 0, 0);
  std::string text;
  const auto list = [&](const SolverInfo& solver) {
    text += solver.name + "\n";
    if (arguments.has("names")) return;
    std::vector<std::string> variants;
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

Subcommand solvers_command() {
  return {"solvers",
          "",
          "List the solvers and the mutants",
          "A mutant is a solver that is wrong on purpose, and goes wherever a solver does.",
          {"solvers --names"},
          options_named({"json"}, {{"names", "", "print only the names"}}),
          run};
}

}  // namespace sharkcheck
