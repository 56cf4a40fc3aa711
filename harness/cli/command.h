#pragma once

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/variables_map.hpp>

#include <optional>
#include <variant>

#include "harness/cli/publish.h"
#include "support/message.h"
#include "support/text.h"

namespace sharkcheck {

namespace po = boost::program_options;

/// A command line whose values have all been checked.
struct Arguments {
  po::variables_map values;
  GivenOptions given;
  Words operands;

  bool has(const std::string& name) const { return given.contains(name); }

  /// The value that was given, or else the default, if there is one.
  template <typename Value = std::string>
  std::optional<Value> get(const std::string& name) const {
    return values[name].empty() ? std::nullopt : std::optional(values[name].as<Value>());
  }
  Words list(const std::string& name) const { return get<Words>(name).value_or(Words{}); }
};

struct Subcommand {
  std::string name;  ///< One word, or two for the corpus commands.
  std::string operands;
  Message summary;
  Message details;
  Words examples;  ///< Each without "sharkcheck ".
  po::options_description options;
  /// Gives the exit status, or a report to publish.
  std::variant<int (*)(const Arguments&), Report (*)(const Arguments&), Draft (*)(const Arguments&)>
      run;
  /// It serves the upkeep of sharkcheck itself, so the help lists it apart.
  bool is_for_maintainers = false;
};

Subcommand check_command();
Subcommand verify_command();
Subcommand fuzz_command();
Subcommand replay_command();
Subcommand coverage_command();
Subcommand explain_command();
Subcommand shrink_command();
Subcommand solve_command();
Subcommand gen_command();
Subcommand mutants_command();
Subcommand solvers_command();
std::vector<Subcommand> corpus_commands();

}  // namespace sharkcheck
