#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "oracle/game_tree.h"
#include "sharkcheck/game/board.h"

namespace sharkcheck::explain {

/// One line of a plain trace. docs/explain.md gives the format.
struct TraceLine {
  enum class Step { kBite, kTurn, kSwim };

  Step step;
  Position position;
  std::optional<int> score;  ///< A turn has none, and others may leave it out.
  int fish = 0;              ///< Whose turn it was.
  size_t number = 0;         ///< The line of the file that it was read from.
};

/// The lines for one node: its bite, with `steps` each turn, and its swim.
std::vector<TraceLine> lines_of(const GameTree::Node& node, bool steps);

/// Without a line feed.
std::string to_text(const TraceLine& line);

/// The trace lines among whatever else a program printed. Throws InputError if there is none, or
/// if one is malformed; a last line that was cut short is dropped.
std::vector<TraceLine> parse_trace(std::string_view bytes, const std::string& name);

}  // namespace sharkcheck::explain
