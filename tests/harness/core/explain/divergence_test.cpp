#include "harness/core/explain/divergence.h"

#include <map>

#include "game/reader.h"
#include "game/writer.h"
#include "properties/driver/cross_check.h"
#include "sharkcheck/solvers/registry.h"
#include "solvers/mutants/catalogue.h"
#include "support/errors.h"
#include "tests/harness/core/explain/fixtures.h"

namespace sharkcheck {
namespace {

using explain::DivergencePicture;
using explain::find_divergence;
using testing::AnyOf;
using testing::HasSubstr;
using testing::Not;
using Kind = DivergencePicture::Kind;

/// The known boards, then those of the distilled corpus.
const std::vector<GameTree>& trees() {
  static const std::vector<GameTree> all = [] {
    std::vector<GameTree> list;
    for (const KnownBoard& known : known_boards()) list.emplace_back(known.board);
    std::vector<fs::path> files;
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(source_root() / "corpus/distilled", absent)) {
      if (entry.path().extension() == ".in") files.push_back(entry.path());
    }
    std::sort(files.begin(), files.end());
    for (const fs::path& file : files) list.emplace_back(parse_case(read_file(file)));
    return list;
  }();
  return all;
}

std::vector<const GameTree*> witnesses(const SolverInfo& info, size_t limit) {
  std::vector<const GameTree*> found;
  const auto solver = info.make();
  for (const GameTree& tree : trees()) {
    if (found.size() == limit) break;
    if (solver->solve(tree.start()).score != tree.answer()) found.push_back(&tree);
  }
  return found;
}

Explanation explain_divergence(const Case& start, const SolverInfo& solver, Style style) {
  return draw(find_divergence(GameTree(start), solver), style);
}

std::string explained(const SolverInfo& solver) {
  return explain_divergence(witnesses(solver, 1).at(0)->start(), solver, kPlain).text;
}

void expect_points_at_fault(const Mutant& mutant, const GameTree& tree) {
  const DivergencePicture divergence = find_divergence(tree, mutant.solver);
  const std::string text = explain::draw(divergence, kPlain).text;
  SCOPED_TRACE(to_text(tree.start()) + text);
  if (mutant.family == "swimming") {
    // A shark that shares a broken direction table may go wrong before any fish does.
    EXPECT_THAT(divergence.kind, AnyOf(Kind::kStep, Kind::kMissed));
  } else if (mutant.family == "scoring") {
    EXPECT_THAT(divergence.kind, AnyOf(Kind::kMiscounted, Kind::kMissed));
  } else if (mutant.family == "limits" || mutant.family == "tables") {
    EXPECT_THAT(divergence.kind, AnyOf(Kind::kMissed, Kind::kMiscounted));
  }
  if (divergence.kind == Kind::kStep) {
    ASSERT_EQ(divergence.scenes.size(), 2);
    EXPECT_TRUE(divergence.before && divergence.scenes[1].marks.any());
    EXPECT_FALSE(divergence.notes.empty());
  } else {
    EXPECT_THAT(flowed(text), AnyOf(HasSubstr("The route that it misses is (0,0)"),
                                    HasSubstr("The best route is (0,0)"),
                                    HasSubstr("The best from here is (0,0)")));
  }
  EXPECT_THAT(text, HasSubstr(mutant.solver.name + " answers "));
  EXPECT_THAT(text, Not(HasSubstr("your")));
  EXPECT_LE(split(text, '\n').size(), 27);
  expect_fits(text, kPlain);
  expect_fits(explain::draw(divergence, kArrows).text, kArrows);
}

TEST(Divergence, PointsAtTheFaultOfEveryMutant) {
  size_t witnessed = 0;
  for (const Mutant& mutant : mutants()) {
    const std::vector<const GameTree*> found = witnesses(mutant.solver, 8);
    witnessed += found.empty() ? 0 : 1;
    for (const GameTree* tree : found) expect_points_at_fault(mutant, *tree);
  }
  EXPECT_EQ(witnessed, mutants().size());
}

TEST(Divergence, NamesTheFault) {
  const std::map<std::string, const char*> expected = {
      {"skips-fish-16", "It leaves fish 16 as it was."},
      {"highest-fish-first", "It moves fish 16 when it is the turn of fish 1."},
      {"stops-at-eaten-fish", "Its swim ends before fish 8 has moved."},
      {"no-first-swim", "Its swim ends before fish 1 has moved."},
      {"traded-fish-stale", "In its list of fish, fish 15 is at (0,2) and should be at (1,1)."},
      {"shark-blocks-once", "is on the shark's cell"},
      {"stops-at-gap", "Fish 15 is 2 cells ahead, beyond an empty cell."},
      {"first-fish-twice", "Its score is 14 and should be 7."},
      {"keeps-direction", "The shark faces down-right (6) and should face up-left (2)."},
      {"shallow-copy", "when it backtracks to route (0,0)"},
      {"greedy", "Here it tries only (0,1)."},
      {"last-bite-uncounted", "It counts this very route as 22."},
      {"score-in-signed-byte", "stopping early with 127"},
      {"prunes-trailing-routes", "It searches no further than bite 2"},
      {"memo-stores-total", "has already searched a position that is the same"},
  };
  for (const auto& [name, sentence] : expected) {
    EXPECT_THAT(flowed(explained(find_solver("mutant:" + name))), HasSubstr(sentence)) << name;
  }
}

TEST(Divergence, BlamesNoJumpForALimitOnTheSearch) {
  EXPECT_THAT(flowed(explained(find_solver("mutant:depth-limit-14"))),
              HasSubstr("It follows every route to bite 14, and none further."));
  EXPECT_THAT(flowed(explained(find_solver("mutant:work-limit-128"))),
              HasSubstr("Its whole search stops after 128 bites."));
  for (const Mutant& mutant : mutants()) {
    if (mutant.family != "limits") continue;
    for (const GameTree* tree : witnesses(mutant.solver, 8)) {
      EXPECT_THAT(flowed(explain_divergence(tree->start(), mutant.solver, kPlain).text),
                  Not(HasSubstr(" ahead, beyond ")))
          << mutant.name;
    }
  }
}

TEST(Divergence, DrawsBothStatesWithTheDifferenceMarked) {
  EXPECT_THAT(explained(find_solver("mutant:keeps-direction")),
              HasSubstr("1 |  6 ^  [ S <^]  1 ^>  14 >  |   1 |  6 ^  [ S v>]  1 ^>  14 >  |\n"));
}

TEST(Divergence, AccusesNoRealSolver) {
  for (const SolverInfo& solver : real_solvers()) {
    for (size_t board = 0; board < 12; ++board) {
      const Explanation shown = explain_divergence(known_boards()[board].board, solver, kPlain);
      EXPECT_FALSE(shown.found_fault) << shown.text;
    }
  }
}

SolverInfo answers_only(const SolverInfo& info) {
  struct ScoreOnly : Solver {
    Solution solve(const Case& start) override { return {inner->solve(start).score}; }
    bool takes_positions() const override { return false; }
    std::unique_ptr<Solver> inner;
  };
  return {info.name, "", [&info] {
            auto solver = std::make_unique<ScoreOnly>();
            solver->inner = info.make();
            return solver;
          }};
}

TEST(Divergence, ShowsTheBestRouteForASolverThatGivesOnlyAScore) {
  const std::string low = flowed(explained(answers_only(find_solver("mutant:stops-at-gap"))));
  EXPECT_THAT(low, HasSubstr("It misses or miscounts the best route."));
  EXPECT_THAT(low, HasSubstr("One route with its score is"));
  const SolverInfo high = answers_only(find_solver("mutant:first-fish-twice"));
  EXPECT_THAT(explained(high), HasSubstr("answers 40 and should answer 33.\nNo route scores that"));
  EXPECT_THROW(explain_divergence(trees()[0][0].position, high, kPlain), InputError);
}

/// Gives the first sample's score, along with whatever it is told to show and claim.
class Scripted : public Solver {
 public:
  Scripted(Route claimed, std::vector<Event> events)
      : claimed_(claimed), events_(std::move(events)) {}
  Solution solve(const Case& /*start*/) override { return {33, claimed_}; }
  Solution observe(const Case& start, Observer& observer) override {
    for (const Event& event : events_) observer.see(event);
    return solve(start);
  }

