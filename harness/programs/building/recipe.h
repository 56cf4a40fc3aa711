#pragma once

#include <memory>
#include <string>
#include <vector>

#include "harness/core/process/process.h"
#include "harness/programs/building/program.h"
#include "harness/programs/sandbox/sandbox.h"
#include "support/message.h"
#include "support/text.h"

namespace sharkcheck {

inline constexpr uint64_t kMegabyte = uint64_t{1} << 20;
/// The puzzle's own limit. The judge allows more in some languages.
inline constexpr uint64_t kJudgeMemory = 512 * kMegabyte;
inline constexpr std::string_view kInProcess = "in-process";
inline constexpr std::string_view kForkServer = "fork-server";

/// A warm mode is a way to answer many boards without a new process for each. `arguments` start
/// its host, which speaks hosts/protocol.h.
struct WarmMode {
  std::string_view name;
  Words arguments;
};

/// A program is someone's own code that reads a board and prints its answer. A recipe is what
/// building one yields: how to start it, and how to judge it.
struct Recipe {
  /// From a source file or an executable, which is never changed. Throws BuildError.
  static std::shared_ptr<const Recipe> for_file(const fs::path& path, const BuildOptions& options);
  /// From a shell command, whose paths are relative to `folder`.
  static std::shared_ptr<const Recipe> for_command(const std::string& command,
                                                   const fs::path& folder = ".");

  bool is_source() const { return language != "command" && language != "executable"; }
  bool can_sanitize() const { return language == "C" || language == "C++"; }
  /// The folder for the copy of its source.
  fs::path copies() const { return scratch->path() / "source"; }
  /// Whether the program can be built as a copy of that kind.
  bool has_copy(CopyKind kind) const;

  /// One of language_names(), "PyPy", "executable" or "command".
  std::string language;
  /// The command that answers one board in a fresh process, as on the judge.
  Words plain;
  /// The fastest first.
  std::vector<WarmMode> warm;
  /// NAME=VALUE, on top of the harness's own.
  Words environment;
  /// The variable that sets the runtime's hash seed, if it has one that a program can observe.
  std::string_view seed_variable;

  double time_limit = 1;
  uint64_t memory_limit = kJudgeMemory;
  /// Tells a runtime the memory limit: the megabytes are appended, and then `heap_unit`.
  std::string heap_flag;
  std::string heap_unit;
  /// Resident bytes allowed beyond the memory limit, for what a runtime or sanitizer itself needs.
  uint64_t memory_allowance = 0;
  /// What standard error says when the program dies for lack of memory.
  std::vector<std::string_view> out_of_memory_signs = {"std::bad_alloc", "MemoryError",
                                                       "heap out of memory"};
  bool sanitized = false;
  bool unconfined = false;
  /// What to try when a signal kills the program.
  Message crash_advice;
  /// The copy of the source that a runtime names in its errors, and the name that the user knows.
  std::string copy_name;
  std::string source_name;

  /// For a shell command: the folder that it is relative to, and how far it climbs with "..".
  fs::path mirrored_folder;
  int mirrored_parents = 0;

  /// For whoever compiles an edited copy. In C and C++: the compiler with its flags, and whether
  /// the source needed made_portable(). In Java: the name that javac wants the file to have.
  Words compiler;
  bool is_made_portable = false;
  std::string java_file;

  /// What a judge would have refused, and why it is not confined, one printable sentence each.
  Messages warnings;
  /// Why there are not more warm modes.
  Messages notes;
  /// Holds the files that are not in the cache.
  std::unique_ptr<ScratchFolder> scratch = std::make_unique<ScratchFolder>();
};

/// RunOptions with the defaults filled in.
struct Limits {
  Limits(const Recipe& recipe, const RunOptions& options);

  double seconds;
  uint64_t memory;
  uint64_t resident_memory;
  uint64_t output;
  bool ignore_debug;
};

class Random;
class WorkFolder;

/// For one process. It is 0 only if the recipe has no `seed_variable`.
uint32_t draw_hash_seed(const Recipe& recipe, Random& random);

/// That of a shell command confines nothing.
Sandbox sandbox_for(const Recipe& recipe, const fs::path& executable, const WorkFolder& folder);

/// `arguments`, which are the plain program's or a warm mode's, set to run in `folder`. Every way
/// to run a program starts here, and so all but the user's own shell command get a sandbox.
/// A `hash_seed` of 0 leaves the choice to the runtime.
Command command_for(const Recipe& recipe, Words arguments, const Limits& limits,
                    const WorkFolder& folder, uint32_t hash_seed = 0);

}  // namespace sharkcheck
