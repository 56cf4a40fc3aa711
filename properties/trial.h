#pragma once

#include <rapidcheck.h>

#include "properties/driver/driver.h"

namespace sharkcheck {

/// What a property's body works with.
class Trial {
 public:
  /// `directed` are the boards that the generators draw from.
  Trial(Driver& driver, std::span<const Board> directed, Spread& spread)
      : driver_(driver), directed_(directed), spread_(spread) {}

  /// Mid-game positions: some from the trees of directed boards, some with any fish anywhere.
  /// Like all generators here, it shrinks towards fewer and plainer fish.
  rc::Gen<Case> positions() const;
  /// Directed boards and mid-game positions.
  rc::Gen<Case> cases() const;

  /// Grows the tree of the property's main case.
  const Reference& play(const Case& start);

  /// Fails the property if `check` fails for any solver that takes `start`.
  void require(const Case& start, const Driver::Check& check);
  void require_round_trip(const Case& start);

  void note_memo_hit() { spread_.memo_hits += failures_.empty() ? 1 : 0; }

  /// Those of the last, and so simplest, failing case.
  const std::vector<Lead>& failures() const { return failures_; }

 private:
  void conclude(std::vector<Lead> leads, uint64_t cases_before);

  Driver& driver_;
  std::span<const Board> directed_;
  Spread& spread_;
  Reference reference_;
  std::vector<Lead> failures_;
};

/// Runs a command sequence of RapidCheck's against every undo machine. Defined beside the commands.
void undo_property(Trial& trial);

}  // namespace sharkcheck
