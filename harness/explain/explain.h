#pragma once

#include <string>
#include <string_view>

#include "sharkcheck/game/board.h"
#include "sharkcheck/solvers/solver.h"

// Pictures of a game for a terminal. Every line fits 80 columns and reads without colour.

namespace sharkcheck {

struct Style {
  bool unicode = false;  ///< Without it, all output is ASCII.
  bool colour = false;
};

/// Unicode in a UTF-8 locale. Colour if `fd` is a terminal, unless under NO_COLOR or TERM=dumb.
Style style_for(int fd);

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

/// The first step at which a solver leaves the rules, or else the route that it misses or
/// miscounts. Runs the solver in this process. Throws InputError if it does not take the case.
Explanation explain_divergence(const Case& start, const SolverInfo& solver, Style style);

/// The whole search, a line for each bite and each swim, as docs/explain.md describes. With
/// `steps`, a line for each fish's turn too.
std::string plain_trace(const Case& start, bool steps = false);

/// The first line of someone's own trace that the rules cannot produce, or else the first bite
/// that it leaves out. Throws InputError if the text is not a trace.
Explanation explain_against(const Case& start, std::string_view trace_bytes,
                            const std::string& trace_name, Style style);

}  // namespace sharkcheck
