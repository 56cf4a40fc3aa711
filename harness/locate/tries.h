#pragma once

#include "harness/locate/blame_store.h"

namespace sharkcheck::follow {

/// The cells that the program looked at in a wrong turn, beside those that the rules look at.
class Tries {
 public:
  Tries(Inquiry& inquiry, int node, int index, const TurnSpan& span);

 protected:
  /// Whether the probe looks from the fish whose turn it is.
  bool is_own(const Probe& probe) const;
  /// Whether the loop over the fish went round between the two.
  bool starts_turn(const Probe& probe, const Probe& earlier) const;
  /// The heads of the loops over the fish that a step is within, or that ran just before it.
  std::vector<int> fish_loops(Time time) const;
  void charge_window(Time after, Time until, double suspiciousness);

  Inquiry& in_;
  int node_;
  int index_;
  const explain::FishTurn& turn_;
  TurnSpan span_;
  Cell cell_;
  int facing_;
  /// The cells that the rules try, of which the last is open, and those that the program tried.
  std::vector<Point> due_;
  std::vector<const Probe*> seen_;
};

/// Whether the turn goes to the wrong fish, or to none, in which case that is blamed.
bool blame_order(const Tries& tries);

/// Blames the tests up to `until` that keep the fish out of the open cell of `probe`. Returns
/// whether there are any.
bool blame_refusal(const Tries& tries, const Probe& probe, Time until);
/// Blames the tests up to `until` that let the fish into the blocked cell of `probe`.
void blame_acceptance(const Tries& tries, const Probe& probe, Time until);

}  // namespace sharkcheck::follow
