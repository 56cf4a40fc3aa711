#pragma once

#include <optional>
#include <string_view>

#include "sharkcheck/game/board.h"

namespace sharkcheck {

/// How much text a board took, up to and including the one blank after its last number.
struct Extent {
  size_t bytes;
  size_t line_breaks;
  size_t last_line;  ///< The line of the last number, counted from 0.
};

/// CaseReader's fast path. If `text` starts with a legal board of nothing but plain digits, spaces,
/// tabs, commas, LF and CRLF, reads it as the general path would. Anything else, errors included,
/// gives nothing and leaves `board` unspecified.
std::optional<Extent> scan_plain_board(std::string_view text, Board& board);

}  // namespace sharkcheck
