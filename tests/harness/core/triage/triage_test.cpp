#include <gmock/gmock.h>

#include "harness/core/store/corpus.h"
#include "harness/core/triage/diagnose.h"
#include "harness/core/triage/shrink.h"
#include "oracle/game_tree.h"
#include "solvers/mutants/catalogue.h"
#include "tests/helpers/known.h"
#include "tests/helpers/tampered.h"

namespace sharkcheck {
namespace {

using testing::HasSubstr;

/// A solver's score, called in this process.
class Scores : public Subject {
 public:
  explicit Scores(const SolverInfo& info, bool positions = false)
      : solver_(info.make()), positions_(positions) {}

  std::string name() const override { return "scores"; }
  bool takes_positions() const override { return positions_; }

  Outcome run(const Experiment& experiment, Deadline /*deadline*/) override {
    for (size_t at = 0; at < experiment.calls.size(); ++at) {
      const Case& start = experiment.calls[at].cases[0];
      if (solver_->solve(start).score != answer_of(start))
        return {at, false, Failure{.start = start}};
    }
    return {experiment.calls.size(), true};
  }
  Outcome screen(const Experiment& candidates, const Failure& /*wanted*/,
                 Deadline deadline) override {
    return run(candidates, deadline);
  }
  Failures failures(const Experiment& experiment, Asking /*asking*/,
                    Deadline /*deadline*/) override {
    Failures all;
    for (const Call& call : experiment.calls) {
      const int score = solver_->solve(call.cases[0]).score;
      if (score != answer_of(call.cases[0]))
        all.found.push_back({all.calls_run, {.actual = std::to_string(score)}});
      ++all.calls_run;
    }
    return all;
  }

  Finding first_failure() {
    const Failure failure = run(Experiment::on_each(built_in_boards()), {}).failure.value();
    return {name(), failure, Experiment::on(*failure.start)};
  }

 private:
  std::unique_ptr<Solver> solver_;
  bool positions_;
};

Diagnosis diagnosis_of(const SolverInfo& info) {
  Scores subject(info);
  return diagnose(subject, {std::get<Board>(subject.first_failure().start().value())}, 1, {});
}

TEST(Shrink, FindsATinyBoardAndATinierPosition) {
  Scores subject(find_solver("mutant:shallow-restore"), true);
  const Finding shrunk = shrink(subject, subject.first_failure(), 1, {}, {});
  EXPECT_EQ(GameTree(shrunk.start().value()).size(), 4);
  EXPECT_TRUE(subject.run(shrunk.experiment, {}).failure);
  EXPECT_LE(grid_of(shrunk.mid_game.at(0).start().value()).fish_count(), 4);
  EXPECT_TRUE(subject.run(shrunk.mid_game[0].experiment, {}).failure);
}

TEST(Shrink, EndsAtThePlainestBoard) {
  Scores subject(find_solver("mutant:first-fish-twice"));
  const Grid grid = grid_of(shrink(subject, subject.first_failure(), 1, {}, {}).start().value());
  for (const Cell cell : kAllCells) EXPECT_EQ(grid[cell], Square::of(cell.index + 1, 1));
}

TEST(Shrink, FindsABoardForAFailureSeenMidGame) {
  Scores subject(find_solver("mutant:stops-at-gap"), true);
  const GameTree tree(subject.first_failure().start().value());
  const Finding mid_game{"", {.start = tree[0].position}, Experiment::on(tree[0].position)};
  EXPECT_TRUE(is_board(shrink(subject, mid_game, 1, {}, {}).start().value()));
}

TEST(Shrink, KeepsNothingThatOnlyTheFastModeFails) {
  struct Deluded : Scores {
    using Scores::Scores;
    Outcome screen(const Experiment& candidates, const Failure& /*wanted*/,
                   Deadline /*deadline*/) override {
      return {0, false, Failure{.start = candidates.calls[0].cases[0]}};
    }
  } subject(find_solver("mutant:full-clear-unrecorded"));
  const Finding shrunk = shrink(subject, subject.first_failure(), 1, {}, {});
  EXPECT_EQ(GameTree(shrunk.start().value()).answer(), kFullScore);
}

TEST(Diagnose, NamesEveryMutantFromItsAnswersAlone) {
  for (const Mutant& mutant : mutants())
    EXPECT_THAT(diagnosis_of(mutant.solver).text, HasSubstr(mutant.mistake.text())) << mutant.name;
}

TEST(Diagnose, NamesNoMutantForOneWithASecondFault) {
  const auto second_fault = [](const Case&, Solution& solution) {
    solution.score -= solution.score > 100 ? 1 : 0;
  };
  const Diagnosis diagnosis = diagnosis_of(tampered(second_fault, "mutant:stops-at-gap"));
  EXPECT_EQ(diagnosis.mutant, std::nullopt);
  EXPECT_THAT(diagnosis.text, HasSubstr("always too low"));
}

TEST(Diagnose, NamesTheSituationOfAnUnlistedFault) {
  const Diagnosis diagnosis = diagnosis_of(tampered([](const Case&, Solution& solution) {
    solution.score += solution.score == kFullScore ? 5 : 0;
  }));
  EXPECT_EQ(diagnosis.mutant, std::nullopt);
  EXPECT_THAT(diagnosis.text, HasSubstr("always too high"));
  EXPECT_THAT(diagnosis.text, HasSubstr("fails only when all 16 fish can be eaten"));
}

TEST(Diagnose, ClaimsNoSituationForAFaultThatHasNone) {
  const Diagnosis diagnosis = diagnosis_of(tampered([](const Case& start, Solution& solution) {
    solution.score += grid_of(start)[Cell::at(3, 1)].fish % 4 == 0 ? 1 : 0;
  }));
  EXPECT_THAT(diagnosis.text, testing::Not(HasSubstr("only when")));
}

}  // namespace
}  // namespace sharkcheck
