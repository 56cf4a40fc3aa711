#pragma once

#include <rapidcheck.h>

#include "properties/driver/examiner.h"

namespace sharkcheck {

/// What a property's body works with.
class Trial {
 public:
  /// `directed` are the boards that the generators draw from.
  Trial(Examiner& examiner, std::span<const Board> directed, Spread& spread)
      : examiner_(examiner), directed_(directed), spread_(spread) {}

  /// Mid-game positions: some from the trees of directed boards, some with any fish anywhere.
  /// Like all generators here, it shrinks towards fewer and plainer fish.
  rc::Gen<Case> positions() const;
  /// Directed boards and mid-game positions.
  rc::Gen<Case> cases() const;

  /// Grows and counts the tree of the property's main case.
  const Reference& play(const Case& start);

  /// Fails the property if `check` fails for any solver. `cases` are those that it solves.
  void require(std::span<const Case> cases, const Examiner::Check& check,
               const Script& script = {});
  void require(const Case& start, const Examiner::Check& check) { require({&start, 1}, check); }
  /// The same for a check of the text reader.
  void require_of_reader(const std::string& text,
                         const std::function<std::optional<Failure>()>& check);

  void note_memo_hit() { spread_.memo_hits += failures_.empty() ? 1 : 0; }
  void blame(size_t index) { examiner_.blame(index); }

  /// Those of the last, and so simplest, failing case.
  const std::vector<Sighting>& failures() const { return failures_; }

 private:
  void fail_on(std::vector<Sighting> sightings);

  Examiner& examiner_;
  std::span<const Board> directed_;
  Spread& spread_;
  Reference reference_;
  std::vector<Sighting> failures_;
};

/// Runs a command sequence of RapidCheck's against every undo machine. Defined beside the commands.
void undo_property(Trial& trial);

}  // namespace sharkcheck
