#pragma once

#include <string>
#include <vector>

#include "harness/core/explain/scene.h"
#include "oracle/game_tree.h"
#include "support/message.h"

// What the rules do, in words. The terminal and the browser both take their sentences from here.

namespace sharkcheck::explain {

struct FishTurn {
  int fish;
  Position before;
  Position after;
  Marks cells;  ///< The one that it leaves and the one that it enters.
  Message text;
};

/// The cells in the shark's line, nearest first.
Route cells_ahead(const Position& position);

/// The swim that follows a node's bite, fish by fish.
std::vector<FishTurn> turns_of(const GameTree::Node& node);

/// "Bite 2: the shark eats fish 12 at (1,1) and faces up (1). Score 19."
Message bite_text(const GameTree::Node& node);

/// The fish that the shark may bite once they have swum, or why the game ends.
Message choices_text(const GameTree::Node& node);

/// How far the shark travels to `cell`, one of its choices, and what it passes over.
Message jump_text(const Position& swum, Cell cell);

/// Why the shark may not bite `cell`, which is not one of its choices.
Message why_illegal(const Position& swum, Cell cell);

/// "on route (0,0) (1,1)", or "at the start" of a mid-game case.
Message place_text(const GameTree::Node& node);

/// "(0,0) (1,1), which eats 7 + 12 = 19"
Message route_text(const GameTree& tree, int node);

/// The nodes from the root down to `node`.
std::vector<int> path_to(const GameTree& tree, int node);

/// Where the first best route through `node` ends.
int best_leaf_below(const GameTree& tree, int node);

}  // namespace sharkcheck::explain
