#pragma once

#include <optional>
#include <string>

#include "harness/programs/program.h"
#include "sharkcheck/game/board.h"
#include "support/clock.h"

namespace sharkcheck {

struct SanitizerReport {
  /// In the user's file. 0 if the report names none of its lines.
  int line = 0;
  /// One printable sentence, such as "UBSan says: index 8 out of bounds for type 'int [8]'."
  std::string what;
};

/// The first thing that ASan or UBSan object to when the program runs on `board`. Nothing if they
/// are content, if the file is not C or C++, or if it cannot be run with them by the deadline.
std::optional<SanitizerReport> ask_sanitizers(const fs::path& file, BuildOptions options,
                                              const Board& board, Deadline deadline);

}  // namespace sharkcheck
