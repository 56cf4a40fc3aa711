#pragma once

#include <memory>

#include "harness/campaign/session.h"
#include "harness/subjects/subject.h"

// From a confirmed failure to a finding in the report and the folder.

namespace sharkcheck {

inline constexpr double kShrinkSeconds = 1.2;

/// Whether the result has no finding of this kind yet, or only one with a larger tree.
bool is_news(Result& result, std::string_view kind, const Case& start);

/// Keeps `finding` safe, shrinks it for at most `shrink_seconds`, diagnoses it, saves it, and puts
/// it in `result` in place of any other of its kind. The subject may be null, for a finding that
/// cannot be run again here.
void record(Session& session, Result& result, Subject* subject, Finding finding,
            double shrink_seconds = kShrinkSeconds);

/// Sets the diagnosis, if the failure is a wrong answer on a board, and the command to paste.
void annotate(Session& session, Subject& subject, Finding& finding);

/// Runs the case of a stored finding: many times if its failure comes and goes, and else once.
Scan judge_again(Subject& subject, const Finding& stored, const Case& start, Deadline deadline);

/// Runs the folder's findings for this result's subject again. The simplest of each kind that
/// still fails goes into the result; those that pass are marked as fixed.
void recheck_old_findings(
    Session& session, Result& result,
    const std::function<std::shared_ptr<Subject>(const Finding&)>& subject_for);

/// "sharkcheck replay FILE ARGUMENTS"
std::string command_to_replay(const Session& session, const fs::path& file,
                              const std::string& arguments);

}  // namespace sharkcheck
