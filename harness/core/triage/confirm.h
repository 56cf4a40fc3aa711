#pragma once

#include "harness/core/store/finding.h"
#include "properties/driver/channel.h"
#include "support/message.h"

namespace sharkcheck {

/// `seen`, with the calls of `experiment` that led up to it.
Lead lead_from(const Experiment& experiment, const CallFailure& seen);

/// Gives the subject alone, in a new process, first the case of the lead, then its call, and then
/// ever more of the calls before it; in the plain build before the sanitized one. The first that
/// fails is the finding. Nothing if none does, or the deadline passes.
std::optional<Finding> confirm(Subject& subject, const Lead& lead, Deadline deadline);

/// The finding for a lead that was seen, and that confirm() could not show again.
Finding unconfirmed(const Subject& subject, const Lead& lead);

/// Whether a stored finding is about this subject, under whatever path either is named.
bool is_about(const Finding& stored, const Subject& subject);
/// What names a stored finding's subject on a command line.
std::vector<std::string> arguments_of(const Finding& stored);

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
