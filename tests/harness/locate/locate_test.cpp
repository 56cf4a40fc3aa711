#include "harness/locate/locate.h"

#include <gmock/gmock.h>

#include <map>
#include <regex>
#include <sstream>

#include "harness/locate/follow.h"
#include "harness/locate/layout.h"
#include "support/text.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

fs::path programs() { return source_root() / "tests/harness/locate/programs"; }

BuildOptions build_options() {
  static const ScratchFolder cache;
  return {.cache = cache.path()};
}

Location located(const Source& source, const Board& board) {
  return locate(source, build_options(), board, Deadline());
}

/// Plays a tracer's text back, with none of the code that locating reads it with.
class RawTrace {
 public:
  /// Whether all of `observations` hold at once, as some run of their line ends.
  static bool confirms(const std::string& text, const std::vector<Observation>& observations) {
    RawTrace trace;
    const std::string ended = text + "L 0";
    for (const std::string_view event : split(ended, '\n')) {
      std::istringstream fields{std::string(event)};
      std::string kind;
      std::string object;
      std::string key;
      std::string value;
      fields >> kind >> object >> key >> value;
      const bool ends_step = kind == "L" || kind == "C" || kind == "R";
      if (ends_step && trace.lines_.back() == observations[0].line && trace.holds(observations))
        return true;
      trace.play(kind, object, key, value);
    }
    return false;
  }

 private:
  void play(const std::string& kind, const std::string& object, const std::string& key,
            const std::string& value) {
    if (kind == "L") lines_.back() = std::stoi(object);
    if (kind == "O" || kind == "C") objects_["@" + object].clear();
    if (kind == "S") objects_["@" + object][key] = value;
    if (kind == "C") {
      scopes_.push_back("@" + object);
      lines_.push_back(0);
    }
    if (kind == "R" && scopes_.size() > 1) {
      scopes_.pop_back();
      lines_.pop_back();
    }
  }

  std::optional<int64_t> number_at(std::string value, const std::string& expression) {
    static const std::regex key_pattern(R"([^.\[\]]+)");
    for (std::sregex_iterator key(expression.begin(), expression.end(), key_pattern), end;
         key != end; ++key) {
      value = objects_[value][key->str()];
    }
    if (value.empty() || value.find_first_not_of("-0123456789") != std::string::npos ||
        value == "-")
      return std::nullopt;
    return std::stoll(value);
  }

  bool holds(const std::vector<Observation>& observations) {
    return std::ranges::any_of(scopes_, [&](const std::string& scope) {
      return std::ranges::all_of(observations, [&](const Observation& seen) {
        return number_at(scope, seen.name) == seen.value;
      });
    });
  }

  std::map<std::string, std::map<std::string, std::string>> objects_;
  std::vector<std::string> scopes_ = {"@0"};
  std::vector<int> lines_ = {0};
};

/// Holds each value that the divergence quotes or draws against the tracer's own text.
void expect_true_to(const std::string& trace, const Location& location) {
  const explain::Divergence& picture = location.picture;
  std::vector<Observation> claims = location.observations;
  std::smatch quote;
  if (std::regex_search(picture.headline, quote,
                        std::regex(R"(line (\d+), `([^`]+)` holds (-?\d+|no number))"))) {
    claims.push_back(
        {std::stoi(quote[1]), quote[2],
         quote[3] == "no number" ? std::nullopt : std::optional<int64_t>(std::stoll(quote[3]))});
    ASSERT_EQ(claims.back().line, claims[0].line);
  }
  if (picture.scenes.size() > 1) {
    const explain::Scene& own = picture.scenes[1];
    ASSERT_EQ(own.labels.size(), kCells);
    for (int entry = 0; entry < kCells; ++entry) {
      const std::optional<int64_t> value = claims.at(entry).value;
      const std::string& label = own.labels[entry];
      EXPECT_EQ(label.substr(label.find(':') + 1), value ? std::to_string(*value) : "-");
    }
    EXPECT_TRUE(own.marks.any()) << "nothing in the picture is wrong";
  }
  if (claims.empty()) return;
  EXPECT_TRUE(RawTrace::confirms(trace, claims));
  claims.back().value = 1000;
  EXPECT_FALSE(RawTrace::confirms(trace, claims)) << "a false value is confirmed too";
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
  /// A part of the sentence for the divergence.
  std::string divergence;
  /// A part of each of the leading suspects' lines. If there is none, the first is the edited one.
  std::vector<std::string> lines;
};

void PrintTo(const Fault& fault, std::ostream* out) { *out << fault.name; }

