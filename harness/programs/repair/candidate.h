#pragma once

#include "harness/programs/repair/edit_queue.h"
#include "harness/programs/repair/repair.h"
#include "support/message.h"

namespace sharkcheck::repairing {

/// A candidate is the user's program with up to three edits.
struct Candidate {
  /// One of its edits, placed in the user's own text.
  struct PlacedEdit {
    size_t file;
    std::vector<Splice> splices;
    PatchedLine change;
  };

  /// On disk. Without edits they are the user's own, and otherwise a copy.
  Files files;
  std::vector<PlacedEdit> edits;
  /// It is its parent with the edit that has this number in this screen.
  const Candidate* parent = nullptr;
  std::shared_ptr<const Screen> screen;
  size_t number = 0;
  /// On the search's test boards.
  Scorecard scorecard;

  /// The test board on which it was traced, and what the trace showed.
  Board traced_board;
  std::optional<Location> location;
  /// One sentence on why its last edit counts as progress.
  Message progress;

  /// The turns that were tried to find it, and then to build on it.
  int turns = 0;
  size_t children_traced = 0;
  std::unique_ptr<EditQueue> untried;
  bool is_exhausted = false;

  /// Of its last edit.
  Place place() const { return {edits.back().change.file, edits.back().change.line}; }
  size_t failures() const { return scorecard.size() - std::ranges::count(scorecard, '+'); }
  size_t failures_passed_by(const Candidate& other) const;
  /// This one with a further edit, which has that number in `batch`.
  Candidate edited(const Builder& builder, const std::shared_ptr<const Screen>& batch,
                   size_t edit) const;
  /// This one, which has no edits, with those of `some`.
  Candidate with(const Builder& builder, std::vector<PlacedEdit> some) const;
};

}  // namespace sharkcheck::repairing
