#include "harness/programs/building/languages/toolchain.h"

#include <fmt/format.h>
#include <glib.h>
#include <unistd.h>

#include <algorithm>

#include "harness/programs/building/machine_faults.h"
#include "support/embedded.h"
#include "support/text.h"

namespace sharkcheck {

std::span<const EmbeddedFile> host_files();

namespace {

constexpr Allowance kToolAllowance{600, uint64_t{4} << 30};
constexpr size_t kMostReadErrors = 1 << 20;

constexpr std::string_view kRuntimeSettings =
    "PYTHON* PYPY* NODE_* JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS JDK_JAVAC_OPTIONS "
    "JAVA_OPTS CLASSPATH RUST_* ASAN_OPTIONS UBSAN_OPTIONS LSAN_OPTIONS MALLOC_* GLIBC_TUNABLES "
    "GLIBCXX_* LD_PRELOAD LD_DEBUG RUBYOPT PERL5OPT GODEBUG FORCE_COLOR CLICOLOR_FORCE";

/// The first error is the one that matters, with the few lines that lead up to it.
std::string first_error(std::string_view message) {
  constexpr ptrdiff_t kLinesBefore = 5;
  constexpr size_t kShown = 3000;
  const std::vector<std::string_view> lines = split(message, '\n');
  auto line = std::find_if(lines.begin(), lines.end(), [](std::string_view text) {
    return text.starts_with("error") || contains(text, "error:");
  });
  line = line == lines.end() ? lines.begin() : line - std::min(kLinesBefore, line - lines.begin());
  std::vector<std::string> shown;
  for (size_t size = 0; line != lines.end() && size < kShown; ++line) {
    // gcc remarks on flags that only a newer gcc needs.
    if (line->ends_with("intended to silence earlier diagnostics")) continue;
    size += shown.emplace_back(line->substr(0, kShown / 8)).size() + 1;
  }
  if (line != lines.end()) shown.emplace_back("...");
  return printable(join(shown, "\n"));
}

std::string run(Command command, const Message& failure, Deadline deadline = {}) {
  command.kept_output = SIZE_MAX;  // The first error is the one that is shown.
  Exit exit = Process(command).run("", kToolAllowance, deadline);
  if (exit.excess == Exit::Excess::kDeadline)
    throw BuildError(interrupted() ? say("the build was interrupted") : say("the time ran out"));
  if (exit.succeeded()) return exit.out.end;
  exit.err.end.resize(std::min(exit.err.end.size(), kMostReadErrors));
  rule_out_machine_faults(exit, command, kToolAllowance);
  Message message = first_error(trim(exit.err.end + exit.out.end));
  const std::string tool = printable_line(command.arguments[0]);
  if (exit.excess != Exit::Excess::kNone) {
    message = say("{tool} took too much time or memory", {{"tool", tool}});
  } else if (message.empty()) {
    message = joined({say("{tool} failed without a message.", {{"tool", tool}}), exit.describe()});
  }
  throw BuildError(failure + ":\n" + message);
}

}  // namespace

Words split_words(std::string_view text) {
  if (trim(text).empty()) return {};
  int count = 0;
  g_auto(GStrv) words = nullptr;
  if (!g_shell_parse_argv(std::string(text).c_str(), &count, &words, nullptr)) {
    throw InputError(
        say("a quote is not closed in the flags: {text}", {{"text", printable_line(text)}}));
  }
  return {words, words + count};
}

std::string find_tool(const std::string& chosen, const Words& usual, std::string_view package) {
  for (const std::string& name : chosen.empty() ? usual : Words{chosen}) {
    g_autofree const char* path = g_find_program_in_path(name.c_str());
    if (path != nullptr) return fs::absolute(path);
  }
  throw BuildError(
      say("cannot find {tool}. On Debian and Ubuntu, {usual} is in the package {package}.",
          {{"tool", printable_line(chosen.empty() ? usual[0] : chosen)},
           {"usual", usual[0]},
           {"package", package}}));
}

std::string identity_of(const std::string& tool) {
  std::error_code ignored;
  return fmt::format("{} {} {} {}", tool, fs::canonical(tool, ignored).string(),
                     fs::file_size(tool, ignored),
                     fs::last_write_time(tool, ignored).time_since_epoch().count());
}

Words without_runtime_settings(bool keeps_search_paths) {
  const std::vector<std::string_view> names = split(kRuntimeSettings, ' ');
  Words settings(names.begin(), names.end());
  // Without its home, an interpreter that needs one does not start.
  for (const std::string_view name : split(
           keeps_search_paths ? "PYTHONHOME PYTHONPATH NODE_PATH CLASSPATH" : "PYTHONHOME", ' ')) {
    const char* value = std::getenv(std::string(name).c_str());
    if (value != nullptr) settings.push_back(fmt::format("{}={}", name, value));
  }
  return settings;
}

std::string run_tool(const Words& arguments, const fs::path& scratch, const Message& failure,
                     const Words& environment, Deadline deadline, const fs::path& file_log) {
  Command command{arguments,
                  without_runtime_settings() + environment + Words{"TMPDIR=" + scratch.string()}};
  if (!file_log.empty())
    command.enforcer = enforcer_for({.scratch = scratch, .confines = false, .file_log = file_log});
  return run(std::move(command), failure, deadline);
}

void run_build_command(const std::string& command) {
  if (trim(command).empty()) throw InputError(say("the build command is empty"));
  run({{"/bin/sh", "-ec", command}}, say("the build command failed"));
}

std::string surveyed(std::string_view lines, std::string_view name) {
  return std::string(text_after(fmt::format("\n{}", lines), fmt::format("\n{}=", name)));
}

Message in_brief(const Error& error) {
  return error.message().changed(
      [](std::string_view text) { return printable_line(tail(text, 200)); });
}

std::string_view host_source(std::string_view name) { return embedded_content(host_files(), name); }

std::string write_host_source(std::string_view name, const fs::path& folder) {
  write_file(folder / name, host_source(name));
  return folder / name;
}

}  // namespace sharkcheck
