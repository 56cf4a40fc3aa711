#pragma once

#include <sharkcheck/game/board.h>

/// The highest score on `board`.
int mine(const sharkcheck::Board& board);
