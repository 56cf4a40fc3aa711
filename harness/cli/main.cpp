#include <boost/program_options/parsers.hpp>

#include <algorithm>
#include <csignal>
#include <sstream>

#include "harness/cli/command.h"
#include "harness/cli/console.h"
#include "harness/cli/language.h"
#include "harness/cli/options.h"
#include "harness/cli/outputs.h"
#include "harness/report/json_report.h"
#include "support/errors.h"
#include "support/replacing.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

std::vector<Subcommand> all_commands() {
  std::vector<Subcommand> commands = {check_command(),   explain_command(), verify_command(),
                                      fuzz_command(),    replay_command(),  coverage_command(),
                                      shrink_command(),  solve_command(),   gen_command(),
                                      mutants_command(), solvers_command()};
  for (Subcommand& command : corpus_commands()) commands.push_back(std::move(command));
  return commands;
}

std::string overview(const std::vector<Subcommand>& commands, const std::string& prefix) {
  std::string text =
      "sharkcheck finds out whether a solver of the Teenage Shark puzzle is right.\n\n"
      "Usage: sharkcheck COMMAND [OPTION...]\n\nCommands:\n";
  std::string for_maintainers;
  std::string example;
  for (const Subcommand& command : commands) {
    if (!command.name.starts_with(prefix)) continue;
    (command.is_for_maintainers ? for_maintainers : text) +=
        hang("  " + command.name, command.summary.local(), 19);
    if (example.empty()) example = command.examples.front();
  }
  return text + "\nCommands for sharkcheck's maintainers:\n" + for_maintainers +
         "\nExample:\n  sharkcheck " + example + "\n\n" +
         wrap(
             "`sharkcheck COMMAND --help` says more. Exit status: 0 nothing wrong, 1 a finding, 2 "
             "bad usage or input, 3 the harness failed, 130 interrupted.");
}

std::string help_for(const Subcommand& command) {
  const std::string usage =
      joined({"sharkcheck " + command.name, command.operands, "[OPTION...]"}).english();
  std::string text = say("Usage: {usage}", {{"usage", usage}}).local() + "\n\n" +
                     wrap((command.summary + ". " + command.details).local()) + "\n";
  po::options_description options = command.options;
  options.add_options()("help", translation_of("show this"));
  std::ostringstream table;
  table << options;
  text += replaced(table.str(), " \n", "\n");
  text += "\n" + say_counted("Example:", "Examples:", command.examples.size()).local() + "\n";
  for (const std::string& example : command.examples) text += "  sharkcheck " + example + "\n";
  return text;
}

bool has_option(const Words& words, const std::string& option) {
  const auto end = std::find(words.begin(), words.end(), "--");
  return std::find(words.begin(), end, option) != end;
}

/// Runs a step of Boost.Program_options, whose complaints are about the user's input.
void parse_step(const Subcommand& command, const std::function<void()>& step) {
  try {
    step();
  } catch (const po::unknown_option& error) {
    Words names;
    for (const auto& option : command.options.options()) names.push_back(option->format_name());
    const std::string name = error.get_option_name().substr(0, error.get_option_name().find('='));
    throw InputError(say("there is no option '{option}' here.", {{"option", name}}) +
                     suggestion(name, names));
  } catch (const po::multiple_occurrences& error) {
    throw InputError(say("{option} can be given only once", {{"option", error.get_option_name()}}));
  } catch (const BadValue& error) {
    throw InputError(say(
        "{option} needs {needed}, not '{word}'",
        {{"option", error.get_option_name()}, {"needed", error.needed}, {"word", error.given}}));
  } catch (const po::invalid_command_line_syntax& error) {
    throw InputError(say(error.kind() == po::invalid_syntax::extra_parameter
                             ? marked("{option} takes no value")
                             : marked("{option} needs a value"),
                         {{"option", error.get_option_name()}}));
  } catch (const po::error& error) {
    throw InputError(error.what());
  }
}

int run_command(const Subcommand& command, const Words& words) {
  // With guessing, a new option could change what an abbreviation in someone's script means.
  const int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
  po::parsed_options parsed(&command.options);
  parse_step(command, [&] {
    parsed = po::command_line_parser(words).options(command.options).style(style).run();
  });
  Arguments arguments;
  const std::vector<po::option> line = std::exchange(parsed.options, {});
  for (const po::option& option : line) {
    if (option.position_key >= 0) {
      arguments.operands.push_back(option.value.front());
    } else if (!option.value.empty() || !arguments.has(option.string_key)) {  // Flags may repeat.
      arguments.given[option.string_key] = join(option.value, " ");
      parsed.options.push_back(option);
    }
  }
  const Messages refusals = refuse_outputs(line, arguments.given);
  const auto checked = [&]() -> const Arguments& {
    if (!refusals.empty()) throw InputError(joined(refusals, "\n"));
    parse_step(command, [&] { po::store(parsed, arguments.values); });
    return arguments;
  };
  if (command.run.index() == 0) return std::get<0>(command.run)(checked());
  // A bad value is found inside publish(), so that it reaches the report files too.
  return publish(arguments.given, command.name, [&] {
    return command.run.index() == 1 ? Draft{std::get<1>(command.run)(checked())}
                                    : std::get<2>(command.run)(checked());
  });
}

/// This comes before the commands are made, whose help is in that language too.
void choose_language(const Words& words) {
  const std::string command =
      words.empty() ? "" : words[words[0] == "help" && words.size() > 1 ? 1 : 0];
  if (command != "check" && command != "explain" && command != "replay") return;
  std::optional<std::string> chosen;
  for (size_t at = 0; at < words.size() && words[at] != "--"; ++at) {
    if (words[at].starts_with("--lang=")) chosen = words[at].substr(words[at].find('=') + 1);
    if (words[at] == "--lang" && at + 1 < words.size()) chosen = words[at + 1];
  }
  if (!use_language(chosen)) throw InputError("--lang needs en or ko, not '" + *chosen + "'");
}

int dispatch(Words words) {
  choose_language(words);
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
    if (!wants_help) return run_command(command, {words.begin() + length, words.end()});
    print_data(help_for(command));
    return kExitPass;
  }
  throw InputError("there is no command '" + name + "'." + suggestion(name, names) +
                   " `sharkcheck --help` lists them.");
}

int fail(const Words& words, const std::exception& error, int status) {
  print_message(message_of(error));
  if (has_option(words, "--json")) write_all(STDOUT_FILENO, json_error(error.what()));
  return status;
}

int run(const Words& words) {
  try {
    return dispatch(words);
  } catch (const InputError& error) {
    return fail(words, error, kExitBadInput);
  } catch (const ForeignFile& error) {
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
