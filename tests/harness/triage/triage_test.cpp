#include <gmock/gmock.h>

#include "harness/store/corpus.h"
#include "harness/triage/diagnose.h"
#include "harness/triage/shrink.h"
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
  std::string replay_arguments() const override { return ""; }

  Scan judge(std::span<const Case> cases, Deadline /*deadline*/) override {
    for (size_t at = 0; at < cases.size(); ++at) {
      if (solver_->solve(cases[at]).score != GameTree(cases[at]).answer()) {
        return {at, Failure{Verdict::kWrongAnswer, "score"}};
      }
    }
    return {cases.size()};
  }
  Scan hunt(std::span<const Case> cases, const std::string& /*kind*/, Deadline deadline) override {
    return judge(cases, deadline);
  }
  std::vector<std::optional<int64_t>> answers(std::span<const Board> boards,
                                              Deadline /*deadline*/) override {
    std::vector<std::optional<int64_t>> scores;
    for (const Board& board : boards) scores.emplace_back(solver_->solve(board).score);
    return scores;
  }

  FailingCase first_failure() {
    const std::vector<Board> boards = built_in_boards();
    const std::vector<Case> cases(boards.begin(), boards.end());
    const Scan scan = judge(cases, {});
    return {cases.at(scan.passed), scan.failure.value()};
  }

 private:
  std::unique_ptr<Solver> solver_;
  bool positions_;
};

Diagnosis diagnosis_of(const SolverInfo& info) {
  Scores subject(info);
  return diagnose(subject, {std::get<Board>(subject.first_failure().start)}, 1, {});
}

TEST(Shrink, FindsATinyBoardAndATinierPosition) {
  Scores subject(find_solver("mutant:shallow-restore"), true);
  const Shrunk shrunk = shrink(subject, subject.first_failure(), 1, {}, {});
  EXPECT_EQ(GameTree(shrunk.board.value().start).size(), 4);
  EXPECT_TRUE(subject.judge_one(shrunk.board->start, {}).failure);
  EXPECT_LE(grid_of(shrunk.position.value().start).fish_count(), 4);
  EXPECT_TRUE(subject.judge_one(shrunk.position->start, {}).failure);
}

TEST(Shrink, EndsAtThePlainestBoard) {
  Scores subject(find_solver("mutant:first-fish-twice"));
  const Grid grid =
      grid_of(shrink(subject, subject.first_failure(), 1, {}, {}).board.value().start);
  for (const Cell cell : kAllCells) EXPECT_EQ(grid[cell], Square::of(cell.index + 1, 1));
}

TEST(Shrink, FindsABoardForAFailureSeenMidGame) {
  Scores subject(find_solver("mutant:stops-at-gap"), true);
  const GameTree tree(subject.first_failure().start);
  const FailingCase mid_game{tree[0].position, {Verdict::kWrongAnswer, "score"}};
  EXPECT_TRUE(is_board(shrink(subject, mid_game, 1, {}, {}).board.value().start));
}

TEST(Shrink, KeepsNothingThatOnlyTheFastModeFails) {
  struct Deluded : Scores {
    using Scores::Scores;
    Scan hunt(std::span<const Case> /*cases*/, const std::string& kind,
              Deadline /*deadline*/) override {
      return {0, Failure{Verdict::kWrongAnswer, kind}};
    }
  } subject(find_solver("mutant:full-clear-unrecorded"));
  const Shrunk shrunk = shrink(subject, subject.first_failure(), 1, {}, {});
  EXPECT_EQ(GameTree(shrunk.board.value().start).answer(), kFullScore);
}

TEST(Diagnose, NamesEveryMutantFromItsAnswersAlone) {
  for (const Mutant& mutant : mutants())
    EXPECT_THAT(diagnosis_of(mutant.solver).text, HasSubstr(mutant.mistake)) << mutant.name;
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
