#pragma once

#include "harness/core/store/finding.h"

namespace sharkcheck {

/// Looks for the simplest experiment that fails in the same way. First it drops calls, cases of a
/// batch and bytes. If one case is left, it looks for a simpler one: smallest tree, then shortest
/// route, then plainest. That is a full board if any fails, with a simpler position in `mid_game`.
///
/// The search for a case ends when it finds no more, or at `deadline`. Whatever is returned has
/// been confirmed by Subject::run(), for which it may go on until `last_moment`.
Finding shrink(Subject& subject, Finding finding, uint64_t seed, Deadline deadline,
               Deadline last_moment);

}  // namespace sharkcheck
