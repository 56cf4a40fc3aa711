#pragma once

#include <string>
#include <vector>

#include "harness/cli/arguments.h"

namespace sharkcheck {

struct Subcommand {
  std::string name;  ///< One word, or two for the corpus commands.
  std::string operands;
  std::string summary;
  std::string details;
  std::vector<std::string> examples;  ///< Each without "sharkcheck ".
  std::vector<Option> options;
  /// Gives the exit status.
  int (*run)(const Arguments& arguments);
};

Subcommand solve_command();
Subcommand verify_command();
Subcommand fuzz_command();
Subcommand check_command();
Subcommand replay_command();
Subcommand shrink_command();
Subcommand explain_command();
Subcommand gen_command();
Subcommand mutants_command();
Subcommand solvers_command();
std::vector<Subcommand> corpus_commands();

}  // namespace sharkcheck
