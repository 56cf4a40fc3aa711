#pragma once

#include "harness/campaign/session.h"

namespace sharkcheck {

/// A subject and its earlier version.
struct Versions {
  Subject* now;
  std::unique_ptr<Subject> old;
  /// If set, it is timed in place of `now`.
  std::unique_ptr<Subject> timed;
};

/// Gives both versions all of `stored`, and then directed cases until `directed_end`. Fills in the
/// result's comparison, and records a finding if only the new version fails somewhere.
void run_side_by_side(Session& session, Result& result, const Versions& versions,
                      const std::vector<Case>& stored, Deadline directed_end);

}  // namespace sharkcheck
