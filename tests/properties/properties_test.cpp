#include "properties/properties.h"

#include <gtest/gtest.h>

#include "game/writer.h"
#include "properties/exhaustive.h"
#include "sharkcheck/oracle/rules.h"
#include "tests/helpers/known.h"
#include "tests/helpers/tampered.h"

namespace sharkcheck {
namespace {

constexpr uint64_t kSeed = 1;
constexpr uint64_t kCases = 150;

/// A driver in this process, and what it reports.
struct Bench {
  explicit Bench(const std::vector<const SolverInfo*>& solvers)
      : driver(solvers, {state, [this](const Packet& packet) {
                           leads.push_back(unpack_lead(packet.payload));
                         }}) {}

  std::shared_ptr<WorkerState> state = std::make_shared<WorkerState>();
  std::vector<Lead> leads;
  Driver driver;
};

std::vector<Lead> run(const std::string& name, const SolverInfo& solver) {
  Bench bench({&solver});
  for (const PropertyCheck& property : properties()) {
    if (property.name == name) run_properties({&property, 1}, bench.driver, kSeed, kCases);
  }
  return bench.leads;
}

std::optional<Kind> kind_found(const std::string& property, const SolverInfo& solver) {
  const std::vector<Lead> leads = run(property, solver);
  return leads.empty() ? std::nullopt : std::optional(leads[0].failure.kind);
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
  run_properties({&properties()[GetParam()], 1}, bench.driver, kSeed, kCases);
  for (const Lead& lead : bench.leads) ADD_FAILURE() << lead.failure.detail;
  EXPECT_EQ(bench.state->tally.by_property[0].cases, kCases);
}

INSTANTIATE_TEST_SUITE_P(All, EachProperty, testing::Range<size_t>(0, properties().size()),
                         [](const auto& index) {
                           std::string name = properties()[index.param].name;
                           std::replace(name.begin(), name.end(), '-', '_');
                           return name;
                         });

TEST(Properties, EachFailsOnAWrongSolver) {
  EXPECT_EQ(kind_found("agreement", mutant("last-route-wins")), Kind::kScore);
  EXPECT_NE(run("invariants", mutant("undo-misses-life"))
                .at(0)
                .failure.detail.text()
                .find("not restored"),
            std::string::npos);
  EXPECT_EQ(kind_found("best-of-bites", mutant("greedy")), Kind::kBestOfBites);
  EXPECT_EQ(kind_found("bounds", mutant("first-fish-twice")), Kind::kBounds);
  EXPECT_EQ(kind_found("rotation", mutant("table-typo")), Kind::kRotation);
  EXPECT_EQ(kind_found("renumbering", mutant("skips-fish-16")), Kind::kRenumbering);
  EXPECT_EQ(kind_found("batches", mutant("last-route-wins")), Kind::kScore);
  EXPECT_EQ(kind_found("undo", mutant("undo-misses-score")), Kind::kUndo);
  SolverInfo with_bad_table = find_solver("memoized");
  with_bad_table.variants.push_back({"trusts its hash", mutant("memo-trusts-hash").make});
  with_bad_table.variants.push_back({"stores totals", mutant("memo-stores-total").make});
  EXPECT_EQ(kind_found("variants", with_bad_table), Kind::kScore);
  EXPECT_TRUE(check_reader(to_text(known_boards()[1].board), known_boards()[0].board));
}

TEST(Properties, RoundTripFailsOnAWrongWriter) {
  PropertyCheck round_trip = properties().back();
  ASSERT_EQ(round_trip.name, "round-trip");
  round_trip.write = [](Case start) {
    if (auto* position = std::get_if<Position>(&start)) position->shark_direction = Direction::kUp;
    return to_text(start);
  };
  Bench bench(select_solvers({"recursive"}));
  run_properties({&round_trip, 1}, bench.driver, kSeed, kCases);
  ASSERT_EQ(bench.leads.size(), 1);
  EXPECT_EQ(bench.leads[0].subject, kTextReader);
  EXPECT_EQ(bench.leads[0].failure.kind, Kind::kRoundTrip);
}

TEST(Properties, ShrinkTheLengthOfABatch) {
  struct LosesItsThird : Solver {
    Solution solve(const Case& start) override { return {answer(start)}; }
    void solve_batch(std::span<const Case> starts, std::span<Solution> solutions) override {
      Solver::solve_batch(starts, solutions);
      if (solutions.size() >= 3) ++solutions[2].score;
    }
  };
  const SolverInfo wrong{"wrong", "", [] { return std::make_unique<LosesItsThird>(); }};
  EXPECT_EQ(run("batches", wrong).at(0).failure.detail, "This is case 3 of a batch of 3.");
}

TEST(Properties, ShrinkWhatTheyFind) {
  const SolverInfo wrong = tampered([](const Case& start, Solution& solution) {
    if (!is_board(start) && grid_of(start).fish_count() >= 2) ++solution.score;
  });
  const Grid grid = grid_of(run("agreement", wrong).at(0).failure.start.value());
  EXPECT_EQ(grid.fish_count(), 2);
  EXPECT_EQ(grid.fish_total(), 3);
}

TEST(Properties, IgnoreRapidChecksEnvironment) {
  setenv("RC_PARAMS", "max_success=0", 1);
  EXPECT_EQ(kind_found("agreement", mutant("last-route-wins")), Kind::kScore);
  unsetenv("RC_PARAMS");
}

TEST(Exhaustive, CountsExactlyItsSpace) {
  Bench steps(select_solvers({}));
  check_every_step(steps.driver, 45);
  EXPECT_EQ(steps.state->tally.cases, 15 * 8 * (1 + 2 * 8));
  EXPECT_TRUE(steps.leads.empty());

  Bench positions(select_solvers({}));
  check_every_position(positions.driver, 45, 2);
  EXPECT_EQ(positions.state->tally.cases, 1 + 15 * 8 + 15 * 8 * 14 * 8);
  EXPECT_TRUE(positions.leads.empty());
}

TEST(Exhaustive, CatchesFaultsOfOneStepAndOfFewFish) {
  Bench steps({&mutant("tries-6-directions")});
  check_every_step(steps.driver, Cell::at(1, 0).index * kDirections);
  EXPECT_FALSE(steps.leads.empty());

  Bench positions({&mutant("lone-fish-rests")});
  check_every_position(positions.driver, 4, 2);
  EXPECT_FALSE(positions.leads.empty());
}

}  // namespace
}  // namespace sharkcheck
