#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "harness/locate/locate.h"
#include "harness/programs/languages/source.h"
#include "harness/programs/program.h"
#include "sharkcheck/game/board.h"
#include "support/clock.h"

namespace sharkcheck {

/// One edit of a patch.
struct Change {
  /// In the user's file.
  int line = 0;
  /// Such as "replace `<` with `<=`". Printable.
  std::string what;
  /// It is likely to make up for a fault on another line.
  bool is_workaround = false;
};

/// Edits to a program, and their diff.
struct Patch {
  std::vector<Change> changes;
  /// A unified diff for people: UTF-8 with line feeds. Show it through printable().
  std::string shown;
  /// A unified diff that `patch FILE` applies to the file's own bytes. Empty if it would have to
  /// quote bytes that are illegal in the file's encoding.
  std::string bytes;
  /// One that does the same and is valid UTF-8, so that a JSON string holds it. There is none if a
  /// changed line is not.
  std::optional<std::string> diff;
};

/// What a full check made of a patched copy. One that was cut short has not passed.
struct Confirmation {
  bool passed = false;
  std::optional<Board> counterexample;
};

struct RepairRequest {
  /// A source file, which is never changed.
  fs::path file;
  BuildOptions build;
  /// Boards that the program gets wrong, the shrunk one first.
  std::vector<Board> failing;
  /// The suspect lines, best first, and then those that feed them. They set the order of the
  /// search, which goes on to the rest of the file.
  std::vector<int> lines;
  int jobs = 1;
  /// The search ends after this much work, of which a core does about 1,000 a second. It is counted
  /// and not timed, so the result depends neither on the machine nor on `jobs`.
  double work = 36000;
  /// No edit is tried after this long. A check that has begun may go on to the deadline.
  double seconds = std::numeric_limits<double>::infinity();
  Deadline deadline;

  std::function<Confirmation(const fs::path& patched_copy)> check;
  /// Follows an edited text, to see whether it keeps to the rules for longer, and where it then
  /// leaves them. Optional.
  std::function<Location(const Source& patched, const Board& board, Deadline deadline)> locate;
  /// With the share of the work that is done. Optional.
  std::function<void(size_t tried, double share)> progress;
};

struct Repair {
  /// Edits with which the program passed a full check. It is checked, not proved.
  std::optional<Patch> patch;
  /// Without a patch: edits that mend some of the wrong boards, and spoiled none that was tried.
  /// The program is still wrong with them, and `note` says how often.
  std::optional<Patch> partial;
  /// How many edited programs were run.
  size_t tried = 0;
  /// Why there is no patch, or no diff in it, in printable sentences.
  std::string note;

  /// The diff of either kind, for people. Empty if there is none.
  std::string shown() const { return patch ? patch->shown : partial ? partial->shown : ""; }
};

/// Searches for up to three small edits with which the program passes `request.check`.
Repair search_for_repair(const RepairRequest& request);

}  // namespace sharkcheck
