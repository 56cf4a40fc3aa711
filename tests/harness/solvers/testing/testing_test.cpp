#include "sharkcheck/testing.h"

#include <dlfcn.h>
#include <gmock/gmock.h>

#include <csignal>
#include <set>
#include <thread>

#include "harness/core/store/corpus.h"
#include "oracle/game_tree.h"
#include "properties/search/generator.h"
#include "sharkcheck/solvers/registry.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

using testing::Contains;
using testing::HasSubstr;

constexpr AgreeOptions kQuick{.boards = 20};

template <class Value>
rc::Shrinkable<Value> draw(const rc::Gen<Value>& generator, uint64_t seed) {
  return generator(rc::Random(seed), 0);
}

/// What RapidCheck would shrink the first failing value to, if one of a hundred fails.
template <class Value, class Fails>
std::optional<Value> counterexample(const rc::Gen<Value>& generator, Fails fails,
                                    uint64_t seed = 0) {
  for (uint64_t tries = 0; tries < 100; ++tries) {
    const auto drawn = draw(generator, 100 * seed + tries);
    if (fails(drawn.value())) return rc::shrinkable::findLocalMin(drawn, fails).first;
  }
  return std::nullopt;
}

TEST(Generators, DependOnTheSeedAloneAndAreDirectedAtSizeZero) {
  const rc::Gen<Board> boards = rc::gen::arbitrary<Board>();
  EXPECT_EQ(draw(boards, 5).value(), boards(rc::Random(5), 100).value());
  for (uint64_t seed = 0; seed < 10; ++seed) {
    int full_clears = 0;
    for (uint64_t tries = 0; tries < 100; ++tries) {
      full_clears += answer(draw(boards, 100 * seed + tries).value()) == kFullScore ? 1 : 0;
    }
    EXPECT_GT(full_clears, 0) << seed;
  }
}

TEST(Generators, ShrinkToASmallGame) {
  const auto board = counterexample(
      gen::board(), [](const Board& one) { return GameTree(one).longest_route() >= 4; });
  EXPECT_LE(GameTree(board.value()).size(), 8);
  const auto position =
      counterexample(gen::position(), [](const Position& one) { return answer(one) > 0; });
  EXPECT_EQ(position.value().grid.fish_total(), 1);
}

TEST(Generators, KeepTheirPromiseWhileTheyShrink) {
  const auto always = [](const Board& /*board*/) { return true; };
  EXPECT_EQ(answer(counterexample(gen::board("full-clear"), always).value()), kFullScore);
  EXPECT_THAT(situations_of(counterexample(gen::board_with("transposition"), always).value()),
              Contains("transposition"));
  for (const Profile& profile : profiles()) EXPECT_NO_THROW(gen::board(profile.name));
  EXPECT_THAT([] { gen::board_with("ful-clear"); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("'full-clear'")));
}

TEST(Agrees, PassesWhatIsRight) {
  EXPECT_TRUE(agrees([](const Board& board) { return answer(board); }, kQuick));
  EXPECT_TRUE(agrees(*find_solver("recursive").make(), kQuick));
}

TEST(Agrees, FailsWithAShrunkBoardAndTheDiagnosis) {
  const auto wrong = find_solver("mutant:turns-clockwise").make();
  const auto result = agrees([&](const Board& board) { return wrong->solve(board).score; });
  EXPECT_FALSE(result);
  EXPECT_THAT(result.message(), HasSubstr("expected"));
  EXPECT_THAT(result.message(), HasSubstr("counter-clockwise"));
}

TEST(Agrees, SurvivesACrash) {
  const auto result = agrees([](const Board& /*board*/) { return std::raise(SIGABRT); });
  EXPECT_FALSE(result);
  EXPECT_THAT(result.message(), HasSubstr("SIGABRT"));
}

int aborts_in_a_function_of_its_own(const Board& /*board*/) { std::abort(); }

TEST(Agrees, NamesTheFunctionThatCrashed) {
  const auto result = agrees(aborts_in_a_function_of_its_own);
  EXPECT_THAT(result.message(), HasSubstr("aborts_in_a_function_of_its_own"));
  EXPECT_THAT(result.message(), testing::Not(HasSubstr("CrossCheck")));
}

TEST(Agrees, FailsWithTheMessageOfAnAssertionInTheSolver) {
  const auto expects = [](const Board& board) {
    EXPECT_LT(answer(board), kFullScore) << "ate them all";
    return answer(board);
  };
  const auto result = agrees(expects, kQuick);
  EXPECT_FALSE(result);
  EXPECT_THAT(result.message(), HasSubstr("testing_test.cpp:"));
  EXPECT_THAT(result.message(), HasSubstr("136 vs 136"));
  EXPECT_THAT(result.message(), HasSubstr("ate them all"));

  const auto asserts_in_a_thread = [](const Board& board) {
    std::thread([] { FAIL() << "from a thread"; }).join();
    return answer(board);
  };
  EXPECT_THAT(agrees(asserts_in_a_thread, examples()[0]).message(), HasSubstr("from a thread"));
  const auto succeeds = [](const Board& board) {
    SUCCEED();
    return answer(board);
  };
  EXPECT_TRUE(agrees(succeeds, examples()[0]));
}

