#pragma once

#include <optional>
#include <string>

#include "harness/programs/building/languages/source.h"
#include "harness/programs/building/program.h"
#include "sharkcheck/game/board.h"
#include "support/clock.h"
#include "support/message.h"

namespace sharkcheck {

struct SanitizerReport {
  /// In the user's file. 0 if the report names none of its lines.
  int line = 0;
  /// One printable sentence, such as "UBSan says: index 8 out of bounds for type 'int [8]'."
  Message what;
  /// The report's first stack, innermost frame first.
  std::string stack;
  /// The local header that `line` is in. Empty for the main file.
  std::string header;

  /// Moves to the line of one of `headers`, if the stack names that before the main file.
  void look_in(const std::vector<Source>& headers, const fs::path& main);
};

/// The first thing that ASan or UBSan object to when the program runs on `board`. Nothing if they
/// are content, if the file is not C or C++, or if it cannot be run with them by the deadline.
std::optional<SanitizerReport> ask_sanitizers(const fs::path& file, BuildOptions options,
                                              const Board& board, Deadline deadline);

}  // namespace sharkcheck
