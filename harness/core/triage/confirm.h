#pragma once

#include "harness/core/store/finding.h"
#include "properties/driver/channel.h"

namespace sharkcheck {

/// A failure that shows so many times in a row is taken to show every time, and likewise a pass.
inline constexpr uint64_t kRunsToBeSteady = 3;

/// `seen`, with the calls of `experiment` that led up to it.
Lead lead_from(const Experiment& experiment, const CallFailure& seen);

/// Gives the subject alone, in a new process, first the case of the lead, then its call, and then
/// ever more of the calls before it; in the plain build before the sanitized one. The first that
/// fails is the finding. Nothing if none does, or the deadline passes.
std::optional<Finding> confirm(Subject& subject, const Lead& lead, Deadline deadline);

/// The finding for a lead that was seen, and that confirm() could not show again.
Finding unconfirmed(const Subject& subject, const Lead& lead);

}  // namespace sharkcheck
