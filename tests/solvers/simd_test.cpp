#include <gtest/gtest.h>

#include <map>
#include <set>

#include "game/writer.h"
#include "sharkcheck/solvers/registry.h"
#include "solvers/simd/search.h"
#include "support/random.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

/// Boards, and positions with anything from 0 to 15 fish.
std::vector<Case> mixed_cases(size_t count) {
  Random random(count);
  std::vector<Case> cases;
  while (cases.size() < count) {
    Grid grid = known_boards()[random.below(known_boards().size())].board.grid;
    if (!random.one_in(4)) random.shuffle(grid.squares);
    if (random.one_in(2)) {
      cases.emplace_back(Board{grid});
      continue;
    }
    Position position{grid, Cell::of(random.below(kCells)), direction_of(1 + random.below(8))};
    position.grid[position.shark] = {};
    const int kept = random.below(kCells + 1);
    for (Square& square : position.grid.squares) {
      if (random.below(kCells) >= kept) square = {};
    }
    cases.emplace_back(position);
  }
  return cases;
}

struct Recorder : Observer {
  using Key = std::tuple<std::string, Moment, int>;  ///< Route, moment and fish.

  bool wants_steps() const override { return true; }
  void see(const Event& event) override {
    const std::string route = to_text(event.route);
    if (!states.empty() && event.moment == Moment::kBitten) {
      Route parent = event.route;
      parent.pop_back();
      EXPECT_TRUE(states.contains({to_text(parent), Moment::kSwum, 0}));
    }
    EXPECT_TRUE(states.emplace(Key{route, event.moment, event.fish}, event.state).second);
    longest_route = std::max(longest_route, event.route.size());
  }
  int score_after(const Route& route) const {
    return states.at({to_text(route), Moment::kBitten, 0}).score;
  }

  std::map<Key, Snapshot> states;
  int longest_route = 0;
};

std::vector<Solution> solve_all(const SolverVariant& variant, const std::vector<Case>& cases) {
  std::vector<Solution> solutions(cases.size(), {-1, Route{Cell::of(9)}, -1, -1});
  variant.make()->solve_batch(cases, solutions);
  return solutions;
}

const std::vector<SolverVariant>& variants() { return find_solver("simd").variants; }

TEST(Simd, NamesEachInstructionSetOnce) {
  std::set<std::string> names;
  for (const SolverVariant& variant : variants()) names.insert(variant.name);
  EXPECT_EQ(names.size(), variants().size());
  EXPECT_FALSE(names.empty());
}

TEST(Simd, SummarizesTheKnownBoards) {
  std::vector<Board> boards;
  for (const KnownBoard& known : known_boards()) boards.push_back(known.board);
  std::vector<simd::Summary> summaries(boards.size());
  simd::summarize<Board>(boards, summaries);
  for (size_t at = 0; at < boards.size(); ++at) {
    EXPECT_EQ(summaries[at].score, known_boards()[at].answer);
    EXPECT_EQ(summaries[at].tree_size, known_boards()[at].tree_size);
    EXPECT_EQ(summaries[at].longest_route, known_boards()[at].longest_route);
  }
}

TEST(Simd, RaggedBatchesGiveWhatSingleCasesGive) {
  const auto reference = find_solver("recursive").make();
  const auto single = find_solver("simd").make();
  for (const size_t count : {0, 1, 15, 16, 17, 31, 32, 33, 64, 65, 2047, 2048, 2049, 5000}) {
    const std::vector<Case> cases = mixed_cases(count);
    std::vector<simd::Summary> summaries(count, {1, 1, 1});
    simd::summarize<Case>(cases, summaries);
    for (const SolverVariant& variant : variants()) {
      SCOPED_TRACE(variant.name + ", " + std::to_string(count) + " cases");
      const std::vector<Solution> solutions = solve_all(variant, cases);
      for (size_t at = 0; at < count; ++at) {
        const Solution expected = reference->solve(cases[at]);
        ASSERT_EQ(solutions[at].score, expected.score);
        ASSERT_EQ(solutions[at].tree_size, expected.tree_size);
        ASSERT_EQ(solutions[at].route, single->solve(cases[at]).route);
        ASSERT_EQ(solutions[at].memo_hits, 0);
        ASSERT_EQ(summaries[at].score, expected.score);
        ASSERT_EQ(summaries[at].tree_size, expected.tree_size);
      }
    }
  }
}

TEST(Simd, SolvesBatchesOfTheWidestAndDeepestTrees) {
  for (const size_t index : {kWideBoard, kFullClearBoard}) {
    const KnownBoard& known = known_boards()[index];
    for (const SolverVariant& variant : variants()) {
      for (const Solution& solution : solve_all(variant, std::vector<Case>(2100, known.board))) {
        ASSERT_EQ(solution.score, known.answer) << variant.name;
        ASSERT_EQ(solution.tree_size, known.tree_size) << variant.name;
      }
    }
  }
}

TEST(Simd, PassesThroughTheStatesOfTheRecursiveSolver) {
  std::vector<Case> cases = mixed_cases(150);
  cases.emplace_back(known_boards()[kWideBoard].board);
  cases.emplace_back(known_boards()[kFullClearBoard].board);
  for (const Case& start : cases) {
    Recorder expected;
    const Solution right = find_solver("recursive").make()->observe(start, expected);
    simd::Summary summary;
    simd::summarize<Case>(std::span(&start, 1), std::span(&summary, 1));
    EXPECT_EQ(summary.longest_route, expected.longest_route);
    for (const SolverVariant& variant : variants()) {
      SCOPED_TRACE(variant.name);
      Recorder seen;
      const Solution solution = variant.make()->observe(start, seen);
      EXPECT_EQ(expected.score_after(*solution.route), right.score);
      size_t due = 0;
      for (const auto& [key, state] : expected.states) {
        const auto& [route, moment, fish] = key;
        if (moment != Moment::kBitten && !seen.states.contains({route, Moment::kSwum, 0})) continue;
        ASSERT_TRUE(seen.states.contains(key));
        ASSERT_TRUE(seen.states.at(key) == state);
        ++due;
      }
      EXPECT_EQ(seen.states.size(), due);
    }
  }
}

}  // namespace
}  // namespace sharkcheck
