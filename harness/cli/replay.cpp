#include "harness/campaign/replay.h"

#include <algorithm>

#include "harness/cli/command.h"
#include "harness/cli/options.h"
#include "harness/cli/publish.h"
#include "sharkcheck/solvers/registry.h"

namespace sharkcheck {
namespace {

/// In `--solver a b`, b is one more solver unless there is such a file.
bool names_a_solver(const std::string& word) {
  const auto is_named = [&](const SolverInfo& solver) { return solver.name == word; };
  std::error_code unknown;
  return !fs::exists(word, unknown) &&
         (word.starts_with("mutant:") ||
          std::any_of(real_solvers().begin(), real_solvers().end(), is_named));
}

Report run_replay(const Arguments& arguments) {
  ReplayOptions options;
  std::vector<std::string> names = read_solver_names(arguments, false);
  for (const std::string& operand : arguments.operands()) {
    if (!names.empty() && names_a_solver(operand)) {
      names.push_back(operand);
    } else {
      options.paths.emplace_back(operand == "-" ? "/dev/stdin" : operand);
    }
  }
  const SessionOptions session = read_session(arguments);
  if (options.paths.empty() && arguments.has("out")) options.paths.push_back(session.out);
  if (options.paths.empty() && session.corpora.empty())
    throw InputError("give a file or folder to replay. See --help.");
  options.programs = read_programs(arguments, arguments.list("program"));
  options.program_options = read_program_options(arguments);
  options.program_options.build.sanitize = arguments.has("sanitize");
  if (options.programs.empty() || !names.empty()) options.solvers = select_solvers(names);
  options.limits = read_limits(arguments);
  return replay(session, options);
}

int run(const Arguments& arguments) {
  return publish(arguments, "replay", [&] { return run_replay(arguments); });
}

}  // namespace

Subcommand replay_command() {
  return {"replay",
          "PATH...",
          "Run stored cases again",
          "A path is a file of cases, a raw libFuzzer artifact, or a folder of either. A solver "
          "fails if it "
          "differs from the rules or from a stored answer. Nothing is written to the folder.",
          {"replay corpus", "replay board.in --program my_solution.cpp"},
          options_named({"solver", "command", "@run", "@limits", "@program"},
                        {{"program", "FILE...", "run this program instead of the solvers"},
                         {"sanitize", "", "run the program's build with ASan and UBSan"}}),
          run};
}

}  // namespace sharkcheck
