#pragma once

#include "harness/core/session/session.h"
#include "harness/core/triage/confirm.h"

// What a search does with its leads under --baseline. A failure that the subject's old version has
// too is known: it is listed, and the search goes on. With no old version, nothing is known.

namespace sharkcheck {

/// Gives the result the old version of `subject`, or warns that there is none.
void meet_old_version(Session& session, Result& result, Subject& subject,
                      const std::function<std::unique_ptr<Subject>()>& make_old);

/// Puts `seen`, which `experiment` gave, to the old version in one batch, and says which are known.
/// The others are leads for confirm_new().
std::vector<bool> sift_known(Session& session, Result& result, Subject& subject,
                             const Experiment& experiment, std::span<const CallFailure> seen);

/// Whether failures like this are past telling from the known ones. The result then says so.
bool leave_open(Result& result, const Failure& failure);

struct Judgement {
  std::optional<Finding> finding;
  /// There is nothing more to do: the lead is known, or the result says that it was left open.
  bool is_settled = false;
};

/// As confirm(), but only for a failure that is not known.
Judgement confirm_new(Session& session, Result& result, Subject& subject, const Lead& lead);

/// Adds a known failure to the result's list, unless that has one like it.
void list_known(Result& result, Finding finding);

}  // namespace sharkcheck
