#include "harness/campaign/steering.h"

#include <gtest/gtest.h>

#include "harness/programs/runner.h"
#include "oracle/game_tree.h"
#include "support/text.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

TEST(Steering, BreedsABoardThatMeetsTwoOfTheProgramsOwnConditions) {
  const ScratchFolder cache;
  const BuildOptions options{.flags = "-O1 -DFAULT=5", .cache = cache.path()};
  const fs::path source = source_root() / "bench/counters.c";
  Runner runner(Program::build(source, options), {});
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
  Steering steering(folder.path() / "dies.c", {.cache = folder.path()}, {}, 1);
  const std::vector<Board> first = steering.advance({});
  const std::vector<Board> second = steering.advance({});
  ASSERT_EQ(first.size(), 1);
  ASSERT_EQ(second.size(), 1);
  EXPECT_NE(first, second);
}

TEST(Steering, SuggestsTheBoardThatTheCopyIsStuckOnAtTheDeadline) {
  const ScratchFolder folder;
  write_file(folder.path() / "hangs.c", "int main(void) { for (;;); }");
  Steering steering(folder.path() / "hangs.c", {.cache = folder.path()}, {}, 1);
  EXPECT_EQ(steering.advance(Deadline::in(0.1)).size(), 1);
}

TEST(Steering, SuggestsEveryBoardWhoseRightAnswerComesAfterOtherOutput) {
  const ScratchFolder folder;
  write_file(folder.path() / "chats.c",
             replaced(read_file(source_root() / "examples/programs/right.c"), R"(printf("%d)",
                      R"(printf("answer %d)"));
  Steering steering(folder.path() / "chats.c", {.cache = folder.path()}, {}, 1);
  uint64_t suggested = 0;
  while (steering.boards() < 1000) suggested += steering.advance({}).size();
  EXPECT_GE(suggested, steering.boards());
}

}  // namespace
}  // namespace sharkcheck
