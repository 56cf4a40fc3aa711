#include "harness/campaign/check.h"

#include "harness/cli/command.h"
#include "harness/cli/options.h"
#include "harness/cli/publish.h"

namespace sharkcheck {
namespace {

int run(const Arguments& arguments) {
  return publish(arguments, "check", [&] {
    const CheckOptions options{read_programs(arguments, arguments.operands()),
                               read_program_options(arguments), arguments.has("sanitize"),
                               arguments.text("profile")};
    if (options.programs.empty())
      throw InputError("give a program to check, or --command. See --help.");
    return check(read_session(arguments), options);
  });
}

}  // namespace

Subcommand check_command() {
  return {
      "check",
      "PROGRAM...",
      "Find a board that your program gets wrong, and say why",
      "A program is a C, C++, Python, Java or JavaScript source file, an executable, or a folder "
      "of "
      "source files. Each gets the stored findings and the corpus, then directed boards for 5 "
      "seconds; "
      "several programs share a --time. Programs run with your rights: this is no sandbox.",
      {"check my_solution.cpp", "check --command 'ruby shark.rb' --time 1m"},
      options_named(
          {"command", "@run", "@limits", "@program"},
          {{"profile", "NAME", "run only this generator's boards; `gen --help` lists them"},
           {"sanitize", "", "also run C and C++ under ASan and UBSan, as a result of its own"}}),
      run};
}

}  // namespace sharkcheck
