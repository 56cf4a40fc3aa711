#include "properties/search/summary.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "oracle/game_tree.h"
#include "properties/search/edits.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

TEST(Summary, GivesTheKnownAnswers) {
  std::vector<Board> boards;
  for (const KnownBoard& known : known_boards()) boards.push_back(known.board);
  std::vector<Summary> summaries(boards.size());
  summarize(boards, summaries);
  for (size_t at = 0; at < boards.size(); ++at) {
    EXPECT_EQ(summaries[at].score, known_boards()[at].answer);
    EXPECT_EQ(summaries[at].tree_size, known_boards()[at].tree_size);
    EXPECT_EQ(summaries[at].longest_route, known_boards()[at].longest_route);
  }
}

void expect_agreement() {
  Random random(1);
  for (const size_t count : {0, 1, 15, 16, 17, 63, 64, 65, 255, 256, 257, 10'000}) {
    std::vector<Case> cases;
    while (cases.size() < count) {
      cases.push_back(random.one_in(2) ? Case(random_board(random))
                                       : random_position(random, random.below(kFishCount)));
    }
    std::vector<Summary> summaries(count, {1, 1, 1});
    summarize(cases, summaries);
    for (size_t at = 0; at < count; ++at) {
      const GameTree tree(cases[at]);
      ASSERT_EQ(summaries[at].score, tree.answer());
      ASSERT_EQ(summaries[at].tree_size, tree.size());
      ASSERT_EQ(summaries[at].longest_route, tree.longest_route());
    }
  }
}

TEST(Summary, AgreesWithTheOracleOnEveryInstructionSet) {
  for (int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
    SCOPED_TRACE(hwy::TargetName(left & -left));
    hwy::SetSupportedTargetsForTest(left);
    expect_agreement();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace sharkcheck
