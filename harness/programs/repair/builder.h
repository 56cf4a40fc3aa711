#pragma once

#include <atomic>
#include <stdexcept>

#include "harness/core/process/process.h"
#include "harness/programs/building/languages/source.h"
#include "harness/programs/building/languages/toolchain.h"
#include "harness/programs/building/recipe.h"
#include "harness/programs/locate/syntax/tree.h"

namespace sharkcheck::repairing {

/// A program's main file, and then its local headers or modules.
using Files = std::vector<Source>;

/// Says why a program cannot be searched, in a printable sentence.
class RepairError : public Error {
 public:
  using Error::Error;
};

/// The work that each step counts as. A unit is about a millisecond of one core.
struct Costs {
  double tool;  ///< One run of a parser, a tracer or a compiler.
  double candidate;
  double board;
  double bite;
};

/// Writes, builds and runs edited copies of one program. Threads can share it.
class Builder {
 public:
  struct Build {
    /// Starts the screen's host on the program. Empty if it does not compile.
    Words command;
    std::string messages;
  };
  struct Output {
    bool succeeded = false;
    /// Standard output and standard error together, whole.
    std::string text;
    bool met_limit = false;
  };

  /// Throws BuildError if the program does not build. No tool runs past `options.deadline`.
  Builder(Files files, BuildOptions options);

  const BuildOptions& options() const { return options_; }
  syntax::Dialect dialect() const { return dialect_; }
  const Costs& costs() const { return costs_; }

  /// Saves the texts of `edited` in a new folder, laid out like the user's files.
  Files write_copy(Files edited) const;
  /// Compiles a copy in C, C++ or Java.
  Build compile(const Files& copy) const;
  /// The command that runs a copy in Python or JavaScript, with each of `texts` as its `file`.
  Words interpret(const Files& copy, size_t file, const std::vector<std::string>& texts) const;
  /// Runs a host, confined. It is ended if it prints nothing for `seconds` of processor time.
  Output run_host(const Words& command, std::string_view input, double seconds) const;

 private:
  fs::path new_folder() const;
  std::string host(std::string_view name) const { return scratch_.path() / name; }
  Build compile_native(const Source& main) const;
  Build compile_java(const Source& main) const;
  Output run_compiler(const Words& arguments) const;
  Output run(Command command, std::string_view input, double seconds) const;

  Files files_;
  BuildOptions options_;
  syntax::Dialect dialect_;
  Costs costs_{};
  /// The entries of the main file's folder that the program names.
  std::vector<fs::path> neighbours_;
  /// Of the plain program.
  std::shared_ptr<const Recipe> recipe_;
  /// The compiled host: object files, or a Java class path.
  Words host_objects_;
  ScratchFolder scratch_;
  mutable std::atomic<int> folders_ = 0;
};

}  // namespace sharkcheck::repairing
