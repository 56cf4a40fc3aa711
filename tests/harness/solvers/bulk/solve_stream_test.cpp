#include "harness/solvers/bulk/solve_stream.h"

#include <gmock/gmock.h>

#include <thread>

#include "game/writer.h"
#include "sharkcheck/solvers/registry.h"
#include "support/errors.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr size_t kLarge = 30'001;
const std::string kPosition =
    "S 7 5 1 0 0 0 0\n" + std::string("0 0 0 0 0 0 0 0\n") + "0 0 0 0 0 0 0 0\n0 0 0 0 0 0 0 0\n";

struct Exercise {
  std::string input;
  std::string answers;
};

Exercise known_exercise(size_t count) {
  Exercise exercise;
  for (size_t at = 0; at < count; ++at) {
    const KnownBoard& known = known_boards()[at % known_boards().size()];
    append_text(known.board, exercise.input);
    exercise.answers += std::to_string(known.answer) + "\n";
  }
  return exercise;
}

struct Outcome {
  std::string output;
  std::string error;
};

Outcome run(const std::string& input, const SolverInfo& solver, SolveOptions options) {
  CaseReader reader(input, "in");
  Outcome outcome;
  try {
    solve_stream(reader, solver, options, [&](std::string_view text) { outcome.output += text; });
  } catch (const InputError& error) {
    outcome.error = error.what();
  }
  return outcome;
}

/// Takes only boards, and gives only a score: that of `score`.
SolverInfo fake_solver(const std::function<int()>& score) {
  struct Fake : Solver {
    explicit Fake(std::function<int()> function) : give(std::move(function)) {}
    Solution solve(const Case& /*start*/) override { return {give()}; }
    bool takes_positions() const override { return false; }
    std::function<int()> give;
  };
  return {"fake", "", [score] { return std::make_unique<Fake>(score); }};
}

TEST(SolveStream, AnswersInOrderWithAnyNumberOfJobs) {
  for (const size_t count : {size_t{1}, size_t{8192}, kLarge}) {
    const Exercise exercise = known_exercise(count);
    for (const int jobs : {1, 2, 7}) {
      const Outcome outcome = run(exercise.input, find_solver("simd"), {.jobs = jobs});
      EXPECT_TRUE(outcome.output == exercise.answers) << count << " boards, " << jobs << " jobs";
      EXPECT_EQ(outcome.error, "");
    }
  }
}

TEST(SolveStream, AddsTheRouteWhereThereIsOne) {
  const Board board = known_boards()[0].board;
  const SolverInfo& solver = find_solver("recursive");
  const std::string route = to_text(*solver.make()->solve(board).route);
  const std::string at_a_wall = "S 1" + kPosition.substr(3);
  EXPECT_EQ(run(to_text(board) + at_a_wall, solver, {.route = true}).output,
            "33 " + route + "\n0\n");
  EXPECT_EQ(run(to_text(board), fake_solver([] { return -7; }), {.route = true}).output, "-7\n");
}

TEST(SolveStream, AnswersAllBeforeABadBoard) {
  for (const size_t count : {size_t{3}, kLarge}) {
    const Exercise exercise = known_exercise(count);
    for (const int jobs : {1, 3}) {
      const Outcome outcome = run(exercise.input + "1 2 3\n", find_solver("simd"), {.jobs = jobs});
      EXPECT_TRUE(outcome.output == exercise.answers);
      EXPECT_THAT(outcome.error, StartsWith("in:" + std::to_string(4 * count + 1) + ": "));
    }
  }
}

TEST(SolveStream, RejectsAPositionForASolverOfBoards) {
  const Outcome outcome =
      run(known_exercise(2).input + kPosition, fake_solver([] { return 1; }), {});
  EXPECT_EQ(outcome.output, "1\n1\n");
  EXPECT_THAT(outcome.error, StartsWith("in:12: this is a mid-game position"));
  EXPECT_THAT(outcome.error, HasSubstr("'fake'"));
}

TEST(SolveStream, StartsThreadsOnlyForLargeInputAndSeveralJobs) {
  const auto uses_threads = [caller = std::this_thread::get_id()](size_t count, int jobs) {
    const SolverInfo solver = fake_solver([&] { return std::this_thread::get_id() != caller; });
    return run(known_exercise(count).input, solver, {.jobs = jobs}).output.find('1') !=
           std::string::npos;
  };
  EXPECT_FALSE(uses_threads(1000, 4));
  EXPECT_FALSE(uses_threads(kLarge, 1));
  EXPECT_TRUE(uses_threads(kLarge, 4));
}

TEST(SolveStream, WritesNothingOutOfPlaceAfterASolverThrows) {
  for (const int jobs : {1, 3}) {
    const SolverInfo solver = fake_solver([]() -> int { throw InputError("broken"); });
    const Outcome outcome = run(known_exercise(kLarge).input, solver, {.jobs = jobs});
    EXPECT_EQ(outcome.output, "");
    EXPECT_EQ(outcome.error, "broken");
  }
}

// Each piece of input is sent only once the board before it is answered, so waiting for more
// would never end.
TEST(SolveStream, AnswersABoardWithoutWaitingForTheRestOfTheNext) {
  const Exercise exercise = known_exercise(3);
  std::string_view unsent = exercise.input;
  Pipe pipe;
  const auto send = [&](size_t bytes) {
    if (unsent.empty()) return pipe.write_end.close();
    write_all(pipe.write_end.get(), unsent.substr(0, bytes));
    unsent.remove_prefix(std::min(bytes, unsent.size()));
  };
  send(kBoardTextSize + 20);
  CaseReader reader(pipe.read_end.get(), "pipe");
  std::vector<std::string> writes;
  solve_stream(reader, find_solver("simd"), {.jobs = 2}, [&](std::string_view text) {
    writes.emplace_back(text);
    send(kBoardTextSize);
  });
  EXPECT_THAT(writes, testing::ElementsAre("33\n", "43\n", "76\n"));
}

}  // namespace
}  // namespace sharkcheck
