#include "harness/programs/languages/toolchain.h"

#include <fmt/core.h>

#include <cstring>

#include "harness/process/captured.h"
#include "support/embedded.h"
#include "support/text.h"

namespace sharkcheck {

std::span<const EmbeddedFile> host_files();

namespace {

constexpr Allowance kToolAllowance{120, uint64_t{4} << 30};

bool is_executable(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

std::optional<fs::path> look_up(const std::string& name) {
  if (name.find('/') != std::string::npos) {
    return is_executable(name) ? std::optional(fs::absolute(name)) : std::nullopt;
  }
  const char* path = std::getenv("PATH");
  for (const std::string_view folder : split(path != nullptr ? path : "/usr/bin:/bin", ':')) {
    if (is_executable(fs::path(folder) / name)) return fs::absolute(fs::path(folder) / name);
  }
  return std::nullopt;
}

/// The first errors are the ones that matter.
std::string first_lines(std::string_view message) {
  constexpr size_t kShown = 4000;
  if (message.size() <= kShown) return printable(message);
  return printable(message.substr(0, std::min(message.rfind('\n', kShown), kShown))) + "\n...";
}

}  // namespace

Words split_words(std::string_view text) {
  Words words;
  bool in_word = false;
  char quote = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char character = text[at];
    if (quote == 0 && std::isspace(character & 0xff) != 0) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const bool escapes = character == '\\' && at + 1 < text.size() &&
                         (quote == 0 || (quote == '"' && std::strchr("\"\\$`", text[at + 1])));
    if (escapes) {
      words.back() += text[++at];
    } else if (quote == 0 && (character == '"' || character == '\'')) {
      quote = character;
    } else if (character == quote) {
      quote = 0;
    } else {
      words.back() += character;
    }
  }
  if (quote != 0) throw InputError("a quote is not closed in the flags: " + printable_line(text));
  return words;
}

std::string find_tool(const std::string& chosen, const Words& usual, std::string_view package) {
  for (const std::string& name : chosen.empty() ? usual : Words{chosen}) {
    if (const auto path = look_up(name)) return *path;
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
  CapturedProcess process({arguments, environment + Words{"TMPDIR=" + scratch.string()}});
  const Outcome outcome = process.run("", kToolAllowance, Deadline());
  if (outcome.excess == Outcome::Excess::kDeadline) throw BuildError("the build was interrupted");
  if (outcome.succeeded()) return outcome.out.end;
  std::string message = first_lines(trim(outcome.err.end + outcome.out.end));
  const std::string tool = printable_line(arguments[0]);
  if (outcome.exit.start_error != 0) {
    message = fmt::format("cannot start {}: {}", tool, std::strerror(outcome.exit.start_error));
  } else if (outcome.excess != Outcome::Excess::kNone) {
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
