#include "properties/driver/cross_check.h"

#include <gmock/gmock.h>

#include "oracle/invariants.h"
#include "solvers/mutants/model.h"
#include "tests/helpers/known.h"
#include "tests/helpers/tampered.h"

namespace sharkcheck {
namespace {

using testing::HasSubstr;

const Script kScript = {0, 1, 0, 0, 0, 3, 3, 3, 3, 2, 0, 0, 3, 3, 3, 0, 0};

/// The first failure on the known boards.
std::optional<Failure> first_failure(const SolverInfo& info) {
  CrossCheck check(info);
  for (const KnownBoard& known : known_boards()) {
    const Reference reference(known.board);
    if (auto failure = check.everything(reference, kScript)) return failure;
    if (auto failure = check.states(reference, 0, true)) return failure;
  }
  return std::nullopt;
}

std::optional<Kind> first_wrong_state(const std::string& mutant) {
  const auto solver = find_solver("mutant:" + mutant).make();
  for (const KnownBoard& known : known_boards()) {
    const Reference reference(known.board);
    Watcher watcher;
    watcher.start(reference, true);
    solver->observe(known.board, watcher);
    if (const auto wrong = watcher.finish()) return wrong->kind;
  }
  return std::nullopt;
}

TEST(CrossCheck, PassesTheRealSolversAndTheFaultlessModels) {
  std::vector<SolverInfo> solvers = real_solvers();
  solvers.push_back({"backtracker", "", [] { return model::make_backtracker({}); }});
  solvers.push_back({"table", "", [] { return model::make_table_search({}); }});
  for (const SolverInfo& info : solvers) {
    const auto failure = first_failure(info);
    EXPECT_FALSE(failure) << info.name << ": " << name_of(failure->kind) << " " << failure->detail;
  }
}

TEST(CrossCheck, EveryRealSolverShowsEveryPosition) {
  struct Counter : Observer {
    void see(const Event& event) override { bites += event.moment == Moment::kBitten ? 1 : 0; }
    int bites = 0;
  };
  for (const char* name : {"recursive", "iterative", "memoized", "simd"}) {
    Counter counter;
    find_solver(name).make()->observe(known_boards()[2].board, counter);
    EXPECT_EQ(counter.bites, known_boards()[2].tree_size) << name;
  }
}

TEST(CrossCheck, EachInvariantCatchesAMutant) {
  EXPECT_EQ(first_wrong_state("revives-eaten-fish"), Kind::kConservation);
  EXPECT_EQ(first_wrong_state("first-fish-twice"), Kind::kConservation);
  EXPECT_EQ(first_wrong_state("shark-blocks-once"), Kind::kOccupancy);
  EXPECT_EQ(first_wrong_state("traded-fish-stale"), Kind::kOccupancy);
  EXPECT_EQ(first_wrong_state("keeps-direction"), Kind::kBite);
  EXPECT_EQ(first_wrong_state("shallow-restore"), Kind::kUndo);
  EXPECT_EQ(first_wrong_state("turns-clockwise"), Kind::kState);
  EXPECT_EQ(first_wrong_state("stops-at-gap"), Kind::kMissedBite);
  EXPECT_EQ(first_wrong_state("last-route-wins"), std::nullopt);
}

TEST(CrossCheck, CatchesWhatIsWrongBesideARightScore) {
  const auto kind = [](const Tamper& tamper) {
    return first_failure(tampered(tamper)).value().kind;
  };
  EXPECT_EQ(kind([](const Case&, Solution& s) { ++s.score; }), Kind::kScore);
  EXPECT_EQ(kind([](const Case&, Solution& s) { ++*s.tree_size; }), Kind::kTreeSize);
  EXPECT_EQ(kind([](const Case&, Solution& s) { s.route->pop_back(); }), Kind::kRoute);
  EXPECT_EQ(kind([](const Case&, Solution& s) { s.route = Route{Cell::at(3, 3)}; }), Kind::kRoute);
  EXPECT_EQ(kind([](const Case& c, Solution& s) { s.score += is_board(c) ? 0 : 1; }),
            Kind::kSubtree);
}

TEST(CrossCheck, NamesTheVariantThatFails) {
  SolverInfo info = find_solver("recursive");
  info.variants.push_back({"hasty", find_solver("mutant:greedy").make});
  EXPECT_THAT(first_failure(info).value().detail, HasSubstr("variant 'hasty'"));
}

TEST(Watcher, CatchesABiteThatTheRulesDoNotAllow) {
  const Reference reference(known_boards()[0].board);
  Watcher watcher;
  watcher.start(reference, false);
  watcher.see({Moment::kBitten, {Cell::at(0, 0), Cell::at(0, 1)}, reference.bitten(1)});
  EXPECT_EQ(watcher.finish().value().kind, Kind::kIllegalBite);
}

TEST(Invariants, ASwimLeavesTheSharkAlone) {
  const Reference reference(known_boards()[0].board);
  Snapshot after = reference.swum(0);
  EXPECT_FALSE(check_swim(reference.bitten(0), after));
  after.shark_direction = Direction::kUp;
  EXPECT_EQ(check_swim(reference.bitten(0), after).value().invariant, Kind::kSwim);
}

TEST(Invariants, AFishIsOnExactlyOneCell) {
  Snapshot state = Reference(known_boards()[0].board).bitten(0);
  EXPECT_FALSE(check_state(state, kFullScore));
  state.occupant[0] = 2;
  EXPECT_EQ(check_state(state, kFullScore).value().invariant, Kind::kConservation);
}

TEST(UndoCheck, CatchesAnUndoThatMissesAField) {
  for (const char* name : {"undo-misses-life", "undo-misses-score", "undo-misses-cells"}) {
    CrossCheck check(find_solver(std::string("mutant:") + name));
    EXPECT_EQ(check.script(known_boards()[0].board, kScript).value().kind, Kind::kUndo) << name;
  }
}

}  // namespace
}  // namespace sharkcheck
