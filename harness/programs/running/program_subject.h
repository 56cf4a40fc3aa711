#pragma once

#include "harness/core/subject/subject.h"
#include "harness/programs/running/runner.h"
#include "support/message.h"
#include "support/text.h"

namespace sharkcheck {

/// A program as the user named it.
struct ProgramSource {
  std::string text;  ///< A path, or a shell command.
  bool is_command = false;
  fs::path folder = ".";  ///< That a command's paths are relative to.
};

struct ProgramOptions {
  BuildOptions build;
  RunOptions run;
  /// These options as the user typed them.
  Words arguments;
};

/// A program that has been built.
struct BuiltProgram {
  ProgramSource source;
  ProgramOptions options;
  std::shared_ptr<const Recipe> recipe;
  /// Taken before the build, since the file may be edited while the run goes on.
  Identity identity;

  /// Throws BuildError.
  static BuiltProgram build(const ProgramSource& source, const ProgramOptions& options);
};

std::string subject_name(const ProgramSource& source, bool sanitized);

/// The bytes of a call that is first to be made with this hash seed.
Script bytes_of_hash_seed(uint32_t hash_seed);

/// Someone's program, for one thread. Only fresh processes judge; screening and answers run warm.
/// It builds the plain or the sanitized program when an experiment first needs the other one.
class ProgramSubject : public Subject {
 public:
  explicit ProgramSubject(const BuiltProgram& built) : built_(built) {}

  std::string name() const override {
    return subject_name(built_.source, built_.options.build.sanitize);
  }
  Message noun() const override { return say("your program"); }
  bool takes_positions() const override { return false; }
  bool may_hide_change() const override { return built_.source.is_command; }
  bool can_sanitize() const override { return built_.recipe->can_sanitize(); }
  bool keeps_state() const override { return false; }
  /// Mid-game positions pass unseen.
  Outcome run(const Experiment& experiment, Deadline deadline) override;
  /// Kept warm.
  Outcome run_quickly(const Experiment& experiment, Deadline deadline) override;
  Outcome screen(const Experiment& candidates, const Failure& wanted, Deadline deadline) override;
  Failures failures(const Experiment& experiment, Asking asking, Deadline deadline) override;

  const BuiltProgram& built() const { return built_; }
  /// Of the build that it was made with.
  Runner& runner() { return runner_for(built_.options.build.sanitize); }

 private:
  Identity identify() const override { return built_.identity; }
  /// The call's own the first time, and then 0 for any, so that a mere change of luck is no fix.
  uint32_t hash_seed_for(const Call& call);
  Runner& runner_for(bool sanitized, bool short_limit = false);

  BuiltProgram built_;
  std::map<std::pair<bool, bool>, Runner> runners_;
  std::vector<Call> seeded_calls_;  ///< Those that have had their hash seed.
};

}  // namespace sharkcheck
