#pragma once

#include "harness/programs/locate/divergence/provenance.h"

namespace sharkcheck::locating {

/// The place at which a run is first seen to part from the rules, and the steps to slice from.
struct Divergence {
  enum class Kind {
    kTurn,        ///< A fish's turn leaves `wrong`.
    kBeforeTurn,  ///< A turn finds `wrong`.
    kChoice,      ///< The shark's choice finds `wrong`.
    kMissedBite,  ///< The swim of `node` is never played.
    kOutcome,     ///< No wrong state is seen, but the answer is wrong or there is none.
  };

  /// How `wrong` came to be so. The surest evidence is first.
  enum class Cause { kOtherSwim, kOtherBite, kStale, kMiswritten };

  Kind kind = Kind::kOutcome;
  int node = 0;
  /// Of the swim of `node`.
  int turn = 0;
  /// It is at odds with what the rules have there.
  std::optional<Entry> wrong;
  /// Whether the program's objects or frames show that it is on the route to `node`.
  bool is_route_shown = true;
  Cause cause = Cause::kStale;
  /// A variable gets the right answer, or else the one that is printed.
  const Trace::Write* score = nullptr;

  /// The steps that did wrong, or that stand beside what was not done. The likeliest is first.
  Steps criterion;
  /// If the fault seems to lie within one turn: its steps, to hold against the right turns.
  std::optional<Span> wrong_turn;
};

/// `answer` is what the program printed. Nothing if that is right, and so is every state.
std::optional<Divergence> find_divergence(const Timeline& run, std::optional<int64_t> answer);

// The parts of find_divergence().

/// Follows each of `wrong` back through the copies that carried it. Of that with the surest cause,
/// it sets the criterion, and moves the divergence to an earlier turn if that left it so.
Divergence traced_to_origin(const Timeline& run, Divergence divergence,
                            const std::vector<Entry>& wrong);

/// The value was made in the branch of the bite `node`, and is used in another.
Steps leak_of(const Timeline& run, const Provenance& value, int node);

/// The steps of `span` that change views, nearest to `wrong` first: those that change that entry,
/// another of that fish or cell, and another of that kind. A missing store is likely beside them.
Steps stores_in(const Timeline& run, Span span, const Entry& wrong);

/// The step that makes a copy of a fish's record, if the turn stores into that copy and not into
/// the view.
Steps stray_copy(const Timeline& run, Span span, const Entry& wrong);

/// The tests in `span` that skip a store into the view, the last first.
Steps skipping_tests(const Timeline& run, Span span, const View& view);

/// `turn` does not leave the fish as the rules do.
Divergence wrong_turn(const Timeline& run, const Turn& turn);

/// The fish is not sent to the right cell by the steps of `span`, which start from its direction.
Steps wrong_cell(const Timeline& run, const explain::FishTurn& turn, Span span);

/// The step `time` looks at or bites a cell that is not due after the swim of `node`. Gives the
/// steps behind that cell which read an old state, or handed on a wrong direction.
Steps wrong_aim(const Timeline& run, int node, Time time);

/// If the shark takes its direction at the bite `node` from an entry that is wrong.
std::optional<Divergence> wrong_heading(const Timeline& run, int node);

/// The search ends before the first swim.
Divergence missed_swim(const Timeline& run);

/// The bite `node` is legal, and its swim is never played.
Divergence missed_bite(const Timeline& run, int node);

/// Every route that matters is played rightly, but `answer` is not the best score.
Divergence wrong_score(const Timeline& run, std::optional<int64_t> answer);

}  // namespace sharkcheck::locating
