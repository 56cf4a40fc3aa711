#pragma once

#include "harness/locate/inquiry.h"

// The steps that copy one view into another.

namespace sharkcheck::follow {

/// The other views of the same kind that the step reads and leaves as they are.
std::vector<NamedView> copied_views(const Inquiry& inquiry, const View& into, Time time);

/// Whether the step changes another view of the same layout too.
bool is_shared(const Inquiry& inquiry, const View& view, Time time);

/// Charges the heads of the counted loops around a copying step.
void charge_copy_loops(Inquiry& inquiry, Time time, double suspiciousness);
/// For a step in a function that only copies: charges the call.
void charge_copy_call(Inquiry& inquiry, Time time, double suspiciousness);

/// The last step up to `time` that copied anything into `view`.
std::optional<Time> last_copy_into(const Inquiry& in, const View& view, Time time);
/// Whether a turn before `until` changed the view. If none did, it is a backup.
bool is_swum_in(const Inquiry& in, const View& view, Time until);

}  // namespace sharkcheck::follow
