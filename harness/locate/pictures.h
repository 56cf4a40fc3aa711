#pragma once

#include "harness/locate/inquiry.h"

// The program's own state beside the rules', under the names of its variables.

namespace sharkcheck::follow {

/// A turn that the program plays in [`from`, `until`].
explain::Divergence draw_turn(const Inquiry& inquiry, int node, int turn, Time from, Time until);

/// The state at `time`, from which the swim of `node` starts, and of which `wrong` is wrong. With
/// `is_swum`, the state from which the shark chooses after that swim.
explain::Divergence draw_handover(const Inquiry& inquiry, int node, bool is_swum, Time time,
                                  const NamedView& wrong, std::vector<NamedView> views);

/// The state to which the program fails to return, after the swim of `node`.
explain::Divergence draw_wrong_undo(const Inquiry& inquiry, int node);

explain::Divergence draw_missed_bite(const Inquiry& inquiry, int node);

/// A bite at `point`, if that is known, after the swim of `node`.
explain::Divergence draw_illegal_bite(const Inquiry& inquiry, int node, std::optional<Point> point);

explain::Divergence draw_score(const Inquiry& inquiry);

/// What the program had after each turn on the way to its lapse, which is the last.
std::vector<OwnStep> own_replay(const Inquiry& inquiry);

}  // namespace sharkcheck::follow
