#pragma once

#include "harness/core/session/session.h"
#include "harness/core/triage/confirm.h"

// From a confirmed failure, or a stored one, to a finding in the report and the folder. Solvers and
// programs take the same way.

namespace sharkcheck {

inline constexpr double kShrinkSeconds = 1.2;

/// Whether the result has no finding that fails like this, or only one with a larger tree.
bool is_worth_confirming(const Result& result, const Failure& failure);

/// Keeps `finding` safe, shrinks it for about `shrink_seconds`, diagnoses it, saves it, and puts it
/// in `result` in place of another of this run's that fails like it.
void record(Session& session, Result& result, Subject& subject, Finding finding,
            double shrink_seconds = kShrinkSeconds);

/// Saves `finding` with no shrinking and no diagnosis, and leaves `result` alone.
void store_as_it_is(Session& session, const Result& result, const Subject& subject,
                    Finding& finding);

/// Sets the diagnosis, if the failure is a steady wrong answer on a board. In a part of a session
/// that is left to mark().
void add_diagnosis(Session& session, Subject& subject, Finding& finding);

/// Runs those of `stored` that are about this subject, or that take more than a case. All that fail
/// go into the result, the simplest first, and the records in the session's folder are updated. A
/// failure on another subject's finding is recorded as a finding of this one.
/// Gives the files of those that it ran.
std::set<fs::path> recheck_stored(Session& session, Result& result, Subject& subject,
                                  const std::vector<Finding>& stored);

/// "sharkcheck replay PATHS", for the subject with this identity.
std::string command_to_replay(const std::string& invocation, const std::vector<fs::path>& paths,
                              const Identity& identity, bool sanitized = false);

/// The command that runs a saved finding of `subject`.
std::string command_to_replay(const Session& session, const Finding& finding,
                              const Subject& subject);

}  // namespace sharkcheck
