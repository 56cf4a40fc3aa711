#include "harness/programs/languages/toolchain.h"

#include <fmt/format.h>
#include <glib.h>

#include <cstring>

#include "harness/process/process.h"
#include "support/embedded.h"
#include "support/text.h"

namespace sharkcheck {

std::span<const EmbeddedFile> host_files();

namespace {

constexpr Allowance kToolAllowance{120, uint64_t{4} << 30};

/// The first errors are the ones that matter.
std::string first_lines(std::string_view message) {
  constexpr size_t kShown = 4000;
  if (message.size() <= kShown) return printable(message);
  return printable(message.substr(0, std::min(message.rfind('\n', kShown), kShown))) + "\n...";
}

}  // namespace

Words split_words(std::string_view text) {
  if (trim(text).empty()) return {};
  int count = 0;
  g_auto(GStrv) words = nullptr;
  if (!g_shell_parse_argv(std::string(text).c_str(), &count, &words, nullptr)) {
    throw InputError("a quote is not closed in the flags: " + printable_line(text));
  }
  return {words, words + count};
}

std::string find_tool(const std::string& chosen, const Words& usual, std::string_view package) {
  for (const std::string& name : chosen.empty() ? usual : Words{chosen}) {
    g_autofree const char* path = g_find_program_in_path(name.c_str());
    if (path != nullptr) return fs::absolute(path);
  }
  throw BuildError(fmt::format("cannot find {}. On Debian and Ubuntu, {} is in the package {}.",
                               printable_line(chosen.empty() ? usual[0] : chosen), usual[0],
                               package));
}

std::string identity_of(const std::string& tool) {
  std::error_code ignored;
  return fmt::format("{} {} {} {}", tool, fs::canonical(tool, ignored).string(),
                     fs::file_size(tool, ignored),
                     fs::last_write_time(tool, ignored).time_since_epoch().count());
}

std::string run_tool(const Words& arguments, const fs::path& scratch, const std::string& failure,
                     const Words& environment) {
  Process process({arguments, environment + Words{"TMPDIR=" + scratch.string()}});
  const Exit exit = process.run("", kToolAllowance, Deadline());
  if (exit.excess == Exit::Excess::kDeadline) throw BuildError("the build was interrupted");
  if (exit.succeeded()) return exit.out.end;
  std::string message = first_lines(trim(exit.err.end + exit.out.end));
  const std::string tool = printable_line(arguments[0]);
  if (exit.start_error != 0) {
    message = fmt::format("cannot start {}: {}", tool, std::strerror(exit.start_error));
  } else if (exit.excess != Exit::Excess::kNone) {
    message = tool + " took too much time or memory";
  } else if (message.empty()) {
    message = tool + " failed without a message";
  }
  throw BuildError(failure + ":\n" + message);
}

std::string_view host_source(std::string_view name) { return embedded_content(host_files(), name); }

std::string write_host_source(std::string_view name, const fs::path& folder) {
  write_file(folder / name, host_source(name));
  return folder / name;
}

}  // namespace sharkcheck
