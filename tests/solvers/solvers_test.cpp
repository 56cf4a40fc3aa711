#include <gtest/gtest.h>

#include "sharkcheck/solvers/registry.h"
#include "solvers/memoized.h"
#include "support/errors.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

TEST(Solvers, EachGivesEveryKnownAnswerAndTreeSize) {
  for (const SolverInfo& info : real_solvers()) {
    std::vector<SolverVariant> variants = info.variants;
    variants.push_back({"default", info.make});
    for (const SolverVariant& variant : variants) {
      SCOPED_TRACE(info.name + ", " + variant.name);
      const auto solver = variant.make();
      for (const KnownBoard& known : known_boards()) {
        const Solution solution = solver->solve(known.board);
        EXPECT_EQ(solution.score, known.answer);
        EXPECT_EQ(solution.tree_size, known.tree_size);
      }
    }
  }
}

TEST(Memoized, HitsOnlyWhereRoutesMeet) {
  const auto solver = make_memoized({});
  EXPECT_EQ(solver->solve(known_boards()[0].board).memo_hits, 0);
  EXPECT_EQ(solver->solve(known_boards()[0].board).memo_hits, 0);
  EXPECT_GT(solver->solve(known_boards()[kTranspositionBoard].board).memo_hits, 0);
}

TEST(Memoized, WarmTableAnswersARepeatAtTheRoot) {
  const auto solver = make_memoized({.warm = true});
  const Solution cold = solver->solve(known_boards()[kWideBoard].board);
  const Solution warm = solver->solve(known_boards()[kWideBoard].board);
  EXPECT_EQ(warm.memo_hits, 1);
  EXPECT_EQ(warm.route, cold.route);
  EXPECT_EQ(warm.tree_size, 386);
}

TEST(Memoized, EvictionLosesHitsButNotTheAnswer) {
  const KnownBoard& known = known_boards()[kTranspositionBoard];
  const Solution solution = make_memoized({.slots = 1})->solve(known.board);
  EXPECT_EQ(solution.memo_hits, 0);
  EXPECT_EQ(solution.score, known.answer);
}

TEST(Registry, SuggestsTheNearestName) {
  try {
    find_solver("recursve");
    FAIL();
  } catch (const InputError& error) {
    EXPECT_NE(std::string(error.what()).find("Did you mean 'recursive'?"), std::string::npos);
  }
}

}  // namespace
}  // namespace sharkcheck
