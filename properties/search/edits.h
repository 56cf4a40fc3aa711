#pragma once

#include "sharkcheck/game/board.h"
#include "support/random.h"

// Random cases, and random changes that keep a case legal.

namespace sharkcheck {

/// Every board is equally likely.
Board random_board(Random& random);

/// Every board that gets past the first bite is equally likely.
Board random_live_board(Random& random);

/// Makes a live board into another that plays quite differently, at a fraction of the cost of
/// random_live_board: all directions are new, and a few numbers trade places.
void redraw(Board& board, Random& random);

/// A board that plays exactly as `board` does once its fish have swum: those that turn in the
/// first swim start from any direction that turns to the same one.
Board equivalent_board(Board board, Random& random);

/// Any shark, and `fish` fish (0 to 15) with any numbers, cells and directions.
Position random_position(Random& random, int fish);

/// One small change: a new direction, two cells traded, or two numbers traded. In a position it
/// may also move or turn the shark, and add or drop a fish.
void mutate(Case& start, Random& random);

/// As mutate(), but sometimes it moves one fish up or down the order of turns. That matters
/// only where the fish meets another, so it keeps much of the game tree far more often.
void nudge(Board& board, Random& random);

/// Some cells of `first` and the rest of `second`, with repeated numbers mended. It is a board if
/// `first` is.
Case cross_over(const Case& first, const Case& second, Random& random);

}  // namespace sharkcheck
