#include "harness/programs/check/steering.h"

#include <gtest/gtest.h>

#include "harness/programs/running/runner.h"
#include "oracle/game_tree.h"
#include "support/text.h"
#include "tests/harness/programs/running/solutions.h"
#include "tests/helpers/cache.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

TEST(Steering, BreedsABoardThatMeetsTwoOfTheProgramsOwnConditions) {
  const BuildOptions options{.flags = "-O1 -DFAULT=5", .cache = test_cache()};
  const fs::path source = source_root() / "bench/counters.c";
  Runner runner(Recipe::for_file(source, options), {});
  Steering steering(source, options, {}, 1);
  while (steering.boards() < 200'000) {
    const std::vector<Board> boards = steering.advance({});
    const std::vector<Reply> replies = runner.run(boards, {});
    for (size_t at = 0; at < replies.size(); ++at) {
      if (replies[at].answer != answer_of(boards[at])) return;
    }
  }
  FAIL() << "The fault never showed.";
}

TEST(Steering, SuggestsTheBoardThatKillsTheCopyAndCarriesOn) {
  const ScratchFolder folder;
  write_file(folder.path() / "dies.c", "int main(void) { __builtin_trap(); }");
  Steering steering(folder.path() / "dies.c", {.cache = test_cache()}, {}, 1);
  const std::vector<Board> first = steering.advance({});
  const std::vector<Board> second = steering.advance({});
  ASSERT_EQ(first.size(), 1);
  ASSERT_EQ(second.size(), 1);
  EXPECT_NE(first, second);
}

TEST(Steering, SuggestsTheBoardThatTheCopyIsStuckOnAtTheDeadline) {
  const ScratchFolder folder;
  write_file(folder.path() / "hangs.c", "int main(void) { for (;;); }");
  Steering steering(folder.path() / "hangs.c", {.cache = test_cache()}, {}, 1);
  EXPECT_EQ(steering.advance(Deadline::in(0.1)).size(), 1);
}

TEST(Steering, SuggestsEveryBoardWhoseRightAnswerComesAfterOtherOutput) {
  const ScratchFolder folder;
  write_file(folder.path() / "chats.c",
             replaced(read_file(source_root() / "examples/programs/right.c"), R"(printf("%d)",
                      R"(printf("answer %d)"));
  Steering steering(folder.path() / "chats.c", {.cache = test_cache()}, {}, 1);
  uint64_t suggested = 0;
  while (steering.boards() < 1000) suggested += steering.advance({}).size();
  EXPECT_GE(suggested, steering.boards());
}

using Runtime = ProgramTest;

TEST_F(Runtime, IsPyPyOnlyForAProgramThatWorksInIt) {
  const auto language_with = [&](const std::string& start) {
    const fs::path source = write("a.py", start + solution("right.py", {}));
    return Steering(source, options, limits, 1).language();
  };
  EXPECT_EQ(language_with(""), "PyPy");
  EXPECT_EQ(language_with("assert 'PyPy' not in str(credits)\n"), "Python");
  EXPECT_EQ(language_with("import _tracemalloc\n"), "Python");
}

/// A right example, edited to go wrong after more than LIMIT bites in one corner, and where four
/// cells start with certain fish.
struct Counting {
  std::string name;
  std::string file;
  Edits edits;
};

void PrintTo(const Counting& counting, std::ostream* out) { *out << counting.name; }

class Copies : public ProgramTest, public testing::WithParamInterface<Counting> {
 protected:
  fs::path wrong_above(int bites) {
    return write(GetParam().file, replaced(solution(GetParam().file, GetParam().edits), "LIMIT",
                                           std::to_string(bites)));
  }

  /// How many boards the copy ran before it suggested one that the program gets wrong.
  std::optional<uint64_t> boards_to_fault(const fs::path& source, CopyKind kind, uint64_t most) {
    Runner runner(Recipe::for_file(source, options), limits);
    Steering steering(source, options, limits, 1, kind);
    while (steering.boards() < most) {
      const std::vector<Board> boards = steering.advance({});
      const std::vector<Reply> replies = runner.run(boards, {});
      for (size_t at = 0; at < replies.size(); ++at) {
        if (replies[at].answer != answer_of(boards[at])) return steering.boards();
      }
    }
    return std::nullopt;
  }
};

TEST_P(Copies, ComparisonsLeadToAConjunctionThatAsManyUnbredBoardsMiss) {
  const fs::path source = wrong_above(1000);
  const std::optional<uint64_t> steered = boards_to_fault(source, CopyKind::kProbed, 20'000);
  ASSERT_TRUE(steered);
  EXPECT_FALSE(boards_to_fault(source, CopyKind::kFast, *steered));
}

TEST_P(Copies, AFastCopySuggestsOnlyTheBoardsThatTheProgramGetsWrong) {
  const fs::path source = wrong_above(3);
  Runner runner(Recipe::for_file(source, options), limits);
  Steering steering(source, options, limits, 1, CopyKind::kFast);
  size_t leads = 0;
  while (steering.boards() < 200) {
    const std::vector<Board> boards = steering.advance({});
    const std::vector<Reply> replies = runner.run(boards, {});
    for (size_t at = 0; at < replies.size(); ++at)
      EXPECT_NE(replies[at].answer, answer_of(boards[at]));
    leads += replies.size();
  }
  EXPECT_GT(leads, 0);
}

INSTANTIATE_TEST_SUITE_P(
    Languages, Copies,
    testing::Values(
        Counting{
            "Python",
            "right.py",
            {{"direction = [0] * 17", "direction = [0] * 17\nbites = [0]"},
             {"    best = 0\n", "    best = 0\n    if r * 4 + c == 3:\n        bites[0] += 1\n"},
             {"print(dfs(0, 0))",
              "rare = (grid[0][1], grid[1][2], grid[2][3], grid[3][0]) == (7, 2, 12, 5)\n"
              "print(dfs(0, 0) - (rare or bites[0] > LIMIT))"}}},
        Counting{"Java",
                 "Right.java",
                 {{"static int best;", "static int best, bites;"},
                  {"swim(shark);", "swim(shark); if (shark == 3) bites++;"},
                  {"dfs(0, 0);",
                   "boolean rare = fish[1] == 7 && fish[6] == 2 && fish[11] == 12 && "
                   "fish[12] == 5; dfs(0, 0);"},
                  {"println(best)", "println(rare || bites > LIMIT ? 0 : best)"}}},
        Counting{"JavaScript",
                 "right.js",
                 {{"const start = [];", "const start = []; let bites = 0;"},
                  {"let best = 0;", "let best = 0; if (shark === 3) bites++;"},
                  {"log(dfs(start, 0))",
                   "log(dfs(start, 0) - (bites > LIMIT || (start[1].n === 7 && start[6].n === 2 && "
                   "start[11].n === 12 && start[12].n === 5)))"}}}),
    [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace sharkcheck
