#include "game/plain_board.h"

#include <gtest/gtest.h>

#include "game/reader.h"
#include "game/writer.h"
#include "support/errors.h"
#include "support/random.h"
#include "support/text.h"
#include "tests/game/text_forms.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

/// Each case with the line that it ends on, and then the error, if there is one.
std::string transcript(std::string_view text) {
  CaseReader reader(text, "text");
  std::string seen;
  try {
    while (const auto start = reader.next()) {
      try {
        reader.reject_last_case(to_text(*start));
      } catch (const InputError& located) {
        seen += located.what();
      }
    }
  } catch (const InputError& error) {
    seen += std::string("error: ") + error.what();
  }
  return seen;
}

std::string damaged_boards(Random& random) {
  const std::vector<std::string> pieces = {"",     " ", "\t", ",", "\n",        "\r\n", "\r",
                                           "\n\r", "0", "1",  "8", "9",         "S",    "#",
                                           ";",    "-", ":",  "/", "\ntitle\n", "\x01", "17"};
  std::string text;
  for (int count = 0; count < 4; ++count) {
    append_text(known_boards()[random.below(known_boards().size())].board, text);
  }
  for (int edits = random.below(4); edits > 0; --edits) {
    text.replace(random.below(text.size() + 1), random.below(2),
                 pieces[random.below(pieces.size())]);
  }
  if (random.one_in(4)) text.resize(text.size() - random.below(8));
  return text;
}

/// The fast path takes no full-width digit, and every board has a 1.
std::string for_the_general_path(std::string_view text) { return replaced(text, "1", "\uff11"); }

TEST(PlainBoard, GivesTheSameCasesLinesAndErrorsAsTheGeneralPath) {
  constexpr int kTexts = 20'000;
  Random random(1);
  int rejected = 0;
  for (int count = 0; count < kTexts; ++count) {
    const std::string text = damaged_boards(random);
    const std::string seen = transcript(text);
    ASSERT_EQ(seen, transcript(for_the_general_path(text))) << text;
    ASSERT_EQ(seen, transcript("\xff\xfe" + widen(text, 2))) << text;
    rejected += seen.find("error: ") != std::string::npos ? 1 : 0;
  }
  EXPECT_GT(rejected, kTexts / 5);
  EXPECT_LT(rejected, kTexts * 4 / 5);
}

TEST(PlainBoard, TakesCommonLayoutsItself) {
  const Board expected = known_boards()[0].board;
  std::string text = "\n";
  for (const char character : to_text(expected)) {
    text += character == '\n' ? "\r\n" : character == ' ' ? ",\t " : std::string(1, character);
  }
  Board board;
  const auto extent = scan_plain_board(text + "\n1 2", board);
  ASSERT_TRUE(extent);
  EXPECT_EQ(board, expected);
  EXPECT_EQ(extent->bytes, text.size());
  EXPECT_EQ(extent->line_breaks, 5);
  EXPECT_EQ(extent->last_line, 4);
}

TEST(PlainBoard, LeavesABoardThatMayGoOnBeyondTheText) {
  const std::string text = to_text(known_boards()[0].board);
  Board board;
  EXPECT_TRUE(scan_plain_board(text, board));
  for (size_t length = 0; length < text.size(); ++length) {
    EXPECT_FALSE(scan_plain_board(std::string_view(text).substr(0, length), board)) << length;
  }
}

}  // namespace
}  // namespace sharkcheck
