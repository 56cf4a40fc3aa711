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

namespace sharkcheck {

struct BuildOptions {
  /// A name on PATH, or a path. Empty means the usual name.
  std::string cc, cxx, python, java, javac, node;
  /// Replaces the judge's compiler or runtime flags. Split like shell words.
  std::optional<std::string> flags;
  bool pypy = false;
  /// Builds with ASan and UBSan, for C and C++ only. Leaks are not errors.
  bool sanitize = false;
  /// Empty means $SHARKCHECK_CACHE, or else "sharkcheck" in $XDG_CACHE_HOME or ~/.cache.
  /// If it cannot be written, builds last as long as their Program.
  fs::path cache;
  /// False saves building the warm modes, for a program that will only run fresh.
  bool warm = true;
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

/// Carries the compiler's message, or names the missing toolchain and its Debian package.
/// A build that an interrupt cuts short throws one too.
class BuildError : public InputError {
 public:
  using InputError::InputError;
};

/// Goes by the extension alone.
bool is_source_file(const fs::path& path);

struct Recipe;

/// Someone's solver, ready to run. Immutable, so threads can share it.
class Program {
 public:
  /// From a source file or an executable, which is never changed. Throws BuildError.
  static std::shared_ptr<const Program> build(const fs::path& path, const BuildOptions& options);
  /// From a shell command, whose paths are relative to the current folder.
  static std::shared_ptr<const Program> from_command(const std::string& command);

  explicit Program(Recipe recipe);
  ~Program();

  /// "C", "C++", "Python", "PyPy", "Java", "JavaScript", "executable" or "command".
  const std::string& language() const;
  bool can_sanitize() const;
  /// What a judge would have refused, one printable sentence each.
  const std::vector<std::string>& warnings() const;
  const Recipe& recipe() const { return *recipe_; }

 private:
  std::unique_ptr<const Recipe> recipe_;
};

enum class Ending {
  kAnswered,
  kNoAnswer,     ///< It printed nothing, or no whole number.
  kExtraOutput,  ///< It printed more than the number, or more than the output limit.
  kCrashed,      ///< A signal, or an exit status other than 0.
  kSanitizer,
  kTimedOut,
  kOutOfMemory,
};

struct Reply {
  Ending ending = Ending::kNoAnswer;
  /// With kExtraOutput, the last number printed, unless the output limit was passed.
  std::optional<int64_t> answer;
  /// The end of standard output, trimmed. Raw bytes: show it through printable().
  std::string output;
  /// For people, and printable: the signal, status or limit, then the end of standard error.
  std::string detail;
};

/// Runs one program for one thread, and owns the scratch folder and processes that this takes.
/// Running throws BuildError if the program cannot be started at all.
class Runner {
 public:
  Runner(std::shared_ptr<const Program> program, RunOptions options);
  ~Runner();
  Runner(Runner&&) noexcept;
  Runner& operator=(Runner&&) noexcept;

  /// The plainly built program in a new process: the only thing that may decide a verdict.
  /// Nothing if the deadline came before the program's end and before its own limit.
  /// If run() has just seen a fresh process time out on this board, that reply is given, once.
  std::optional<Reply> run_fresh(const Board& board, Deadline deadline);

  /// Replies for a prefix of `boards`, in the fastest mode that is trusted. Stops at the deadline,
  /// and after the first crash, sanitizer report, timeout, flood or lack of memory. Every reply
  /// other than kAnswered comes from a fresh process. If mode() has changed afterwards, the replies
  /// of earlier calls came from a mode that is no longer trusted.
  std::vector<Reply> run(std::span<const Board> boards, Deadline deadline);

  /// Gives up the present warm mode, because a fresh process did not repeat one of its replies.
  void step_down(std::string_view reason);

  /// "in-process", "fork-server" or "fresh".
  std::string mode() const;
  /// Why faster modes are not in use, one printable sentence each.
  std::vector<std::string> notes() const;

  /// The time limit in force, in seconds.
  double time_limit() const;

  /// CPU seconds spent inside the program's own constructors, main and destructors. Only the
  /// in-process mode of C and C++ counts them. All CPU time of a Runner's processes shows in
  /// getrusage(RUSAGE_CHILDREN) once it is destroyed.
  double program_seconds() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace sharkcheck
