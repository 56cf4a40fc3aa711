#pragma once

#include <string>

#include "sharkcheck/game/board.h"
#include "sharkcheck/game/route.h"

namespace sharkcheck {

/// The bytes of any board's text.
inline constexpr size_t kBoardTextSize = 71;

/// Exactly the judge's input: four lines, single spaces, a line feed after each line.
void append_text(const Board& board, std::string& text);

/// A board as above. A position has "0 0" for an empty cell and "S direction" for the shark.
std::string to_text(const Case& start);

/// "(1,2)"
std::string to_text(Cell cell);

/// "(0,0) (2,2) (1,2)"
std::string to_text(const Route& route);

}  // namespace sharkcheck
