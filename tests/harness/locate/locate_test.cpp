#include "harness/locate/locate.h"

#include <gmock/gmock.h>

#include <sstream>

#include "support/text.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

fs::path programs() { return source_root() / "tests/harness/locate/programs"; }

Location located(const Source& source, const Board& board) {
  static const ScratchFolder cache;
  return locate(source, {.cache = cache.path()}, board, Deadline());
}

// Small games on plain numbers and directions, as the shrinker leaves them.
constexpr std::string_view kThreeChoices =
    "1 7 2 1 3 1 4 1  5 1 6 1 7 1 8 1  9 1 10 1 11 1 12 1  13 1 14 1 15 1 16 1";
constexpr std::string_view kOverAnEmptyCell =
    "1 5 2 1 16 1 4 1  5 1 6 1 7 6 8 1  9 1 10 1 11 1 12 1  13 1 14 1 15 1 3 1";
constexpr std::string_view kBitesFish16 =
    "1 7 16 1 3 3 4 1  5 1 6 1 15 1 8 1  9 1 10 1 11 1 12 1  13 1 14 1 7 1 2 1";
constexpr std::string_view kFacesUpRight =
    "1 5 8 1 3 3 4 1  5 1 6 4 9 1 2 1  7 8 16 2 11 8 12 1  13 1 14 1 15 1 10 1";
constexpr std::string_view kWrapsRound =
    "1 1 2 1 5 1 4 1  3 1 6 1 7 1 8 1  9 1 10 1 11 1 12 1  16 1 14 1 15 1 13 8";
constexpr std::string_view kBestInTheMiddle =
    "1 7 2 1 3 3 4 1  5 1 14 1 7 1 8 1  9 1 10 1 11 1 12 1  13 1 6 1 15 1 16 1";

Board board_of(std::string_view text) {
  std::istringstream numbers{std::string(text)};
  Board board;
  for (const Cell cell : kAllCells) {
    int fish = 0;
    int direction = 0;
    numbers >> fish >> direction;
    board.grid[cell] = Square::of(fish, direction);
  }
  return board;
}

std::vector<std::string> right_programs() {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(programs())) {
    names.push_back(entry.path().filename());
  }
  std::sort(names.begin(), names.end());
  return names;
}

class RightProgram : public testing::TestWithParam<std::string> {};

