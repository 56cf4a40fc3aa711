#pragma once

// Finds and runs tools: the compilers, linkers and runtimes on the user's machine.

#include <string>
#include <vector>

#include "harness/programs/building/program.h"
#include "support/embedded.h"
#include "support/message.h"
#include "support/text.h"

namespace sharkcheck {

inline Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

/// Splits as a shell does, with quotes and backslashes, but expands nothing. Throws InputError.
Words split_words(std::string_view text);

/// The user's flags, or else the judge's.
inline Words flags_or(const BuildOptions& options, std::string_view judges) {
  return split_words(options.flags ? *options.flags : judges);
}

/// The absolute path of `chosen` or, if that is empty, of the first of `usual` on PATH.
/// Throws a BuildError that names `package`.
std::string find_tool(const std::string& chosen, const Words& usual, std::string_view package);

/// Text that changes when the tool is replaced.
std::string identity_of(const std::string& tool);

/// For Command::environment: removes the variables by which a caller changes how runtimes behave.
/// Someone's own command or executable keeps those that say where its modules are.
Words without_runtime_settings(bool keeps_search_paths = false);

/// Runs a tool in the current folder, with its temporary files in `scratch`, and returns
/// its standard output. If it fails, throws a BuildError with `failure` and the tool's first
/// error, or a HarnessError if the machine is at fault.
std::string run_tool(const Words& arguments, const fs::path& scratch, const Message& failure,
                     const Words& environment = {}, Deadline deadline = {},
                     const fs::path& file_log = {});

/// The failure of a compiler, for run_tool().
inline Message does_not_compile(const std::string& file) {
  return say("{file} does not compile", {{"file", file}});
}

/// A survey is a program under hosts/ that inspects the user's, and prints NAME=VALUE lines.
/// This is the value of `name` in what one printed. Empty if it has none.
std::string surveyed(std::string_view lines, std::string_view name);

/// The end of an error, on one printable line.
Message in_brief(const Error& error);

/// How the host of a copy is told its kind.
inline std::string word_for(CopyKind kind) { return kind == CopyKind::kProbed ? "probed" : "fast"; }

/// The content of a file under hosts/.
std::string_view host_source(std::string_view name);
inline EmbeddedFile host_file(std::string_view name) { return {name, host_source(name)}; }

/// Writes that file into `folder`, and returns its path.
std::string write_host_source(std::string_view name, const fs::path& folder);

}  // namespace sharkcheck
