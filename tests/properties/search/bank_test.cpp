#include "properties/search/bank.h"

#include <gtest/gtest.h>

#include "game/reader.h"
#include "game/writer.h"
#include "properties/search/generator.h"
#include "properties/search/situations.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

SituationSet met_by(const Cover& cover) {
  SituationSet met;
  for (const Board& board : cover) met |= situations_in(survey(board));
  return met;
}

TEST(Bank, EachCoverIsOfLegalBoardsAndMeetsEverySituation) {
  ASSERT_EQ(bank().size(), BankOptions().covers);
  for (const Cover& cover : bank()) {
    for (const Board& board : cover) ASSERT_EQ(parse_case(to_text(board)), Case(board));
    EXPECT_EQ(met_by(cover).count(), situations().size()) << "Rebuild it with scripts/bank.";
  }
}

TEST(Bank, IsWrittenAsItIsRead) {
  EXPECT_TRUE(bank_text(bank()) == read_file(source_root() / "properties/search/bank.txt"));
}

TEST(Bank, ItsSearchGivesTheSameForAnyJobs) {
  const BankOptions small{.searches = 3, .effort = 3'000'000, .covers = 2};
  const std::vector<Cover> covers = search_for_bank(small, 1);
  ASSERT_EQ(covers.size(), 2);
  EXPECT_NE(covers[0], covers[1]);
  EXPECT_GT(met_by(covers[0]).count(), situations().size() * 3 / 4);
  EXPECT_EQ(search_for_bank(small, 2), covers);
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
  EXPECT_EQ(met_by(drawn).count(), situations().size());
  EXPECT_EQ(directed_board(7), drawn[7]);
}

}  // namespace
}  // namespace sharkcheck
