#include <fcntl.h>

#include <cstdlib>

#include "game/reader.h"
#include "game/writer.h"
#include "oracle/game_tree.h"
#include "support/errors.h"
#include "tests/harness/core/explain/fixtures.h"

namespace sharkcheck {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

TEST(Replay, DrawsTheGridInBothAlphabets) {
  const Case start =
      parse_case("S 1 1 2 2 3 3 4\n14 5 15 6 16 7 9 8\n0 0 0 0 0 0 0 0\n0 0 0 0 0 0 0 0");
  EXPECT_THAT(draw_case(start, kPlain), HasSubstr("0 |  S ^    1 <^   2 <    3 <v |\n"
                                                  "1 | 14 v   15 v>  16 >    9 ^> |\n"
                                                  "2 |   .      .      .      .   |\n"));
  EXPECT_THAT(draw_case(start, kArrows), HasSubstr("0 │  S ↑    1 ↖    2 ←    3 ↙  │\n"
                                                   "1 │ 14 ↓   15 ↘   16 →    9 ↗  │\n"));
}

TEST(Replay, FirstSampleEats7ThenChoosesAmong12And15And8For33) {
  const Explanation shown = explain_best_route(first_sample(), kPlain, false);
  EXPECT_FALSE(shown.found_fault);
  EXPECT_THAT(shown.text, HasSubstr("Bite 1: the shark eats fish 7 at (0,0)"));
  EXPECT_THAT(shown.text,
              HasSubstr("    fish 12 at (1,1)   score 19   at best  25 in the end\n"
                        "  > fish 15 at (2,2)   score 22   at best  33 in the end   (best)\n"
                        "    fish 8  at (3,3)   score 15   at best  15 in the end\n"));
  EXPECT_THAT(shown.text, EndsWith("Total: 33\n"));
}

TEST(Replay, StepsShowEachLivingFishAfterEachBite) {
  const std::string text = explain_best_route(first_sample(), kPlain, true).text;
  int turns = 0;
  for (const std::string_view line : split(text, '\n')) {
    turns += line.find("|   Fish ") != std::string_view::npos ? 1 : 0;
  }
  EXPECT_EQ(turns, 15 + 14 + 13);
  EXPECT_THAT(text, HasSubstr("by the shark, it turns 45"));
}

TEST(Replay, EveryKnownBoardFitsAndEndsInItsAnswer) {
  for (const KnownBoard& known : known_boards()) {
    for (const Style style : {kPlain, kArrows}) {
      const std::string text = explain_best_route(known.board, style, style.unicode).text;
      expect_fits(text, style);
      EXPECT_THAT(text, EndsWith("Total: " + std::to_string(known.answer) + "\n"));
    }
  }
}

TEST(Replay, ColourAddsOnlyEscapeSequences) {
  std::string text = explain_best_route(first_sample(), {true, true}, true).text;
  ASSERT_THAT(text, HasSubstr("\x1b["));
  for (size_t at = 0; (at = text.find('\x1b', at)) != std::string::npos;) {
    text.erase(at, text.find('m', at) + 1 - at);
  }
  EXPECT_EQ(text, explain_best_route(first_sample(), kArrows, true).text);
}

TEST(GivenRoute, MayBeWrittenInManyWays) {
  for (const char* route : {"(0,0) (2,2) (3,3)", "0,0 2,2 3,3", "0,0->2,2->3,3", "0 0 2 2 3 3",
                            "[(0, 0), (2, 2), (3, 3)]", "0,0 → 2,2 → 3,3\n"}) {
    const Explanation shown = explain_route(first_sample(), route, kPlain, false);
    EXPECT_FALSE(shown.found_fault) << route;
    EXPECT_THAT(shown.text, EndsWith("7 + 15 + 11 = 33.\nNo route scores more.\n")) << route;
  }
}

TEST(GivenRoute, RejectsOtherText) {
  for (const char* route : {"", "()", "0,0 2", "0,0 two,2", "0.5,1", "0,99999999999999"}) {
    EXPECT_THROW(explain_route(first_sample(), route, kPlain, false), InputError) << route;
  }
}

TEST(GivenRoute, NamesTheIllegalStepAndTheReason) {
  const std::string full_clear =
      to_text(GameTree(known_boards()[kFullClearBoard].board).best_route());
  const std::vector<std::tuple<size_t, std::string, const char*>> cases = {
      {0, "1,1", "Step 1, to (1,1), is illegal: the first bite is always at (0,0)."},
      {0, "0,0 4,4", "Step 2, to (4,4), is illegal: it is off the grid"},
      {0, "0,0 -1,0", "Step 2, to (-1,0), is illegal: it is off the grid"},
      {0, "0,0 0,0", "Step 2, to (0,0), is illegal: the shark is already there."},
      {0, "0,0 2,2 2,3", "Step 3, to (2,3), is illegal: the shark at (2,2) faces down-right (6)"},
      {1, "0,0 0,2 0,1", "Step 3, to (0,1), is illegal: that cell is empty"},
      {kFullClearBoard, full_clear + " 0,0", "Step 17, to (0,0), is illegal: every fish has been"},
  };
  for (const auto& [board, route, reason] : cases) {
    const Explanation shown = explain_route(known_boards()[board].board, route, kPlain, false);
    EXPECT_TRUE(shown.found_fault) << route;
    EXPECT_THAT(flowed(shown.text), HasSubstr(reason));
    expect_fits(shown.text, kPlain);
  }
}

TEST(GivenRoute, IsComparedWithTheBest) {
  const Explanation worse = explain_route(first_sample(), "0,0 1,1 0,0", kPlain, false);
  EXPECT_FALSE(worse.found_fault);
  EXPECT_THAT(worse.text, HasSubstr("That is 8 short. Step 2, to (1,1), is where"));
  EXPECT_THAT(explain_route(first_sample(), "0,0 2,2", kPlain, false).text,
              HasSubstr("That is 11 short. It stops while the shark can still bite."));
}

TEST(GivenRoute, FromAPositionStartsWithTheNextBite) {
  const Position start = GameTree(first_sample())[0].position;
  const std::string text = explain_route(start, "2,2 3,3", kPlain, false).text;
  EXPECT_THAT(text, HasSubstr("Start: the shark is at (0,0)"));
  EXPECT_THAT(text, EndsWith("15 + 11 = 26.\nNo route scores more.\n"));
}

TEST(StyleFor, FollowsTheFirstLocaleVariableThatIsSet) {
  setenv("LANG", "ko_KR.UTF-8", 1);
  setenv("LC_CTYPE", "", 1);
  unsetenv("LC_ALL");
  EXPECT_TRUE(style_for(-1).unicode);
  setenv("LC_CTYPE", "ko_KR.EUC-KR", 1);
  EXPECT_FALSE(style_for(-1).unicode);
  setenv("LC_ALL", "C.utf8", 1);
  EXPECT_TRUE(style_for(-1).unicode);
}

TEST(StyleFor, ColoursOnlyAWillingTerminal) {
  const Descriptor terminal(posix_openpt(O_RDWR | O_NOCTTY));
  unsetenv("NO_COLOR");
  setenv("TERM", "xterm", 1);
  EXPECT_TRUE(style_for(terminal.get()).colour);
  EXPECT_FALSE(style_for(open_for_reading("/dev/null").get()).colour);
  setenv("TERM", "dumb", 1);
  EXPECT_FALSE(style_for(terminal.get()).colour);
  setenv("TERM", "xterm", 1);
  setenv("NO_COLOR", "1", 1);
  EXPECT_FALSE(style_for(terminal.get()).colour);
}

}  // namespace
}  // namespace sharkcheck
