#include "properties/search/generator.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "game/reader.h"
#include "game/writer.h"
#include "properties/search/edits.h"
#include "properties/search/recent_hashes.h"
#include "properties/search/situations.h"
#include "support/errors.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

using testing::HasSubstr;

std::vector<Board> generated(const Profile& profile, uint64_t seed, uint64_t count, int jobs = 1) {
  std::vector<Board> all;
  generate_boards(profile, seed, count, jobs, [&](std::span<const Board> boards) {
    all.insert(all.end(), boards.begin(), boards.end());
  });
  return all;
}

std::vector<GameTree> trees_of(std::string_view profile, uint64_t count, uint64_t seed = 1) {
  std::vector<GameTree> trees;
  for (const Board& board : generated(find_profile(profile), seed, count))
    trees.emplace_back(board);
  EXPECT_EQ(trees.size(), count);
  return trees;
}

size_t count_best_routes(const std::vector<GameTree>& trees) {
  std::set<std::string> routes;
  for (const GameTree& tree : trees) routes.insert(to_text(tree.best_route()));
  return routes.size();
}

TEST(Fragile, MostAnswersHangOnOneRouteThatComesLate) {
  const auto is_fragile = [](const GameTree& tree) {
    const auto is_best = [&](const GameTree::Node& node) { return node.score == tree.answer(); };
    return tree.best_leaf() >= 100 && std::ranges::count_if(tree.nodes(), is_best) == 1;
  };
  EXPECT_GT(std::ranges::count_if(trees_of("fragile", 1000), is_fragile), 400);
  EXPECT_LT(std::ranges::count_if(trees_of("mixed", 1000), is_fragile), 200);
}

bool has_one_of(const GameTree& tree, std::string_view group) {
  bool found = false;
  for_each_situation(situations_in(tree),
                     [&](int at) { found |= situations()[at].group == group; });
  return found;
}

TEST(Profiles, GiveLegalBoardsThatTheSeedAloneDecides) {
  for (const Profile& profile : profiles()) {
    SCOPED_TRACE(profile.name);
    std::vector<Board> at_once(12);
    ASSERT_EQ(profile.make(5)->fill(at_once, {}), at_once.size());
    const auto generator = profile.make(5);
    for (const Board& expected : at_once) {
      // A deadline that cuts a call short must not change what comes next.
      Board board;
      while (generator->fill({&board, 1}, Deadline::in(1e-4)) == 0) continue;
      EXPECT_EQ(board, expected);
      EXPECT_EQ(parse_case(to_text(board)), Case(board));
    }
    EXPECT_EQ(generated(profile, 5, at_once.size()), at_once);
    EXPECT_NE(generated(profile, 6, 1)[0], at_once[0]);
  }
}

