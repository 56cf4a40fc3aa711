#pragma once

#include <atomic>
#include <stdexcept>

#include "harness/locate/syntax/parser.h"
#include "harness/process/process.h"
#include "harness/programs/languages/source.h"
#include "harness/programs/languages/toolchain.h"

namespace sharkcheck::repairing {

using namespace syntax;
using Language = Dialect;
using SyntaxTree = Tree;

/// What the steps of a search count as, in work: about a millisecond of one core each.
struct Prices {
  /// To parse a text, or to follow it on a board.
  double reading;
  double build;
  /// To start a host, to load a candidate, to start it on a board, and for each bite there.
  double host, candidate, board, bite;
};

/// Why a program cannot be searched, as a printable sentence.
class Obstacle : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct ToolOutput {
  bool succeeded = false;
  /// Standard output and standard error together, whole.
  std::string text;
  /// It was ended for its time or its memory.
  bool ran_away = false;
};

/// The tools and scratch files with which edited copies of one program are parsed, built and run.
/// Threads can share it.
class Workshop {
 public:
  /// Throws BuildError if the program does not build, and Obstacle if it has no source or too long
  /// a one.
  Workshop(const fs::path& file, const BuildOptions& options, Deadline deadline);

  const Source& source() const { return source_; }
  const BuildOptions& options() const { return options_; }
  Language language() const { return language_; }
  Deadline deadline() const { return deadline_; }
  const Prices& prices() const { return prices_; }
  /// The compiler of C or C++ with the program's flags, or else the runtime.
  const Words& tool() const { return tool_; }
  /// The path of a file of hosts/, with the others beside it.
  std::string host(std::string_view name) const { return scratch_.path() / name; }
  /// What a compiled candidate is linked with: object files, or a Java class path.
  const Words& host_objects() const { return host_objects_; }

  /// C or C++ that is to be saved as `copy`, with what the program's own build had to supply.
  std::string compilable(const fs::path& copy, std::string text) const;

  Tree parse(std::string text) const;
  fs::path new_folder() const;
  /// Runs a parser or a compiler in the current folder, until the deadline at most.
  ToolOutput run(const Words& arguments) const;
  /// Runs edited code, which is always confined. It is ended if it prints nothing for that many
  /// seconds of processor time.
  ToolOutput run_edited(const Words& arguments, std::string_view input, double seconds) const;

 private:
  ToolOutput run(Command command, std::string_view input, double seconds) const;
  void build_native_host();
  void build_java_hosts();

  Source source_;
  BuildOptions options_;
  Deadline deadline_;
  Language language_;
  Prices prices_{};
  bool is_forgiven_ = false;
  Words tool_;
  Words host_objects_;
  ScratchFolder scratch_;
  mutable std::atomic<int> folders_ = 0;
};

}  // namespace sharkcheck::repairing
