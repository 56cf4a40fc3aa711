#pragma once

#include "harness/programs/locate/align/timeline.h"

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
  Span wrong_turn;
};

/// `answer` is what the program printed. Nothing if that is right, and so is every state.
std::optional<Divergence> find_divergence(const Timeline& run, std::optional<int64_t> answer);

/// The lines of the backward slice from the criterion, ranked by these keys, in order:
///
///   1. The criterion's first line leads.
///   2. If the fault lies within one turn, their Ochiai score over that and the right turns.
///   3. Their distance in the slice.
std::vector<int> rank_lines(const Timeline& run, const Divergence& divergence);

}  // namespace sharkcheck::locating