 private:
  Route claimed_;
  std::vector<Event> events_;
};

SolverFactory scripted(const Route& claimed, const std::vector<Event>& events = {}) {
  return [=] { return std::make_unique<Scripted>(claimed, events); };
}

TEST(Divergence, FindsAWrongRouteInAVariantWhoseScoreIsRight) {
  const SolverInfo solver{
      "mine", "", scripted(trees()[0].best_route()), {{"small", scripted({Cell::at(0, 0)})}}};
  const Explanation shown = explain_divergence(first_sample(), solver, kPlain);
  EXPECT_TRUE(shown.found_fault);
  EXPECT_THAT(shown.text, HasSubstr("mine (small) answers 33, which is right"));
  EXPECT_THAT(shown.text, HasSubstr("earns 7, not 33"));
}

TEST(Divergence, SurvivesStatesThatAreNonsense) {
  Snapshot garbage;
  garbage.occupant.fill(200);
  garbage.shark = Cell::of(77);
  garbage.shark_direction = direction_of(99);
  const Cell first = Cell::at(0, 0);
  for (const Route& route : {Route{}, Route{first}, Route{first, Cell::of(99)}}) {
    for (const Moment moment :
         {Moment::kBitten, Moment::kStepped, Moment::kSwum, Moment::kRestored}) {
      const SolverInfo solver{std::string(200, 'x'), "",
                              scripted({}, {{moment, route, garbage, 40}})};
      const Explanation shown = explain_divergence(first_sample(), solver, kPlain);
      EXPECT_TRUE(shown.found_fault);
      expect_fits(shown.text, kPlain);
    }
  }
}

}  // namespace
}  // namespace sharkcheck
