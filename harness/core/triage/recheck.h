#pragma once

#include "harness/core/store/finding.h"
#include "support/message.h"

// A run resumes by rechecking each stored finding: it runs it again, and decides whether it is
// fixed.

namespace sharkcheck {

/// What became of a stored finding when it was run again.
struct Recheck {
  enum class Status {
    kFailing,
    kFixed,      ///< Its own subject has changed, and passes.
    kPassed,     ///< It passes, but under another subject or other options.
    kUnsettled,  ///< It was not run, or not often enough to tell.
  };

  Status status;
  Finding finding;  ///< Brought up to date.
  Message note;     ///< A sentence for the user, or nothing.
};

/// Runs the whole experiment, as often as the rate of its failure calls for. A subject that has not
/// changed is never found fixed.
Recheck recheck(Subject& subject, const Finding& stored, Deadline deadline);

}  // namespace sharkcheck
