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

/// The fish that an entry is wrong about, or 0. A second copy of a living fish is wrong too.
int wronged_fish(const Layout& layout, const Entries& entries, const Grid& grid, int entry);

/// What the views of one layout say of one fish.
struct WrongEntries {
  int fish;
  const Layout* layout;
  /// They were seen to mislead the program, so they count even if no turn ever changes them.
  bool misleads = false;
};

/// Blames the lines in (`after`, `until`] for the entries that are wrong once `turn` is over.
/// With `only`, no other entries count. Returns whether there are any.
bool blame_wrong_stores(Inquiry& inquiry, const explain::FishTurn& turn, Time after, Time until,
                        const std::optional<WrongEntries>& only = std::nullopt);

/// Looks along the route, from turn `turn` of `node` backwards, for the turn that left the entries
/// wrong, and blames it. Returns whether there is one.
bool blame_turn_that_wronged(Inquiry& in, int node, int turn, const WrongEntries& wrong);

/// Whether the views that are used in [`from`, `until`] are wrong about `cell` because of a turn in
/// the swim of `node` or before, in which case that is blamed. A probe of `cell` starts at `from`.
bool blame_swum_state(Inquiry& inquiry, int node, Cell cell, Time from, Time until);

/// Charges the lines that carry out the bite `node`, whose swim starts at `start`.
void charge_bite(Inquiry& inquiry, int node, Time start, double suspiciousness);

}  // namespace sharkcheck::follow
