#pragma once

#include <string>
#include <string_view>

#include "sharkcheck/game/board.h"
#include "sharkcheck/solvers/solver.h"

// Pictures of a game for a terminal. Every line fits 80 columns and reads without colour.

namespace sharkcheck {

struct Style {
  bool unicode = false;  ///< Without it, pictures are drawn in ASCII.
  bool colour = false;
};

/// Unicode in a UTF-8 locale. Colour if `fd` is a terminal, unless under NO_COLOR or TERM=dumb.
Style style_for(int fd);

/// `colour` is the parameters of an ANSI code, such as "1;31" for bold red.
std::string painted(std::string_view text, std::string_view colour, Style style);

struct Explanation {
  std::string text;
  bool found_fault = false;
};

/// Just the grid.
std::string draw_case(const Case& start, Style style);

/// The best route, bite by bite. With `steps`, every fish's turn too.
Explanation explain_best_route(const Case& start, Style style, bool steps);

/// Follows a route such as "(0,0) (2,2)", "0,0 2,2" or "0,0->2,2". An illegal route is a fault; a
/// legal one is compared with the best. Throws InputError for text that is not a route.
Explanation explain_route(const Case& start, std::string_view route_text, Style style, bool steps);

/// The whole search, a line for each bite and each swim, as docs/locating.md describes. With
/// `steps`, a line for each fish's turn too.
std::string plain_trace(const Case& start, bool steps = false);

}  // namespace sharkcheck
