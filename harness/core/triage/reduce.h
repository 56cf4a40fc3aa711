#pragma once

#include "harness/core/store/finding.h"

namespace sharkcheck {

/// Drops every call, case of a batch and byte without which the subject still fails in the same
/// way, by delta debugging.
void reduce(Subject& subject, Finding& finding, Deadline deadline);

}  // namespace sharkcheck