TEST_P(RightProgram, IsFollowedToTheEnd) {
  const Location location =
      located(read_source(programs() / GetParam()), board_of(kOverAnEmptyCell));
  EXPECT_EQ(location.lapse, Lapse::kNone) << location.note << location.picture.headline;
  EXPECT_EQ(location.steps_followed, location.steps);
  EXPECT_THAT(location.suspects, testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Locate, RightProgram, testing::ValuesIn(right_programs()),
                         [](const auto& test) { return fs::path(test.param).stem().string(); });

// Among the last few fish, directions can read like numbers, and two turns like one.
TEST(Locate, FollowsARightProgramThroughAFullClear) {
  const Board board = board_of(read_file(source_root() / "corpus/regressions/full-clear.in"));
  for (const char* name : {"right_struct_value.c", "right_step_function.py"}) {
    const Location location = located(read_source(programs() / name), board);
    EXPECT_EQ(location.lapse, Lapse::kNone) << name << ": " << location.picture.headline;
  }
}

struct Fault {
  std::string name;
  std::string program;
  std::string right;
  std::string wrong;
  std::string_view board;
  Lapse lapse;
  /// A part of the first suspect's sentence.
  std::string why;
  /// A part of each of the leading suspects' lines. If there is none, the first is the edited one.
  std::vector<std::string> lines;
};

void PrintTo(const Fault& fault, std::ostream* out) { *out << fault.name; }

std::vector<Fault> wrong_turns() {
  return {
      {"TableEntry", "pair_grid.py", "(0, 1), (-1, 1)]", "(0, 1), (1, 1)]", kFacesUpRight,
       Lapse::kTurn, "Entry 7 of `STEPS` has 1"},
      {"WrapAround",
       "marked_globals.py",
       "heading[n] == 9",
       "heading[n] == 8",
       kWrapsRound,
       Lapse::kTurn,
       "blocked when facing up-right",
       {"heading[n] == 8", "heading[n] += 1"}},
      {"WrongValueAndItsOrigin",
       "marked_globals.py",
       "place[other] = [y, x]",
       "place[other] = [ny, nx]",
       kThreeChoices,
       Lapse::kTurn,
       "leaves `place` wrong: fish 5",
       {"place[other] = [ny, nx]", "other = board[ny][nx]"}},
      {"OpenCellRefused", "pair_grid.py", "shark_r and nc", "shark_r or nc", kThreeChoices,
       Lapse::kTurn, "keeps fish 2 out of (1,0)"},
      {"LastFishSkipped", "pair_grid.py", "range(1, 17)", "range(1, 16)", kBitesFish16,
       Lapse::kTurn, "Fish 16 gets no turn"},
      {"WrongCase", "step_function.py", "return r + 1, c - 1", "return r - 1, c - 1", kThreeChoices,
       Lapse::kTurn, "This case takes a wrong step"},
      {"WrapAroundBesideInlineSteps", "inline_texts.py", "d % 8 + 1", "d % 7 + 1", kFacesUpRight,
       Lapse::kTurn, "blocked when facing"},
      {"FishIsOnlyACopy",
       "backup_globals.cpp",
       "Fish[i].Dir = Dir;",
       "FISH me = Fish[i];\n        me.Dir = Dir;",
       kThreeChoices,
       Lapse::kTurn,
       "`me` is only a copy",
       {"FISH me"}},
      {"NoTestForLife",
       "marked_globals.py",
       "        if not alive[n]:\n            continue\n",
       "",
       kThreeChoices,
       Lapse::kTurn,
       "Nothing here asks whether a fish is alive",
       {"for n in range(1, 17)"}},
  };
}

std::vector<Fault> wrong_restores() {
  return {
      {"ShallowCopyBehindAListOfPlaces", "step_function.py", "[row[:] for row in old_numbers]",
       "old_numbers[:]", kThreeChoices, Lapse::kRestore, "shares what"},
      {"ShallowCopy",
       "json_copy.js",
       "JSON.parse(JSON.stringify(board))",
       "board.map((row) => [...row])",
       kThreeChoices,
       Lapse::kRestore,
       "shares what `board` holds",
       {"[...row]", "board[x][y][1] = nd"}},
      {"OneCopyForAllChoices",
       "two_grids.py",
       "    for cx, cy in choices:\n        next_num = [line[:] for line in num]\n",
       "    next_num = [line[:] for line in num]\n    for cx, cy in choices:\n",
       kThreeChoices,
       Lapse::kRestore,
       "This one copy serves all",
       {"next_num = [line[:]"}},
      {"AliasForABackup",
       "marked_globals.py",
       "heading[:]",
       "heading",
       kThreeChoices,
       Lapse::kRestore,
       "the change on line 21 leaks",
       {"old_heading = heading"}},
      {"BiteNotTakenBack",
       "marked_globals.py",
       "alive[prey] = True",
       "",
       kOverAnEmptyCell,
       Lapse::kRestore,
       "line 49 changed fish 9 in `alive`",
       {"board[ny][nx] = prey", "board[y][x] = -1", "alive[prey] = False"}},
      {"LateBackup",
       "marked_globals.py",
       "old_heading = heading[:]\n    move_fish()",
       "move_fish()\n    old_heading = heading[:]",
       kThreeChoices,
       Lapse::kRestore,
       "after line 38 has changed it",
       {"old_heading = heading[:]", "move_fish()"}},
      {"OneBackupForAllLevels",
       "memcpy_loop.cpp",
       "int tnum[4][4]",
       "static int tnum[4][4]",
       kOverAnEmptyCell,
       Lapse::kRestore,
       "overwrites the one backup `tnum`",
       {"static int tnum", "memcpy(tnum, num", "memcpy(num, tnum"}},
      {"ShortCopy",
       "padded_levels.c",
       "i <= 16; i++) {\n    fr",
       "i < 16; i++) {\n    fr",
       kBitesFish16,
       Lapse::kRestore,
       "leaves fish 16 wrong in `fd[1]`",
       {"i < 16"}},
      {"UndoInTheWrongOrder", "undo_log.py", "in reversed(log)", "in log", kThreeChoices,
       Lapse::kRestore, "the last one first"},
  };
}

std::vector<Fault> wrong_bites_and_scores() {
  return {
      {"SharkKeepsItsDirection", "marked_globals.py", "heading[prey], total", "d, total",
       kThreeChoices, Lapse::kBite, "goes for (0,2), which is not ahead of it"},
      {"StopsAtAnEmptyCell", "struct_value.c", "[q]) continue", "[q]) break", kOverAnEmptyCell,
       Lapse::kRoute, "looks no further than (1,0)"},
      {"ListedChoiceDropped", "two_grids.py", "if not choices", "if len(choices) < 2",
       kOverAnEmptyCell, Lapse::kRoute, "Fish 9 at (0,0) is among the shark's choices"},
      {"FirstFishNotCounted", "marked_globals.py", "heading[first], first)", "heading[first], 0)",
       kThreeChoices, Lapse::kScore, "off by the first fish"},
      {"WrongTerm", "empty_lists.py", "cnt + prey[0]", "cnt + prey[1]", kThreeChoices,
       Lapse::kScore, "on the way to 1 instead of 9"},
      {"ReturnsBeforeAnySwim",
       "inline_texts.py",
       "    best = max(best, total)",
       "    if y + dy[d] < 0:\n        return\n    best = max(best, total)",
       kWrapsRound,
       Lapse::kScore,
       "the score 1",
       {"return"}},
      {"BestOverwritten", "queue_dicts.py", "best = max(best, score)", "best = score",
       kBestInTheMiddle, Lapse::kScore, "overwrites the score 15"},
  };
}

std::vector<Fault> faults() {
  std::vector<Fault> all;
  for (const auto& some : {wrong_turns(), wrong_restores(), wrong_bites_and_scores()})
    all.insert(all.end(), some.begin(), some.end());
  return all;
}

class FaultyProgram : public testing::TestWithParam<Fault> {};

TEST_P(FaultyProgram, HasItsLineNamedFirst) {
  const Fault& fault = GetParam();
  Source source = read_source(programs() / ("right_" + fault.program));
  const size_t at = source.text.find(fault.right);
  ASSERT_NE(at, std::string::npos);
  source.text.replace(at, fault.right.size(), fault.wrong);
  const Location location = located(source, board_of(fault.board));

  EXPECT_EQ(location.lapse, fault.lapse) << location.picture.headline;
  const std::vector<std::string> lines =
      fault.lines.empty() ? std::vector{fault.wrong} : fault.lines;
  ASSERT_GE(location.suspects.size(), lines.size());
  EXPECT_LE(location.suspects.size(), 3);
  EXPECT_THAT(location.suspects[0].why, testing::HasSubstr(fault.why));
  const auto text = split(source.text, '\n');
  for (size_t rank = 0; rank < lines.size(); ++rank) {
    EXPECT_THAT(std::string(text.at(location.suspects[rank].line - 1)),
                testing::HasSubstr(lines[rank]));
  }
}

INSTANTIATE_TEST_SUITE_P(Locate, FaultyProgram, testing::ValuesIn(faults()),
                         [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace sharkcheck