TEST(Examples, HaveNamesFitForTests) {
  std::set<std::string> names;
  for (const Example& example : examples()) {
    EXPECT_THAT(example.name, testing::MatchesRegex("[A-Za-z0-9_]+"));
    names.insert(example.name);
  }
  EXPECT_EQ(names.size(), built_in_corpus().cases.size());
}

TEST(Examples, RunAllTheCallsOfAFinding) {
  const Board& first = known_boards()[0].board;
  const Board& second = known_boards()[1].board;
  const ScratchFolder folder;
  Finding finding{"mine", {.start = second}, Experiment::on_each(std::array{first, second})};
  save_finding(folder.path() / "two-calls", finding);
  const std::vector<Example> stored = examples(folder.path());
  ASSERT_EQ(stored.size(), 1);
  EXPECT_EQ(stored[0].name, "two_calls");

  const auto remembers = [&, spoilt = false](const Board& board) mutable {
    spoilt = spoilt || board == first;
    return answer(board) + (spoilt && board == second ? 1 : 0);
  };
  EXPECT_FALSE(agrees(remembers, stored[0]));
  EXPECT_TRUE(agrees(remembers, Example{"alone", second}));
}

TEST(Examples, KeepTheLimitThatTheyBroke) {
  const Board& board = known_boards()[0].board;
  const ScratchFolder folder;
  Finding finding{"mine", {.kind = Kind::kTimeout, .start = board}, Experiment::on(board)};
  finding.identity.options = {"--time-limit=0.050000"};
  save_finding(folder.path() / "slow", finding);
  const auto takes_a_second = [](const Board& asked) {
    for (const std::clock_t start = std::clock(); std::clock() - start < CLOCKS_PER_SEC;) continue;
    return answer(asked);
  };
  EXPECT_FALSE(agrees(takes_a_second, examples(folder.path()).at(0)));
}

TEST(Examples, AreSkippedIfTheSolverDoesNotTakeThem) {
  const Example position{"position", rules::opening(known_boards()[0].board)};
  testing::TestPartResultArray results;
  {
    const testing::ScopedFakeTestPartResultReporter reporter(&results);
    EXPECT_TRUE(agrees([](const Board& /*board*/) { return -1; }, position));
  }
  ASSERT_EQ(results.size(), 1);
  EXPECT_TRUE(results.GetTestPartResult(0).skipped());
}

/// Why a test of a right solver on this finding of the sanitized build is skipped, if it is.
std::string reason_to_skip(Failure failure) {
  const Board& board = known_boards()[0].board;
  const ScratchFolder folder;
  failure.start = board;
  Finding finding{"mine", failure, Experiment::on(board)};
  finding.experiment.sanitized = true;
  save_finding(folder.path() / "overflow", finding);
  const Example example = examples(folder.path()).at(0);
  EXPECT_FALSE(agrees([](const Board& /*board*/) { return -1; }, example));
  testing::TestPartResultArray results;
  {
    const testing::ScopedFakeTestPartResultReporter reporter(&results);
    EXPECT_TRUE(agrees([](const Board& asked) { return answer(asked); }, example));
  }
  if (results.size() == 0) return "";
  EXPECT_TRUE(results.GetTestPartResult(0).skipped());
  return results.GetTestPartResult(0).message();
}

TEST(Examples, AreSkippedIfTheTestLacksTheCheckThatFoundThem) {
  // Our sanitized builds have the library's assertions, and the one with ASan has UBSan.
  const bool has_asan = dlsym(RTLD_DEFAULT, "__asan_init") != nullptr;
  const bool has_tsan = dlsym(RTLD_DEFAULT, "__tsan_init") != nullptr;
  const auto expect = [](const Failure& failure, bool has, const char* lacking) {
    const std::string reason = reason_to_skip(failure);
    EXPECT_EQ(reason.empty(), has) << lacking;
    EXPECT_THAT(reason, HasSubstr(has ? "" : lacking));
  };
  expect({.kind = Kind::kSanitizer, .signature = "heap-buffer-overflow"}, has_asan, "=address");
  expect({Kind::kSanitizer, "", "a.cpp:1: runtime error: shift"}, has_asan, "=undefined");
  expect({Kind::kCrash, "", "/usr/include/c++/12/bits/stl_vector.h:1123", {}, "SIGABRT"},
         has_asan || has_tsan, "_GLIBCXX_ASSERTIONS");
  expect({.kind = Kind::kSanitizer, .signature = "leak"}, false, "leak check");
}

TEST(Examples, RepeatAFlakyFindingAsOftenAsItsRateCallsFor) {
  const Board& board = known_boards()[0].board;
  const ScratchFolder folder;
  Finding finding{"mine", {.start = board}, Experiment::on(board)};
  finding.intermittent = true;
  finding.one_in = 400;
  save_finding(folder.path() / "flaky", finding);
  const auto tires = [calls = 0](const Board& asked) mutable {
    return answer(asked) + (++calls > 50 ? 1 : 0);
  };
  EXPECT_FALSE(agrees(tires, examples(folder.path()).at(0)));
}

}  // namespace
}  // namespace sharkcheck
