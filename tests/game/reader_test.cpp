#include "game/reader.h"

#include <fcntl.h>
#include <gmock/gmock.h>

#include <thread>

#include "game/writer.h"
#include "support/errors.h"
#include "tests/game/text_forms.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;

const std::string kText =
    "7 6 2 3 15 6 9 8\n"
    "3 1 1 8 14 7 10 1\n"
    "6 1 13 6 4 3 11 4\n"
    "16 1 8 7 5 2 12 2\n";

const std::string kPositionText =
    "0 0 2 3 0 0 0 0\n"
    "0 0 0 0 S 7 10 1\n"
    "0 0 0 0 0 0 0 0\n"
    "16 1 0 0 0 0 0 0\n";

Board sample() {
  constexpr std::array kFish = {7, 2, 15, 9, 3, 1, 14, 10, 6, 13, 4, 11, 16, 8, 5, 12};
  constexpr std::array kHeadings = {6, 3, 6, 8, 1, 8, 7, 1, 1, 6, 3, 4, 1, 7, 2, 2};
  Board board;
  for (int at = 0; at < kCells; ++at) board.grid.squares[at] = Square::of(kFish[at], kHeadings[at]);
  return board;
}

std::string every(std::string_view old, std::string_view fresh) {
  std::string text = kText;
  for (size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += fresh.size()) {
    text.replace(at, old.size(), fresh);
  }
  return text;
}

std::string with(std::string_view old, std::string_view fresh, std::string text = kText) {
  return text.replace(text.find(old), old.size(), fresh);
}

