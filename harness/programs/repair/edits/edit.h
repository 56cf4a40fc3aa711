#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/programs/locate/syntax/tree.h"
#include "support/clock.h"
#include "support/message.h"

namespace sharkcheck::repairing {

/// Puts `text` in place of the bytes from `begin` to `end`.
struct Splice {
  size_t begin = 0;
  size_t end = 0;
  std::string text;
  /// It inserts a whole statement between those of a block.
  bool is_statement = false;
};

/// One small change to a program.
struct Edit {
  /// They do not overlap. The first is where the change is said to be.
  std::vector<Splice> splices;
  Message what;
  /// It changes a declaration, so it cannot be switched on while the program runs.
  bool needs_own_build = false;
  /// It is likely to make up for a fault on another line.
  bool is_workaround = false;
};

/// `text`, which starts at `offset` of the program, with `splices` made. A deletion that leaves its
/// line blank takes the line with it.
std::string spliced(std::string_view text, std::vector<Splice> splices, size_t offset = 0);

/// The edits worth trying, in the order in which to try them. `lines` are the suspects, best first,
/// and fall into a few bands. Edits come in waves: an operator's tier in the table, plus the band
/// of the line. Within a wave they are in the order of the table, and then of the lines. Of a long
/// program, only the best 500 lines or so are edited. None once the deadline has passed.
std::vector<Edit> propose_edits(const syntax::Tree& tree, std::span<const int> lines,
                                Deadline deadline);

}  // namespace sharkcheck::repairing
