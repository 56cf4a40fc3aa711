#pragma once

#include <functional>

#include "harness/programs/locate/locate.h"
#include "harness/programs/repair/patch.h"
#include "sharkcheck/game/board.h"
#include "support/message.h"

namespace sharkcheck {

/// What a whole check made of a patched copy. One that was cut short has not passed.
struct Validation {
  bool passed = false;
  std::optional<Board> counterexample;
};

struct RepairRequest {
  /// A source file, which is never changed.
  Source source;
  /// Its deadline ends the search, but not a validation that has begun.
  BuildOptions build;
  /// Boards that the program gets wrong, the shrunk one first.
  std::vector<Board> failing;
  /// On the first of them. Its ranking sets the order of the edits, and its other files get them
  /// too.
  Location location;
  int jobs = 1;
  /// The search ends after this much work, of which a core does about 1,000 a second. It is counted
  /// and not timed, so the result depends neither on the machine nor on `jobs`.
  double work = 36000;

  std::function<Validation(const fs::path& patched_copy)> validate;
  std::function<Location(const Source& patched_copy, const Board& board)> locate;
  /// With the share of the work that is done. Optional.
  std::function<void(size_t tried, double share)> on_progress;
};

struct Repair {
  /// Edits with which the program passed a whole check. It is checked, not proved.
  std::optional<Patch> patch;
  /// Without a patch: edits that mend some of the wrong boards, and spoiled none that was tried.
  /// The program is still wrong with them, and `note` says how often.
  std::optional<Patch> partial;
  /// The lines whose edits were progress, best first.
  std::vector<Suspect> suspects;
  /// How many edited programs were run.
  size_t tried = 0;
  /// Why there is no patch, or no diff in it, in printable sentences.
  Message note;

  /// The diff of either kind, for people. Empty if there is none.
  std::string shown() const { return patch ? patch->shown : partial ? partial->shown : ""; }
};

/// Searches best-first for up to three small edits with which the program is validated.
///
/// A candidate is *plausible* if it passes some 60 test boards, and only then is it validated. An
/// edit is *progress*, and is built upon, if a quarter fewer of them fail with it, or if the first
/// divergence from the rules comes later. Where most boards fail, many edits mend a few by chance.
Repair search_for_repair(const RepairRequest& request);

}  // namespace sharkcheck
