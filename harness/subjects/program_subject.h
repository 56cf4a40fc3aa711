#pragma once

#include "harness/programs/runner.h"
#include "harness/subjects/subject.h"

namespace sharkcheck {

/// A program as the user named it.
struct ProgramSource {
  std::string text;  ///< A path, or a shell command.
  bool is_command = false;
};

struct ProgramOptions {
  BuildOptions build;
  RunOptions run;
  /// These options as the user typed them, quoted for a shell, each after a space.
  std::string arguments;
};

/// A program that has been built.
struct BuiltProgram {
  ProgramSource source;
  ProgramOptions options;
  std::shared_ptr<const Program> program;

  /// Throws BuildError.
  static BuiltProgram build(const ProgramSource& source, const ProgramOptions& options);
};

/// "my.cpp", or "my.cpp (sanitized)".
std::string subject_name(const ProgramSource& source, bool sanitized);

/// How `reply` is wrong, if it is.
std::optional<Failure> judge_reply(const Reply& reply, int expected);

/// Someone's program, for one thread. Only fresh processes judge; hunts and answers run warm.
class ProgramSubject : public Subject {
 public:
  explicit ProgramSubject(const BuiltProgram& built)
      : built_(built), runner_(built.program, built.options.run) {}

  std::string name() const override;
  std::string noun() const override { return "your program"; }
  bool takes_positions() const override { return false; }
  std::string replay_arguments() const override;

  /// Mid-game positions pass unseen.
  Scan judge(std::span<const Case> cases, Deadline deadline) override;
  Scan hunt(std::span<const Case> cases, const std::string& kind, Deadline deadline) override;
  std::vector<std::optional<int64_t>> answers(std::span<const Board> boards,
                                              Deadline deadline) override;

  Runner& runner() { return runner_; }
  /// Its failure, unless that is not for this build to report.
  std::optional<Failure> failure_in(const Reply& reply, int expected) const;
  /// Longer for a program that is slow to start and cannot be kept warm.
  double seconds_to_shrink() const;

 private:
  Runner& runner_for(const std::string& kind);

  BuiltProgram built_;
  Runner runner_;
  std::optional<Runner> impatient_runner_;
};

}  // namespace sharkcheck
