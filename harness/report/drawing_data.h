#pragma once

#include <nlohmann/json.hpp>

#include "harness/report/pages.h"

// What a page draws and the JSON report does not hold: boards and source lines.

namespace sharkcheck {

/// Every state that a replay can show, so that the page needs no rules of its own.
nlohmann::ordered_json game_data(const GameTree& tree);

/// The pictures of a divergence, its step in the replay, and the source and patch of a program.
nlohmann::ordered_json drawing_data(const GameTree& tree, const Contender& contender);

}  // namespace sharkcheck