std::string error_of(const std::string& text) {
  try {
    parse_cases(text, "a.in");
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

std::vector<Case> read_all(CaseReader& reader) {
  std::vector<Case> cases;
  while (const auto start = reader.next()) cases.push_back(*start);
  return cases;
}

TEST(Reader, TakesEveryFormAloneAndRepeated) {
  const std::vector<std::pair<std::string, std::string>> forms = {
      {"clean", kText},
      {"CRLF", every("\n", "\r\n")},
      {"CR", every("\n", "\r")},
      {"mixed line ends", with("\n", "\r\n")},
      {"UTF-8 mark", "\xef\xbb\xbf" + kText},
      {"UTF-16 from PowerShell", "\xff\xfe" + widen(every("\n", "\r\n"), 2)},
      {"UTF-16 big-endian", "\xfe\xff" + widen(kText, 2, true)},
      {"UTF-16 with no mark", widen(kText, 2)},
      {"UTF-32", "\xff\xfe\0\0"s + widen(kText, 4)},
      {"tabs", every(" ", "\t")},
      {"commas", every(" ", ",")},
      {"commas and spaces", every(" ", ", ")},
      {"repeated spaces", every(" ", "   ")},
      {"non-breaking spaces", every(" ", "\u00a0")},
      {"Latin-1 non-breaking spaces", every(" ", "\xa0")},
      {"ideographic spaces", every(" ", "\u3000")},
      {"full-width digits", every("1", "\uff11")},
      {"trailing spaces", every("\n", " \n")},
      {"blank lines", "\n" + every("\n", "\n \n")},
      {"comments", "# 1 2 3 4 5 6 7 8\n" + every("\n", "# row 9\n")},
      {"one line", every("\n", " ")},
      {"a number a line", every(" ", "\n")},
      {"nested lists", "[[" + every("\n", "],\n[") + "]]\n"},
      {"Korean title", "예제 입력 1\n" + kText},
      {"title that starts with a number", "19236 청소년 상어\n" + kText},
      {"dated title", "Saved 2024-01-02 12:30\n" + kText},
      {"column names", "f1,d1,f2,d2,f3,d3,f4,d4\n" + every(" ", ",")},
  };
  for (const auto& [name, text] : forms) {
    SCOPED_TRACE(name);
    EXPECT_EQ(parse_board(text), sample());
    EXPECT_THAT(parse_cases(std::string(text).append(text).append(text)),
                ElementsAre(sample(), sample(), sample()));
  }
}

TEST(Reader, NeedsNoFinalNewline) {
  const std::string bare = kText.substr(0, kText.size() - 1);
  EXPECT_EQ(parse_board(bare), sample());
  EXPECT_THAT(parse_cases(kText + bare), ElementsAre(sample(), sample()));
}

TEST(Reader, ReadsAPositionAmongBoards) {
  Position position{{}, Cell::at(1, 2), Direction::kRight};
  position.grid[Cell::at(0, 1)] = Square::of(2, 3);
  position.grid[Cell::at(1, 3)] = Square::of(10, 1);
  position.grid[Cell::at(3, 0)] = Square::of(16, 1);
  EXPECT_THAT(parse_cases(kText + kPositionText + kText),
              ElementsAre(sample(), position, sample()));
  EXPECT_EQ(to_text(position), kPositionText);
}

TEST(Reader, NamesFileLineAndCause) {
  const std::string zero_based = every(" 8", " 0");
  const std::vector<std::pair<std::string, std::string>> errors = {
      {with("13", "7"), "3: fish 7 is repeated (first on line 1). Fish 13 is missing"},
      {with("14", "17"), "2: fish 17 is out of range (1 to 16). Fish 14 is missing"},
      {with("16", "0"),
       "4: fish 0 is out of range (1 to 16). Fish 16 is missing. The fish look 0-based"},
      {with("11 4", "11 9"), "3: direction 9 is out of range (1 to 8)"},
      {with("16 1 0", "16 1 8", zero_based),
       "1: direction 0 is out of range (1 to 8). The directions look 0-based"},
      {with("11 4", "11 -4"), "3: -4 is out of range"},
      {with(" 12 2", ""), "4: too few numbers: this row has 6"},
      {with(" 10 1", "") + kText, "2: too few numbers: this row has 6"},
      {with("10 1", "10 1 1"), "2: too many numbers: this row has 9"},
      {with("16 1 8 7 5 2 12 2\n", ""), "3: too few numbers: found 24"},
      {kText + "33\n", "5: 1 number left over"},
      {"", "1: no board here: the input is empty"},
      {" \n# nothing\n", "1: no board here: the input is empty"},
      {"hello\n", "1: no board here, only text"},
      {"\177ELF\2\1\1\0"s, "1: this is binary data"},
      {kText + "\0"s, "5: this is binary data"},
      {with("13", "18446744073709551629"), "3: the number 184467440... is far too large"},
      {with("13", "269"), "3: fish 269 is out of range"},
      {with("15", "l5"), "1: 'l5' is not a whole number"},
      {with("12 2", "12 2.5"), "4: '2.5' is not a whole number"},
      {with("\n", "\nnote\n"), "2: 'note' is not a whole number, and the board that starts on"},
      {with("7 6 2 3 15 6 9 8", "7/6 2/3 15/6 9/8"), "1: '7/6' is not a whole number"},
      {kText + every(" ", ".0 "), "5: '7.0' is not a whole number"},
      {kText + every(" ", "-") + kText, "5: '7-6-2-3-15-6-9-8' is not a whole number"},
      {with("2 3", "S 3", kPositionText), "2: there is a second shark"},
      {with("S 7", "0 0", kPositionText), "1: fish 0 is out of range"},
      {with("0 0", "0 1", kPositionText), "1: an empty cell is written '0 0'"},
      {with("S 7", "7 S", kPositionText), "2: S stands where a direction should be"},
      {std::string(2 << 20, ' '), "1: no board in over a million characters"},
  };
  for (const auto& [text, error] : errors) {
    EXPECT_THAT(error_of(text), testing::StartsWith("a.in:" + error));
  }
}

TEST(Reader, CountsLinesAcrossBoardsAndLineEnds) {
  const std::string before = kText + every("\n", "\r\n") + "\n" + every("\n", "\r") + kText;
  EXPECT_EQ(error_of(before + with("11 4", "11 9")),
            "a.in:20: direction 9 is out of range (1 to 8)");
}

TEST(Reader, InsistsOnOneBoardWhereOneIsAsked) {
  EXPECT_THROW(parse_case(kText + kText), InputError);
  EXPECT_THROW(parse_board(kPositionText), InputError);
}

TEST(Reader, ReadsAcrossBufferEnds) {
  const ScratchFolder folder;
  for (const std::string& form : {kText, every("\n", "\r\n"), every(" ", "\u3000")}) {
    std::string text;
    for (int copy = 0; copy < 10'000; ++copy) text += form;
    write_file(folder.path() / "many.in", text);
    const Descriptor file = open_for_reading(folder.path() / "many.in");
    CaseReader reader(file.get(), "many.in");
    EXPECT_TRUE(read_all(reader) == std::vector<Case>(10'000, sample()));
  }
}

TEST(Reader, ReadsATrickleFromANonBlockingPipe) {
  Pipe pipe;
  ASSERT_EQ(fcntl(pipe.read_end.get(), F_SETFL, O_NONBLOCK), 0);
  const std::jthread writer([&] {
    for (const char byte : every("\n", "\r\n") + every(" ", "\u00a0") + kText) {
      write_all(pipe.write_end.get(), {&byte, 1});
      std::this_thread::sleep_for(std::chrono::microseconds(50));
    }
    pipe.write_end.close();
  });
  CaseReader reader(pipe.read_end.get(), "pipe");
  EXPECT_THAT(read_all(reader), ElementsAre(sample(), sample(), sample()));
}

TEST(Writer, WritesTheJudgesFormat) {
  EXPECT_EQ(to_text(sample()), kText);
  EXPECT_EQ(kText.size(), kBoardTextSize);
  EXPECT_EQ(to_text(Route{Cell::at(0, 0), Cell::at(2, 3)}), "(0,0) (2,3)");
  EXPECT_EQ(to_text(Route{}), "");
}

TEST(Writer, RoundTripsBoardsAndPositions) {
  std::vector<Case> cases;
  for (const KnownBoard& known : known_boards()) {
    cases.emplace_back(known.board);
    Position position{known.board.grid};
    for (const Cell cell : kAllCells) {
      position.shark = cell;
      position.shark_direction = std::exchange(position.grid[cell], {}).direction;
      cases.emplace_back(position);
    }
  }
  std::string text;
  for (const Case& start : cases) text += to_text(start);
  EXPECT_EQ(parse_cases(text), cases);
}

}  // namespace
}  // namespace sharkcheck
