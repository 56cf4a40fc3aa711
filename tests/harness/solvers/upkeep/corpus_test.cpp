#include "harness/core/store/corpus.h"

#include <gmock/gmock.h>

#include <set>

#include "game/bytes.h"
#include "harness/solvers/upkeep/cover.h"
#include "harness/solvers/upkeep/distill.h"
#include "properties/driver/cross_check.h"
#include "properties/search/edits.h"
#include "sharkcheck/solvers/registry.h"
#include "solvers/mutants/catalogue.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

// Dropping a case into corpus/ makes it a regression test.
TEST(Corpus, EverySolverPassesEveryStoredCase) {
  const std::vector<StoredCase> cases = load_corpus({source_root() / "corpus"}).cases;
  ASSERT_EQ(cases.size(), built_in_corpus().cases.size());
  EXPECT_THAT(find_wrong_answers(cases), testing::IsEmpty());
  for (const SolverInfo& solver : real_solvers()) {
    CrossCheck check(solver);
    for (const StoredCase& stored : cases) {
      EXPECT_FALSE(check.everything(Reference(stored.start))) << solver.name << " " << stored.file;
    }
  }
}

TEST(Corpus, DistilledBoardsHaveEverySituationAndCatchEveryMutantThreeTimes) {
  const std::vector<Board> boards = built_in_boards("distilled/");
  EXPECT_LE(boards.size(), 200);
  const std::vector<int> counts = count_goals(weigh_cases({boards.begin(), boards.end()}, 1));
  for (size_t goal = 0; goal < goal_count(); ++goal) {
    EXPECT_GE(counts[goal], kTimesWanted) << goal_name(goal);
  }
}

TEST(Corpus, DistillingKeepsTheWidestTreeWhateverTheJobs) {
  const auto widest = [](const std::vector<Board>& boards) {
    int size = 0;
    for (const Board& board : boards) size = std::max(size, GameTree(board).size());
    return size;
  };
  const std::vector<Board> boards = distill({.boards = 20}).boards;
  EXPECT_GE(widest(boards), widest(built_in_boards()));
  EXPECT_EQ(distill({.boards = 20, .jobs = 3}).boards, boards);
}

TEST(Corpus, StartsWithTheSamples) {
  for (size_t index = 0; index < 4; ++index) {
    EXPECT_EQ(built_in_boards()[index], known_boards()[index].board);
  }
}

TEST(Mutants, ShallowRestorePassesTheSamples) {
  const auto solver = find_solver("mutant:shallow-restore").make();
  for (const KnownBoard& sample : std::span(known_boards()).first(4)) {
    EXPECT_EQ(solver->solve(sample.board).score, sample.answer);
  }
}

TEST(Mutants, TheCorpusTellsThemApart) {
  std::map<std::vector<int>, std::string> by_answers;
  for (const Mutant& mutant : mutants()) {
    const auto solver = mutant.solver.make();
    std::vector<int> answers;
    for (const Board& board : built_in_boards()) answers.push_back(solver->solve(board).score);
    const std::string& twin = by_answers.try_emplace(answers, mutant.name).first->second;
    // The last route that a nearest-first search ends on is the one that always bites farthest. A
    // memo and a visited set with the same bad key almost always lose the same route.
    if (mutant.name == "last-route-wins") {
      EXPECT_EQ(twin, "farthest-only");
    } else {
      const auto fault = [](const std::string& name) {
        return name.substr(name.find("-omits-") + 1);
      };
      EXPECT_EQ(fault(twin), fault(mutant.name));
    }
  }
  EXPECT_GE(by_answers.size(), 40);
}

TEST(FuzzerBytes, AnyBytesAreALegalCaseAndEveryCaseHasBytes) {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    std::vector<uint8_t> bytes(random.below(24));
    for (uint8_t& byte : bytes) byte = random.below(256);
    const Case decoded = decode_case(bytes);
    std::set<int> numbers{0};
    for (const Square& square : grid_of(decoded).squares) numbers.insert(square.fish);
    EXPECT_EQ(numbers.size(), grid_of(decoded).fish_count() + 1);

    const Case start =
        round % 2 == 0 ? Case(random_board(random)) : random_position(random, round % 16);
    EXPECT_EQ(decode_case(encode_case(start)), start);
  }
}

}  // namespace
}  // namespace sharkcheck
