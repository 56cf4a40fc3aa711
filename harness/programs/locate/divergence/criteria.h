#pragma once

#include "harness/programs/locate/divergence/divergence.h"

// A criterion is the set of steps that a slice starts from. The step that wrote a wrong value is
// seldom enough: many faults are a store, copy or restore that is missing, and what never ran is in
// no slice. So each kind of divergence chooses its own criterion, with these functions.

namespace sharkcheck::locating {

/// `turn` does not leave the fish as the rules do.
Divergence wrong_turn(const Timeline& run, const PlayedTurn& turn);

/// The fish is not sent to the right cell by the steps of `span`, which start from its direction.
Steps wrong_cell(const Timeline& run, const explain::FishTurn& turn, Span span);

/// The swim whose first turn is `span` starts from a state that no bite leaves.
Divergence wrong_bite(const Timeline& run, Span span);

/// The bite `node` is legal, and its swim is never played.
Divergence missed_bite(const Timeline& run, int node);

/// The search ends before it has done its work. Gives the tests that could end it, the last first.
Steps early_exits(const Timeline& run);

/// Every route that matters is played rightly, but `answer` is not the best score.
Divergence wrong_score(const Timeline& run, std::optional<int64_t> answer);

/// Follows each of `wrong` back through the copies that carried it. Of that with the surest cause,
/// it sets the criterion, and moves the divergence to an earlier turn if that left it so.
Divergence traced_to_origin(const Timeline& run, Divergence divergence,
                            const std::vector<Entry>& wrong);

/// Where the value of an entry came from: the step that made it, and the copies that carried it.
struct Provenance {
  struct Copy {
    Time time;
    /// The view that gets the value.
    const View* view;
  };

  /// The oldest entry that is known to have had the value, and when it got it.
  Entry origin;
  Time written = 0;
  /// The last first.
  std::vector<Copy> copies;
};

/// A direction is also followed through the trades of places on the route to `node`.
Provenance provenance_of(const Timeline& run, const Entry& entry, int node);

/// The value was made in the branch of the bite `node`, and is used in another.
Steps leak_of(const Timeline& run, const Provenance& value, int node);

/// The steps of `span` that change views, nearest to `wrong` first: those that change that entry,
/// another of that fish or cell, and any other. A missing store is likely beside them.
Steps stores_in(const Timeline& run, Span span, const Entry& wrong);

/// The step that makes a copy of a fish's record, if the turn stores into that copy and not into
/// the view.
Steps stray_copy(const Timeline& run, Span span, const Entry& wrong);

}  // namespace sharkcheck::locating