TEST(Profiles, StopAtTheDeadline) {
  std::vector<Board> boards(100'000);
  for (const Profile& profile : profiles()) {
    EXPECT_LT(profile.make(1)->fill(boards, Deadline::in(0)), boards.size()) << profile.name;
  }
}

TEST(Profiles, AMistypedNameGetsASuggestion) {
  EXPECT_THAT([] { find_profile("ful-clear"); },
              testing::ThrowsMessage<InputError>(HasSubstr("Did you mean 'full-clear'?")));
}

TEST(Profiles, LiveBoardsGetPastTheFirstBiteInEveryWay) {
  std::set<Direction> directions;
  for (const GameTree& tree : trees_of("live", 300)) {
    EXPECT_GT(tree.size(), 1);
    directions.insert(tree[0].position.shark_direction);
  }
  EXPECT_EQ(directions.size(), 3);
}

TEST(Profiles, DeepBoardsHaveLongRoutes) {
  const auto trees = trees_of("deep", 200);
  for (const GameTree& tree : trees) EXPECT_GE(tree.longest_route(), 13);
  EXPECT_GT(count_best_routes(trees), 150);
}

TEST(Profiles, FullClearsEachHaveTheirOwnRoute) {
  const auto trees = trees_of("full-clear", 200);
  for (const GameTree& tree : trees) EXPECT_EQ(tree.answer(), kFullScore);
  EXPECT_EQ(count_best_routes(trees), 200);
}

TEST(Profiles, WideReaches300BitesWithin200Boards) {
  for (const uint64_t seed : {1, 2}) {
    int widest = 0;
    for (const GameTree& tree : trees_of("wide", 200, seed)) widest = std::max(widest, tree.size());
    EXPECT_GE(widest, 300);
  }
}

TEST(Profiles, TwinsComeFromManyFamilies) {
  for (const std::string profile : {"transposition", "near-transposition"}) {
    const auto trees = trees_of(profile, 200);
    for (const GameTree& tree : trees) EXPECT_TRUE(has_one_of(tree, profile + "s"));
    EXPECT_GE(count_best_routes(trees), 50);
  }
}

TEST(Profiles, MixedSoonCoversNearlyEverySituation) {
  SituationSet covered;
  int small = 0;
  for (const GameTree& tree : trees_of("mixed", 1500)) {
    covered |= situations_in(tree);
    small += tree.size() < 10;
  }
  EXPECT_GT(covered.count(), situations().size() * 9 / 10);
  EXPECT_GT(small, 100);
}

TEST(Profiles, MixedNeverRepeatsItselfAndSeldomAnotherSeed) {
  constexpr size_t kCount = 20'000;
  std::set<uint64_t> both;
  for (const uint64_t seed : {1, 2}) {
    std::vector<Board> boards(kCount);
    find_profile("mixed").make(seed)->fill(boards, {});
    std::set<uint64_t> own;
    for (const Board& board : boards) own.insert(hash_of(board));
    EXPECT_EQ(own.size(), kCount);
    both.merge(own);
  }
  EXPECT_GT(both.size(), 2 * kCount - kCount / 50);
}

TEST(Profiles, MixedMeetsEverySituationWithinItsFirstBoards) {
  for (const uint64_t seed : {1, 2, 3}) {
    SituationSet met;
    for (const Board& board : generated(find_profile("mixed"), seed, 300)) {
      met |= situations_in(survey(board));
    }
    EXPECT_EQ(met.count(), situations().size());
  }
}

TEST(GenerateBoards, MakesUpForBoardsThatTwoStretchesShare) {
  const auto few = [](uint64_t seed) -> BoardSearch {
    return [random = Random(seed)](std::vector<Board>& found) mutable {
      found.push_back(known_boards()[random.below(100)].board);
    };
  };
  const Profile profile{"few", "", few, 10};
  const std::vector<Board> boards = generated(profile, 0, 55);
  std::set<uint64_t> different;
  for (const Board& board : boards) different.insert(hash_of(board));
  EXPECT_EQ(boards.size(), 55);
  EXPECT_EQ(different.size(), 55);
  EXPECT_EQ(generated(profile, 0, 55, 3), boards);
}

TEST(GenerateBoards, GivesTheSameBoardsForAnyJobs) {
  Profile profile = find_profile("uniform");
  profile.stretch = 100;
  for (const uint64_t count : {0, 1, 100, 101, 1234}) {
    const std::vector<Board> boards = generated(profile, 3, count);
    std::set<std::string> different;
    for (const Board& board : boards) different.insert(to_text(board));
    EXPECT_EQ(different.size(), count);
    for (const int jobs : {2, 7}) EXPECT_EQ(generated(profile, 3, count, jobs), boards);
  }
}

TEST(GenerateBoards, DropsRepeats) {
  const auto stutter = [](uint64_t /*seed*/) -> BoardSearch {
    return [given = size_t{0}](std::vector<Board>& found) mutable {
      found.push_back(known_boards()[given++ / 3].board);
    };
  };
  const Profile profile{"stutter", "", stutter};
  const std::vector<Board> boards = generated(profile, 0, 20);
  ASSERT_EQ(boards.size(), 20);
  for (size_t at = 0; at < boards.size(); ++at) EXPECT_EQ(boards[at], known_boards()[at].board);
}

TEST(GenerateBoards, EndsItsWorkersIfTheSinkThrows) {
  Profile endless = find_profile("full-clear");
  endless.stretch = size_t{1} << 30;
  const auto fail = [](std::span<const Board>) { throw HarnessError("the disk is full"); };
  EXPECT_THROW(generate_boards(endless, 1, UINT64_MAX, 3, fail), HarnessError);
}

TEST(Edits, KeepCasesLegal) {
  Random random(1);
  Board board = random_live_board(random);
  Case position = random_position(random, 8);
  for (int step = 0; step < 2000; ++step) {
    const Board before = board;
    nudge(board, random);
    ASSERT_NE(board, before);
    if (step % 10 == 0) redraw(board, random);
    mutate(position, random);
    for (const Case& start : {Case(board), position, cross_over(board, position, random)}) {
      ASSERT_EQ(parse_case(to_text(start)), start);
    }
  }
}

TEST(Edits, AnEquivalentBoardPlaysTheSameGame) {
  Random random(1);
  int changed = 0;
  for (const KnownBoard& known : known_boards()) {
    const Board other = equivalent_board(known.board, random);
    EXPECT_EQ(GameTree(other)[0].swum, GameTree(known.board)[0].swum);
    changed += other != known.board;
  }
  EXPECT_GT(changed, 90);
}

TEST(RecentHashes, RemembersAWindowAndThenForgets) {
  constexpr uint64_t kWindow = 100;
  RecentHashes seen(kWindow);
  for (uint64_t at = 0; at < 10 * kWindow; ++at) {
    ASSERT_TRUE(seen.add(scramble(at)));
    ASSERT_FALSE(seen.add(scramble(at - std::min(at, kWindow))));
  }
  EXPECT_TRUE(seen.add(scramble(0)));
}

}  // namespace
}  // namespace sharkcheck
