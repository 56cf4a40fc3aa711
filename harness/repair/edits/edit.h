#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/repair/workshop.h"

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
  std::string what;
  /// How likely it is to be the cure, against other edits. 1 is as likely as `<=` for `<`.
  double odds = 1;
  /// It changes a declaration, so it cannot be switched on while the program runs.
  bool needs_own_build = false;
  /// It is likely to make up for a fault on another line.
  bool is_workaround = false;
};

/// `text`, which starts at `offset` of the program, with `splices` made. A deletion that leaves its
/// line blank takes the line with it.
std::string spliced(std::string_view text, std::vector<Splice> splices, size_t offset = 0);

/// Every edit worth trying, the likeliest first. Those on `lines` are favoured, in that order, and
/// a long program is edited only in the part around them. None once the deadline has passed.
std::vector<Edit> propose_edits(const SyntaxTree& whole, std::span<const int> lines,
                                Deadline deadline);

}  // namespace sharkcheck::repairing