std::vector<Fault> wrong_turns() {
  return {
      {"TableEntry", "pair_grid.py", "(0, 1), (-1, 1)]", "(0, 1), (1, 1)]", kFacesUpRight,
       Lapse::kTurn, "turn of fish 7 on route (0,0): after line 29, `sea[0][1][0]` holds 3"},
      {"WrapAround",
       "marked_globals.py",
       "heading[n] == 9",
       "heading[n] == 8",
       kWrapsRound,
       Lapse::kTurn,
       "dies after reaching line 17: IndexError",
       {"heading[n] == 8", "heading[n] += 1"}},
      {"WrongValueAndItsOrigin",
       "marked_globals.py",
       "place[other] = [y, x]",
       "place[other] = [ny, nx]",
       kThreeChoices,
       Lapse::kTurn,
       "`place[5][1]` holds 0, where the rules have fish 5 in column 1",
       {"place[other] = [ny, nx]", "other = board[ny][nx]"}},
      {"OpenCellRefused", "pair_grid.py", "shark_r and nc", "shark_r or nc", kThreeChoices,
       Lapse::kTurn, "`sea[1][0][0]` holds 5, where the rules have fish 2 at (1,0)"},
      {"LastFishSkipped", "pair_grid.py", "range(1, 17)", "range(1, 16)", kBitesFish16,
       Lapse::kTurn, "turn of fish 16 on route (0,0):"},
      {"EmptyCellBlocksInAQueue", "queue_states.cpp", "nr == sr && nc == sc", "num[nr][nc] == 0",
       kThreeChoices, Lapse::kTurn,
       "turn of fish 9 on route (0,0) (0,1): after line 32, `this.num[0][0]` holds 0"},
      {"MarkLeftBehind",
       "marked_globals.py",
       "        board[y][x] = 0\n",
       "",
       kThreeChoices,
       Lapse::kTurn,
       "holds -1, as the shark's cell does",
       {"board[ny][nx] = -1"}},
      {"WrongCase", "step_function.py", "return r + 1, c - 1", "return r - 1, c - 1", kThreeChoices,
       Lapse::kTurn, "`numbers[1][0]` holds 5, where the rules have fish 2"},
      {"WrapAroundBesideInlineSteps", "inline_texts.py", "d % 8 + 1", "d % 7 + 1", kFacesUpRight,
       Lapse::kTurn, "turn of fish 11 on route (0,0) (1,0):"},
      {"FishIsOnlyACopy",
       "backup_globals.cpp",
       "Fish[i].Dir = Dir;",
       "FISH me = Fish[i];\n        me.Dir = Dir;",
       kThreeChoices,
       Lapse::kTurn,
       "`Fish[2].Dir` holds 1, where the rules have fish 2 facing down-left (4)",
       {"FISH me"}},
      {"NoTestForLife",
       "marked_globals.py",
       "        if not alive[n]:\n            continue\n",
       "",
       kThreeChoices,
       Lapse::kTurn,
       "turn of fish 2 on route (0,0):",
       {"for n in range(1, 17)"}},
  };
}

std::vector<Fault> wrong_restores() {
  return {
      {"ShallowCopyBehindAListOfPlaces", "step_function.py", "[row[:] for row in old_numbers]",
       "old_numbers[:]", kThreeChoices, Lapse::kRestore,
       "choice on route (0,0): after line 30, `numbers[0][3]` holds 12"},
      {"ShallowCopy",
       "json_copy.js",
       "JSON.parse(JSON.stringify(board))",
       "board.map((row) => [...row])",
       kThreeChoices,
       Lapse::kRestore,
       "`board[3][0][1]` holds 6, read as right (7)",
       {"[...row]", "board[x][y][1] = nd"}},
      {"OneCopyForAllChoices",
       "two_grids.py",
       "    for cx, cy in choices:\n        next_num = [line[:] for line in num]\n",
       "    next_num = [line[:] for line in num]\n    for cx, cy in choices:\n",
       kThreeChoices,
       Lapse::kRestore,
       "`num` last agreed with them on route (0,0) (0,1),",
       {"next_num = [line[:]"}},
      {"AliasForABackup",
       "marked_globals.py",
       "heading[:]",
       "heading",
       kThreeChoices,
       Lapse::kRestore,
       "choice on route (0,0): after line 16, `heading[2]` holds 7",
       {"old_heading = heading"}},
      {"BiteNotTakenBack",
       "marked_globals.py",
       "alive[prey] = True",
       "",
       kOverAnEmptyCell,
       Lapse::kRestore,
       "route (0,0) (2,0): after line 16, `alive[9]` holds 0, read as eaten",
       {"board[ny][nx] = prey", "board[y][x] = -1", "alive[prey] = False"}},
      {"LateBackup",
       "marked_globals.py",
       "old_heading = heading[:]\n    move_fish()",
       "move_fish()\n    old_heading = heading[:]",
       kThreeChoices,
       Lapse::kRestore,
       "choice on route (0,0): after line 16, `heading[2]` holds 7",
       {"old_heading = heading[:]", "move_fish()"}},
      {"OneBackupForAllLevels",
       "memcpy_loop.cpp",
       "int tnum[4][4]",
       "static int tnum[4][4]",
       kOverAnEmptyCell,
       Lapse::kRestore,
       "`num[3][2]` holds 2, where the rules have fish 3",
       {"static int tnum", "memcpy(tnum, num", "memcpy(num, tnum"}},
      {"ShortCopy",
       "padded_levels.c",
       "i <= 16; i++) {\n    fr",
       "i < 16; i++) {\n    fr",
       kBitesFish16,
       Lapse::kRestore,
       "before the swim on route (0,0): after line 30, `fd[1][16]` holds 0",
       {"i < 16"}},
      {"UndoInTheWrongOrder", "undo_log.py", "in reversed(log)", "in log", kThreeChoices,
       Lapse::kRestore, "`self.cells` last agreed with them on route (0,0) (0,1),"},
  };
}

