#pragma once

#include "harness/locate/inquiry.h"

namespace sharkcheck::follow {

/// The steps of one turn.
struct TurnSpan {
  Time from;
  Time move;  ///< When a fish first leaves its cell. Without a move, the end of the run.
  Time until;
  bool moves;
};

/// A turn that began with a right state.
void blame_turn(Inquiry& inquiry, int node, int turn, const TurnSpan& span);

/// Blames the lines in (`after`, `until`] for the entries that are wrong once `turn` is over.
/// With `fish`, only its entries count. Returns whether there are any.
bool blame_wrong_stores(Inquiry& inquiry, const explain::FishTurn& turn, Time after, Time until,
                        int fish = 0);

/// Charges the lines that carry out the bite `node`, whose swim starts at `start`.
void charge_bite(Inquiry& inquiry, int node, Time start, double weight, const std::string& why);

}  // namespace sharkcheck::follow
