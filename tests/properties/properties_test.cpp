#include "properties/properties.h"

#include <gtest/gtest.h>

#include "game/writer.h"
#include "properties/exhaustive.h"
#include "properties/relations.h"
#include "tests/helpers/known.h"
#include "tests/helpers/tampered.h"

namespace sharkcheck {
namespace {

constexpr uint64_t kSeed = 1;
constexpr uint64_t kCases = 150;

/// An examiner in this process, and what it reports.
struct Bench {
  explicit Bench(const std::vector<const SolverInfo*>& solvers)
      : examiner(solvers, {beacon.get(), [this](const Message& message) {
                             sightings.push_back(unpack_sighting(message.payload));
                           }}) {}

  std::unique_ptr<Beacon> beacon = std::make_unique<Beacon>();
  std::vector<Sighting> sightings;
  Examiner examiner;
};

std::vector<Sighting> run(const std::string& name, const SolverInfo& solver) {
  Bench bench({&solver});
  for (const Property& property : properties()) {
    if (property.name == name) run_properties({&property, 1}, bench.examiner, kSeed, kCases);
  }
  return bench.sightings;
}

std::string kind_found(const std::string& property, const SolverInfo& solver) {
  const std::vector<Sighting> sightings = run(property, solver);
  return sightings.empty() ? "nothing" : sightings[0].failure.kind;
}

const SolverInfo& mutant(const std::string& name) { return find_solver("mutant:" + name); }

class EachProperty : public testing::TestWithParam<size_t> {};

// The laws need no expected answer, so they also put the oracle itself to the test.
TEST_P(EachProperty, HoldsForTheRealSolversAndTheOracle) {
  const SolverInfo oracle = tampered([](const Case& start, Solution& solution) {
    const GameTree tree(start);
    solution = {tree.answer(), tree.best_route(), tree.size()};
  });
  std::vector<const SolverInfo*> solvers = select_solvers({});
  solvers.push_back(&oracle);
  Bench bench(solvers);
  run_properties({&properties()[GetParam()], 1}, bench.examiner, kSeed, kCases);
  for (const Sighting& sighting : bench.sightings) ADD_FAILURE() << sighting.failure.detail;
  EXPECT_EQ(bench.beacon->tally.by_property[0].cases, kCases);
}

INSTANTIATE_TEST_SUITE_P(All, EachProperty, testing::Range<size_t>(0, properties().size()),
                         [](const auto& index) {
                           std::string name = properties()[index.param].name;
                           std::replace(name.begin(), name.end(), '-', '_');
                           return name;
                         });

TEST(Properties, EachFailsOnAWrongSolver) {
  EXPECT_EQ(kind_found("agreement", mutant("last-route-wins")), "score");
  EXPECT_NE(run("invariants", mutant("undo-misses-life")).at(0).failure.detail.find("not restored"),
            std::string::npos);
  EXPECT_EQ(kind_found("best-of-bites", mutant("greedy")), "best-of-bites");
  EXPECT_EQ(kind_found("bounds", mutant("first-fish-twice")), "bounds");
  EXPECT_EQ(kind_found("rotation", mutant("table-typo")), "rotation");
  EXPECT_EQ(kind_found("renumbering", mutant("skips-fish-16")), "renumbering");
  EXPECT_EQ(kind_found("batches", mutant("last-route-wins")), "score");
  EXPECT_EQ(kind_found("undo", mutant("undo-misses-score")), "undo");
  SolverInfo with_bad_table = find_solver("memoized");
  with_bad_table.variants.push_back({"trusts its hash", mutant("memo-trusts-hash").make});
  with_bad_table.variants.push_back({"stores totals", mutant("memo-stores-total").make});
  EXPECT_EQ(kind_found("variants", with_bad_table), "score");
  EXPECT_TRUE(check_round_trip(known_boards()[0].board, to_text(known_boards()[1].board)));
}

TEST(Properties, ShrinkWhatTheyFind) {
  const SolverInfo wrong = tampered([](const Case& start, Solution& solution) {
    if (!is_board(start) && grid_of(start).fish_count() >= 2) ++solution.score;
  });
  const Grid grid = grid_of(run("agreement", wrong).at(0).cases.at(0));
  EXPECT_EQ(grid.fish_count(), 2);
  EXPECT_EQ(grid.fish_total(), 3);
}

TEST(Properties, IgnoreRapidChecksEnvironment) {
  setenv("RC_PARAMS", "max_success=0", 1);
  EXPECT_EQ(kind_found("agreement", mutant("last-route-wins")), "score");
  unsetenv("RC_PARAMS");
}

TEST(Exhaustive, CountsExactlyItsSpace) {
  Bench steps(select_solvers({}));
  check_every_step(steps.examiner, 45);
  EXPECT_EQ(steps.beacon->tally.cases, 15 * 8 * (1 + 2 * 8));
  EXPECT_TRUE(steps.sightings.empty());

  Bench positions(select_solvers({}));
  check_every_position(positions.examiner, 45, 2);
  EXPECT_EQ(positions.beacon->tally.cases, 1 + 15 * 8 + 15 * 8 * 14 * 8);
  EXPECT_TRUE(positions.sightings.empty());
}

TEST(Exhaustive, CatchesFaultsOfOneStepAndOfFewFish) {
  Bench steps({&mutant("tries-6-directions")});
  check_every_step(steps.examiner, Cell::at(1, 0).index * kDirections);
  EXPECT_FALSE(steps.sightings.empty());

  Bench positions({&mutant("lone-fish-rests")});
  check_every_position(positions.examiner, 4, 2);
  EXPECT_FALSE(positions.sightings.empty());
}

}  // namespace
}  // namespace sharkcheck
