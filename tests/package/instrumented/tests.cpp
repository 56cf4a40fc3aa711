#include <sharkcheck/testing.h>

#include <iostream>

bool prepare();
int right(const sharkcheck::Board& board);
int overruns(const sharkcheck::Board& board);

TEST(Solver, Counts) {
  EXPECT_TRUE(prepare());
  EXPECT_TRUE(sharkcheck::agrees(right, {.boards = 10}));
}

TEST(Solver, Overruns) {
  const testing::AssertionResult result = sharkcheck::agrees(overruns);
  EXPECT_FALSE(result);
  std::cout << result.message();
}
