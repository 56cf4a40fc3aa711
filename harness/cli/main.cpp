#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "harness/cli/command.h"
#include "harness/cli/console.h"
#include "harness/report/json_report.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using Words = std::vector<std::string>;

std::vector<Subcommand> all_commands() {
  std::vector<Subcommand> commands = {
      check_command(),  explain_command(), verify_command(), fuzz_command(),    replay_command(),
      shrink_command(), solve_command(),   gen_command(),    mutants_command(), solvers_command()};
  for (Subcommand& command : corpus_commands()) commands.push_back(std::move(command));
  return commands;
}

std::string overview(const std::vector<Subcommand>& commands, const std::string& prefix) {
  std::string text =
      "sharkcheck finds out whether a solver of the Teenage Shark puzzle is right.\n\n"
      "Usage: sharkcheck COMMAND [OPTION...]\n\nCommands:\n";
  std::string example;
  for (const Subcommand& command : commands) {
    if (!command.name.starts_with(prefix)) continue;
    text += hang("  " + command.name, command.summary, 19);
    if (example.empty()) example = command.examples.front();
  }
  return text + "\nExample:\n  sharkcheck " + example +
         "\n\n`sharkcheck COMMAND --help` says more. Exit status: 0 nothing wrong, 1 a finding,\n"
         "2 bad usage or input, 3 the harness failed, 130 interrupted.\n";
}

std::string help_for(const Subcommand& command) {
  std::string text = fmt::format("Usage: sharkcheck {}{}{} [OPTION...]\n\n{}\nOptions:\n",
                                 command.name, command.operands.empty() ? "" : " ",
                                 command.operands, wrap(command.summary + ". " + command.details));
  for (const Option& option : command.options) {
    text +=
        hang("  " + std::string(trim("--" + option.name + " " + option.value)), option.help, 23);
  }
  text += hang("  --help", "show this", 23);
  text += command.examples.size() == 1 ? "\nExample:\n" : "\nExamples:\n";
  for (const std::string& example : command.examples) text += "  sharkcheck " + example + "\n";
  return text;
}

bool has_option(const Words& words, const std::string& option) {
  const auto end = std::find(words.begin(), words.end(), "--");
  return std::find(words.begin(), end, option) != end;
}

int dispatch(Words words) {
  const std::vector<Subcommand> commands = all_commands();
  if (!words.empty() && words[0] == "--version") {
    print_data("sharkcheck " SHARKCHECK_VERSION "\n");
    return kExitPass;
  }
  bool wants_help = has_option(words, "--help") || has_option(words, "-h");
  if (!words.empty() && words[0] == "help") {
    wants_help = true;
    words.erase(words.begin());
  }
  const ptrdiff_t length = !words.empty() && words[0] == "corpus" ? 2 : 1;
  if (std::ssize(words) < length || words[length - 1].starts_with('-')) {
    const std::string text = overview(commands, length == 2 ? "corpus" : "");
    if (!wants_help) throw InputError("a command is needed.\n\n" + std::string(trim(text)));
    print_data(text);
    return kExitPass;
  }

  const std::string name = join({words.begin(), words.begin() + length}, " ");
  Words names{"corpus"};
  for (const Subcommand& command : commands) {
    names.push_back(command.name);
    if (command.name != name) continue;
    if (!wants_help)
      return command.run(Arguments({words.begin() + length, words.end()}, command.options));
    print_data(help_for(command));
    return kExitPass;
  }
  throw InputError(fmt::format("there is no command '{}'.{} `sharkcheck --help` lists them.", name,
                               suggestion(name, names)));
}

int fail(const Words& words, const std::exception& error, int status) {
  print_message(error.what());
  if (has_option(words, "--json")) write_all(STDOUT_FILENO, json_error(error.what()));
  return status;
}

int run(const Words& words) {
  try {
    return dispatch(words);
  } catch (const InputError& error) {
    return fail(words, error, kExitBadInput);
  } catch (const std::exception& error) {
    return fail(words, error, kExitHarnessFailed);
  }
}

}  // namespace
}  // namespace sharkcheck

int main(int count, char** words) {
  using namespace sharkcheck;
  // These come back from write() as errors, to be reported like any other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // A parent that ignores SIGCHLD would hide how the workers end.
  std::signal(SIGCHLD, SIG_DFL);
  catch_interrupts();
  set_invocation(words[0]);
  const int status = run({words + 1, words + count});
  return interrupted() ? kExitInterrupted : status;
}
