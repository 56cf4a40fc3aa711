#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "sharkcheck/game/board.h"
#include "sharkcheck/game/route.h"

namespace sharkcheck {

/// Every case in `text`. The parsers throw a std::runtime_error that gives `name`, line and cause.
std::vector<Case> parse_cases(std::string_view text, const std::string& name = "text");

/// The only case in `text`.
Case parse_case(std::string_view text, const std::string& name = "text");

/// The only case in `text`, which must be a board.
Board parse_board(std::string_view text, const std::string& name = "text");

/// A board is exactly the judge's input. A position has "0 0" for an empty cell and "S direction"
/// for the shark.
std::string to_text(const Case& start);

/// "(1,2)"
std::string to_text(Cell cell);

/// "(0,0) (2,2) (1,2)"
std::string to_text(const Route& route);

// GoogleTest and RapidCheck print values with these. A grid starts on a line of its own, in the
// form that parse_case() reads.
std::ostream& operator<<(std::ostream& out, const Case& start);
std::ostream& operator<<(std::ostream& out, const Board& board);
std::ostream& operator<<(std::ostream& out, const Position& position);
std::ostream& operator<<(std::ostream& out, Cell cell);
std::ostream& operator<<(std::ostream& out, const Route& route);

}  // namespace sharkcheck
