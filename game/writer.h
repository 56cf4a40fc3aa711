#pragma once

#include <string>

#include "sharkcheck/game/text.h"

namespace sharkcheck {

/// The bytes of any board's text.
inline constexpr size_t kBoardTextSize = 71;

/// Exactly the judge's input: four lines, single spaces, a line feed after each line.
void append_text(const Board& board, std::string& text);

/// Such as "up-left", for say(). A direction that is out of range is "nowhere".
const char* name_of(Direction direction);

}  // namespace sharkcheck
