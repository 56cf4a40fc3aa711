#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <sharkcheck/testing.h>

#include "own_solver.h"

TEST(Mine, IsRight) { EXPECT_TRUE(sharkcheck::agrees(mine)); }

RC_GTEST_PROP(Mine, MatchesTheRules, (const sharkcheck::Board& board)) {
  RC_ASSERT(mine(board) == sharkcheck::answer(board));
}

RC_GTEST_PROP(Mine, EatsEveryFishWhenItCan, ()) {
  const sharkcheck::Board board = *sharkcheck::gen::board_with("full-clear");
  RC_ASSERT(mine(board) == sharkcheck::kFullScore);
}

// One test for each case of the built-in corpus, and for each case and finding in regressions/.
class Stored : public testing::TestWithParam<sharkcheck::Example> {};

TEST_P(Stored, StillPasses) { EXPECT_TRUE(sharkcheck::agrees(mine, GetParam())); }

INSTANTIATE_TEST_SUITE_P(Corpus, Stored, testing::ValuesIn(sharkcheck::examples()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Regressions, Stored, testing::ValuesIn(sharkcheck::examples(REGRESSIONS)),
                         testing::PrintToStringParamName());
