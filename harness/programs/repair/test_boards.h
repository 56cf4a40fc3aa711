#pragma once

#include <span>
#include <vector>

#include "sharkcheck/game/board.h"

namespace sharkcheck::repairing {

/// A board on which edited programs are tried, with what the rules make of it.
struct TestBoard {
  explicit TestBoard(const Board& solved);

  Board board;
  int answer;
  int bites;
};

/// `failing`, and then mostly short games, which cost least to run and show one fault each.
std::vector<TestBoard> test_boards(std::span<const Board> failing);

}  // namespace sharkcheck::repairing
