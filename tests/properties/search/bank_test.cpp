#include "properties/search/bank.h"

#include <gtest/gtest.h>

#include "game/reader.h"
#include "game/writer.h"
#include "properties/search/generator.h"
#include "properties/search/situations.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

TEST(Bank, EachCoverIsOfLegalBoardsAndMeetsEverySituation) {
  ASSERT_EQ(bank().size(), 64);
  for (const Cover& cover : bank()) {
    for (const Board& board : cover) ASSERT_EQ(parse_case(to_text(board)), Case(board));
    EXPECT_EQ(situations_met_by(cover).count(), situations().size())
        << "Complete it with scripts/bank.";
  }
}

TEST(Bank, IsWrittenAsItIsRead) {
  EXPECT_TRUE(bank_text(bank()) == read_file(source_root() / "properties/search/bank.txt"));
}

TEST(Bank, CoversThatLackSituationsGetBoardsOfTheirOwn) {
  const std::vector<Cover> covers = complete_covers({{}, {}, bank()[0]}, 1000);
  for (const Cover& cover : covers) EXPECT_EQ(situations_met_by(cover), every_situation());
  EXPECT_NE(covers[0], covers[1]);
  EXPECT_EQ(covers[2], bank()[0]);
}

TEST(Bank, GivesABoardInAnySituation) {
  for (size_t at = 0; at < situations().size(); ++at) {
    const Board board = board_in_situation(static_cast<int>(at), at);
    EXPECT_TRUE(situations_in(survey(board))[at]) << situations()[at].name;
  }
}

TEST(Bank, SingleDirectedBoardsMeetEverySituation) {
  Cover drawn;
  for (uint64_t seed = 0; seed < 2000; ++seed) drawn.push_back(directed_board(seed));
  EXPECT_EQ(situations_met_by(drawn).count(), situations().size());
  EXPECT_EQ(directed_board(7), drawn[7]);
}

}  // namespace
}  // namespace sharkcheck
