#include "harness/programs/repair/test_boards.h"

#include "oracle/game_tree.h"
#include "properties/search/generator.h"

namespace sharkcheck::repairing {

TestBoard::TestBoard(const Board& solved) : board(solved) {
  const GameTree tree(solved);
  answer = tree.answer();
  bites = tree.size();
}

std::vector<TestBoard> test_boards(std::span<const Board> failing) {
  std::vector<TestBoard> tests(failing.begin(), failing.end());
  std::vector<Board> drawn(4000);
  find_profile("live").make(1)->fill(drawn, Deadline());
  auto next = drawn.begin();
  int fewest_bites = 1;
  for (auto [most_bites, wanted] : {std::pair(4, 12), {7, 14}, {14, 16}, {24, 16}, {80, 4}}) {
    for (; wanted > 0 && next != drawn.end(); ++next) {
      const TestBoard test(*next);
      if (test.bites < fewest_bites || test.bites > most_bites) continue;
      tests.push_back(test);
      --wanted;
    }
    fewest_bites = most_bites + 1;
  }
  return tests;
}

}  // namespace sharkcheck::repairing
