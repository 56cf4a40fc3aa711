#include "harness/bulk/solve_stream.h"
#include "harness/cli/command.h"
#include "harness/cli/console.h"
#include "harness/cli/options.h"
#include "sharkcheck/solvers/registry.h"

namespace sharkcheck {
namespace {

int run(const Arguments& arguments) {
  const SolverInfo& solver = find_solver(arguments.text("solver").value_or("simd"));
  const SolveOptions options{arguments.has("route"), read_jobs(arguments)};
  std::vector<std::string> files = arguments.operands();
  if (files.empty()) files.emplace_back("-");
  for (const std::string& file : files) {
    const Descriptor input = file == "-" ? Descriptor() : open_for_reading(file);
    CaseReader reader(input ? input.get() : STDIN_FILENO, input ? file : "stdin");
    solve_stream(reader, solver, options, print_data);
  }
  return kExitPass;
}

}  // namespace

Subcommand solve_command() {
  return {"solve",
          "[FILE...]",
          "Print the answer to every board",
          "It reads the files, or standard input, and prints one answer a line.",
          {"solve board.txt --route", "gen --count 1000 | sharkcheck solve"},
          options_named({"jobs"}, {{"solver", "NAME", "a solver or mutant:NAME (default: simd)"},
                                   {"route", "", "print a best route after each answer"}}),
          run};
}

}  // namespace sharkcheck
