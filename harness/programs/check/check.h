#pragma once

#include "harness/core/session/session.h"
#include "harness/programs/check/builds.h"

namespace sharkcheck {

/// If the session has no time of its own, each program gets at least the first, and then up to the
/// second while too few boards have run.
inline constexpr double kDefaultCheckSeconds = 5;
inline constexpr double kLongestCheckSeconds = 20;

/// Gives the old version of a program, or throws an InputError that says why it has none.
using OldPrograms = std::function<std::unique_ptr<Subject>(const BuiltProgram&)>;

struct CheckOptions {
  std::vector<ProgramSource> programs;
  ProgramOptions program_options;
  /// Also run C and C++ under the sanitizers, as a subject of its own.
  bool sanitize = false;
  /// Run only this generator's boards.
  std::optional<std::string> profile;
  /// Score every program on one fixed list of boards, in place of a search.
  bool marks = false;
  /// Empty without --baseline.
  OldPrograms old_programs;
};

/// Builds each program, which the session's time does not count, and searches or marks it.
Report check(const SessionOptions& session_options, const CheckOptions& options);

}  // namespace sharkcheck
