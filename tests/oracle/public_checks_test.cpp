#include <gmock/gmock.h>

#include "sharkcheck/oracle/rules.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

using testing::HasSubstr;

TEST(PublicOracle, GivesTheKnownAnswersAndRefusesAnIllegalCase) {
  for (const KnownBoard& known : known_boards()) EXPECT_EQ(answer(known.board), known.answer);
  EXPECT_THAT([] { answer(Board{}); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("this has 0")));
}

TEST(PublicOracle, InvariantsHoldOfTheRulesAndNameWhatIsBroken) {
  const Position opening = rules::opening(known_boards()[0].board);
  const Position swum = rules::swim(opening);
  const Position bitten = rules::bite(swum.grid, rules::choices(swum)[0]);
  EXPECT_EQ(invariants::check_swim(opening, swum), "");
  EXPECT_EQ(invariants::check_bite(swum, bitten), "");
  EXPECT_NE(invariants::check_swim(swum, bitten), "");
  EXPECT_NE(invariants::check_bite(opening, bitten), "");

  const auto with = [&](Cell cell, Square square) {
    Position changed = swum;
    changed.grid[cell] = square;
    return invariants::check_swim(opening, changed);
  };
  EXPECT_NE(with(Cell::at(3, 3), {}), "");
  EXPECT_THAT(with(Cell::at(3, 3), swum.grid[Cell::at(3, 2)]), HasSubstr("on two cells"));
  EXPECT_THAT(with(Cell::at(3, 3), Square::of(200, 1)), HasSubstr("fish 200"));
  EXPECT_THAT(with(Cell::at(3, 3), Square::of(7, 9)), HasSubstr("direction 9"));
  EXPECT_THAT(with(swum.shark, Square::of(7, 1)), HasSubstr("the shark's cell"));
}

TEST(PublicOracle, CasesPrintAsGridsThatReadBack) {
  const Board& board = known_boards()[0].board;
  EXPECT_EQ(testing::PrintToString(board), "\n" + to_text(board));
  EXPECT_EQ(parse_case(testing::PrintToString(rules::opening(board))), Case(rules::opening(board)));
}

}  // namespace
}  // namespace sharkcheck
