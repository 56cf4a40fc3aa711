#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sharkcheck/game/board.h"
#include "support/clock.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/message.h"

namespace sharkcheck {

/// A copy is a second build of a program, which only suggests boards for the program to answer. So
/// its warm mode puts speed before strictness.
enum class CopyKind {
  kNone,    ///< The program itself.
  kFast,    ///< Python, Java or JavaScript that stays compiled from board to board.
  kProbed,  ///< The same, or C or C++, and it reports its comparisons as hosts/probe.h describes.
};

struct BuildOptions {
  /// A name on PATH, or a path. Empty means the usual name.
  std::string cc, cxx, python, java, javac, kotlinc, node, rustc;
  /// Replaces the judge's compiler or runtime flags. Split like shell words.
  std::optional<std::string> flags;
  bool pypy = false;
  /// Builds with ASan and UBSan, for C and C++ only. Leaks are not errors.
  bool sanitize = false;
  /// Lets the program change files, use the network and send signals, with the caller's rights.
  bool unconfined = false;
  /// Empty means $SHARKCHECK_CACHE, or else "sharkcheck" in $XDG_CACHE_HOME or ~/.cache.
  /// If it cannot be written, builds last as long as their Recipe.
  fs::path cache;
  /// False saves building the warm modes, for a program that will only run fresh.
  bool warm = true;
  CopyKind copy = CopyKind::kNone;
  /// A compiler of C, C++ or Java that is still running then is stopped, and the build fails.
  Deadline deadline;
  /// If set, it gets the files that a compiler of C, C++ or Rust reads, as Sandbox::file_log does.
  fs::path file_log;
};

struct RunOptions {
  /// Seconds of CPU time a board. The default is the judge's for the language.
  std::optional<double> time_limit;
  /// Bytes. The default is the judge's.
  std::optional<uint64_t> memory_limit;
  /// Bytes of standard output a board.
  uint64_t output_limit = uint64_t{16} << 20;
  /// Takes the last number printed as the answer.
  bool ignore_debug = false;
  /// One process a board.
  bool fresh = false;
};

/// Goes by the extension alone.
bool is_source_file(const fs::path& path);

/// "C, C++, ... or Rust".
Message language_names();

/// False if `option`, such as "--javac", is only for other languages than Recipe::language.
bool takes_option(std::string_view language, std::string_view option);

/// Runs the user's own shell command in the current folder, in the user's environment.
/// Throws BuildError if any step of it fails, since what an earlier build left must not be checked.
void run_build_command(const std::string& command);

}  // namespace sharkcheck
