#include "oracle/game_tree.h"

#include <gtest/gtest.h>

#include "game/reader.h"
#include "oracle/rules.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

Position position(std::string_view text) { return std::get<Position>(parse_case(text)); }

TEST(GameTree, GivesEveryKnownAnswer) {
  ASSERT_EQ(known_boards().size(), 100);
  for (const KnownBoard& known : known_boards()) {
    const GameTree tree(known.board);
    EXPECT_EQ(tree.answer(), known.answer);
    EXPECT_EQ(answer_of(known.board), known.answer);
    EXPECT_EQ(tree.size(), known.tree_size);
    EXPECT_EQ(tree.longest_route(), known.longest_route);
    EXPECT_EQ(tree[tree.find(tree.best_route()).value()].score, known.answer);
  }
}

TEST(GameTree, AnswerOfAPositionIsItsValue) {
  for (const KnownBoard& known : known_boards()) {
    const GameTree tree(known.board);
    for (const auto& node : tree.nodes()) ASSERT_EQ(answer_of(node.position), node.value);
  }
}

TEST(GameTree, FirstSampleEatsSevenThenChoosesAmongThree) {
  const GameTree tree(known_boards()[0].board);
  EXPECT_EQ(tree[0].eaten, 7);
  EXPECT_EQ(tree[0].position.shark_direction, Direction::kDownRight);
  std::vector<int> choices;
  for (const int child : tree[0].children()) choices.push_back(tree[child].eaten);
  EXPECT_EQ(choices, (std::vector{12, 15, 8}));
}

TEST(GameTree, FindsNoNodeForAnIllegalRoute) {
  const GameTree tree(known_boards()[0].board);
  EXPECT_FALSE(tree.find({}));
  EXPECT_FALSE(tree.find({Cell::at(1, 1)}));
  EXPECT_FALSE(tree.find({Cell::at(0, 0), Cell::at(0, 1)}));
}

TEST(Rules, CornerFishTurnsPastWallsAndShark) {
  EXPECT_EQ(
      rules::swim(position("5 8 0 0 0 0 0 0  S 1 0 0 0 0 0 0  0 0 0 0 0 0 0 0  0 0 0 0 0 0 0 0")),
      position("0 0 0 0 0 0 0 0  S 1 5 6 0 0 0 0  0 0 0 0 0 0 0 0  0 0 0 0 0 0 0 0"));
}

TEST(Rules, TradedFishKeepsItsDirectionAndMovesFromItsNewCell) {
  EXPECT_EQ(
      rules::swim(position("1 7 2 5 0 0 0 0  0 0 0 0 0 0 0 0  0 0 0 0 0 0 0 0  0 0 0 0 0 0 S 1")),
      position("0 0 1 7 0 0 0 0  2 5 0 0 0 0 0 0  0 0 0 0 0 0 0 0  0 0 0 0 0 0 S 1"));
}

TEST(Rules, SharkPassesOverGapsAndFish) {
  EXPECT_EQ(rules::choices(
                position("S 7 0 0 3 1 4 1  0 0 0 0 0 0 0 0  0 0 0 0 0 0 0 0  0 0 0 0 0 0 0 0")),
            (Route{Cell::at(0, 2), Cell::at(0, 3)}));
}

}  // namespace
}  // namespace sharkcheck