std::vector<Fault> wrong_bites_and_scores() {
  return {
      {"SharkKeepsItsDirection", "marked_globals.py", "heading[prey], total", "d, total",
       kThreeChoices, Lapse::kBite, "`board` last agreed with them on route (0,0) (0,1),"},
      {"StopsAtAnEmptyCell", "struct_value.c", "[q]) continue", "[q]) break", kOverAnEmptyCell,
       Lapse::kRoute, "bite fish 9 at (0,0) on route (0,0) (2,0),"},
      {"StopsAtACellThatReadsLikeAPlace",
       "json_copy.js",
       "      const nx = sx + dx * k;\n",
       "      const prey = board[sx + dx * k]?.[sy + dy * k];\n      if (!prey) break;\n"
       "      if (prey[0] === 0) break;\n      const nx = sx + dx * k;\n",
       kOverAnEmptyCell,
       Lapse::kRoute,
       "bite fish 9 at (0,0) on route (0,0) (2,0),",
       {"prey[0] === 0"}},
      {"ListedChoiceDropped", "two_grids.py", "if not choices", "if len(choices) < 2",
       kOverAnEmptyCell, Lapse::kRoute, "bite fish 9 at (0,0) on route (0,0) (2,0),"},
      {"FirstFishNotCounted", "marked_globals.py", "heading[first], first)", "heading[first], 0)",
       kThreeChoices, Lapse::kScore, "prints 8, and the rules give 9"},
      {"WrongTerm", "empty_lists.py", "cnt + prey[0]", "cnt + prey[1]", kThreeChoices,
       Lapse::kScore, "prints 1, and the rules give 9"},
      {"ReturnsBeforeAnySwim",
       "inline_texts.py",
       "    best = max(best, total)",
       "    if y + dy[d] < 0:\n        return\n    best = max(best, total)",
       kWrapsRound,
       Lapse::kScore,
       "After line 28, `total` holds 1",
       {"return"}},
      {"BestOverwritten", "queue_dicts.py", "best = max(best, score)", "best = score",
       kBestInTheMiddle, Lapse::kScore, "After line 26, `best` holds 15"},
  };
}

std::vector<Fault> faults() {
  std::vector<Fault> all;
  for (const auto& some : {wrong_turns(), wrong_restores(), wrong_bites_and_scores()})
    all.insert(all.end(), some.begin(), some.end());
  return all;
}

class FaultyProgram : public testing::TestWithParam<Fault> {};

TEST_P(FaultyProgram, HasItsLineNamedFirstInATrueReport) {
  const Fault& fault = GetParam();
  Source source = read_source(programs() / ("right_" + fault.program));
  const size_t at = source.text.find(fault.right);
  ASSERT_NE(at, std::string::npos);
  source.text.replace(at, fault.right.size(), fault.wrong);
  const Board board = board_of(fault.board);
  const follow::Recorder recorder(source, build_options());
  const follow::Recording run = recorder.record(board, Deadline()).value();
  const Location location = follow::follow(
      source, recorder.record(follow::calibration_board(), Deadline()).value(), run, board);

  EXPECT_THAT(location.picture.headline, testing::HasSubstr(fault.divergence));
  expect_true_to(run.trace, location);
  EXPECT_EQ(location.lapse, fault.lapse) << location.picture.headline;
  const std::vector<std::string> lines =
      fault.lines.empty() ? std::vector{fault.wrong} : fault.lines;
  ASSERT_GE(location.suspects.size(), lines.size());
  EXPECT_LE(location.suspects.size(), 3);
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
