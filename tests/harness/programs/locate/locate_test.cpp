#include "harness/programs/locate/locate.h"

#include <gmock/gmock.h>

#include <map>
#include <random>
#include <regex>
#include <sstream>

#include "harness/programs/locate/align/layout.h"
#include "harness/programs/locate/follow.h"
#include "support/text.h"
#include "tests/helpers/cache.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

fs::path programs() { return source_root() / "tests/harness/programs/locate/programs"; }

BuildOptions build_options() { return {.cache = test_cache()}; }

Location located(const Source& source, const Board& board) {
  return locate(source, build_options(), board, Deadline());
}

/// Plays a tracer's text back, with none of the code that locating reads it with.
class RawTrace {
 public:
  /// Whether all of `observations` hold at once, as some run of their line ends.
  static bool confirms(const std::string& text, const std::vector<ObservedValue>& observations) {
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

  bool holds(const std::vector<ObservedValue>& observations) {
    return std::ranges::any_of(scopes_, [&](const std::string& scope) {
      return std::ranges::all_of(observations, [&](const ObservedValue& seen) {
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
  const explain::DivergencePicture& picture = location.picture;
  std::vector<ObservedValue> claims = location.observations;
  std::smatch quote;
  if (std::regex_search(picture.headline.text(), quote,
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
  EXPECT_EQ(location.outcome, Location::Outcome::kRight)
      << location.note << location.picture.headline;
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
    EXPECT_EQ(location.outcome, Location::Outcome::kRight)
        << name << ": " << location.picture.headline;
  }
}

// A program can write to its own trace, and a tracer can be killed anywhere.
TEST(Locate, SurvivesADamagedTrace) {
  const Source source = read_source(programs() / "right_marked_globals.py");
  const Board board = board_of(kOverAnEmptyCell);
  const locating::Recorder recorder(source, build_options());
  const locating::Recording calibration =
      recorder.record(locating::calibration_board(), Deadline()).value();
  const locating::Recording run = recorder.record(board, Deadline()).value();
  const ProgramText text(source);
  locating::Code code;
  parse_files(text, recorder.language(), build_options(), code);
  const std::vector<std::string_view> events = split(run.events, '\n');
  std::mt19937 random(1);
  int divergences = 0;
  for (int round = 0; round < 20; ++round) {
    locating::Recording damaged = run;
    damaged.events.clear();
    for (const std::string_view event : events)
      damaged.events.append(random() % 400 == 0 ? events[random() % events.size()] : event)
          .push_back('\n');
    damaged.trace = locating::Trace(damaged.events);
    divergences +=
        locating::follow({text, code, calibration}, damaged, board).has_diverged() ? 1 : 0;
  }
  EXPECT_GT(divergences, 0);
}

struct Fault {
  std::string name;
  std::string program;
  std::string right;
  std::string wrong;
  std::string_view board;
  /// A part of the sentence for the divergence.
  std::string divergence;
  /// A part of the line at fault, if that is not the edited text.
  std::string line;
  /// Among the suspects, from 0.
  size_t rank = 0;
};

void PrintTo(const Fault& fault, std::ostream* out) { *out << fault.name; }

std::vector<Fault> wrong_turns() {
  return {
      {"TableEntry", "pair_grid.py", "(0, 1), (-1, 1)]", "(0, 1), (1, 1)]", kFacesUpRight,
       "turn of fish 7 on route (0,0). After line 29, `sea[0][1][0]` holds 3"},
      {"WrapAround", "marked_globals.py", "heading[n] == 9", "heading[n] == 8", kWrapsRound,
       "dies after reaching line 17: IndexError", "heading[n] == 8"},
      {"WrongValueAndItsOrigin", "marked_globals.py", "place[other] = [y, x]",
       "place[other] = [ny, nx]", kThreeChoices,
       "turn of fish 4 on route (0,0). After line 29, `place[5][1]` holds 2, where the rules have "
       "fish 5 in column 3"},
      {"OpenCellRefused", "pair_grid.py", "shark_r and nc", "shark_r or nc", kThreeChoices,
       "`sea[1][0][0]` holds 5, where the rules have fish 2 at (1,0)"},
      {"LastFishSkipped", "pair_grid.py", "range(1, 17)", "range(1, 16)", kBitesFish16,
       "turn of fish 16 on route (0,0)."},
      {"EmptyCellBlocksInAQueue", "queue_states.cpp", "nr == sr && nc == sc", "num[nr][nc] == 0",
       kThreeChoices,
       "turn of fish 9 on route (0,0) (0,1). After line 32, `this.num[0][0]` holds 0"},
      {"MarkLeftBehind", "marked_globals.py", "        board[y][x] = 0\n", "", kThreeChoices,
       "holds -1, as the shark's cell does", "board[ny][nx] = -1"},
      {"WrongCase", "step_function.py", "return r + 1, c - 1", "return r - 1, c - 1", kThreeChoices,
       "`numbers[1][0]` holds 5, where the rules have fish 2"},
      {"WrapAroundBesideInlineSteps", "inline_texts.py", "d % 8 + 1", "d % 7 + 1", kFacesUpRight,
       "turn of fish 11 on route (0,0) (1,0)."},
      {"FishIsOnlyACopy", "backup_globals.cpp", "Fish[i].Dir = Dir;",
       "FISH me = Fish[i];\n        me.Dir = Dir;", kThreeChoices,
       "`Fish[2].Dir` holds 1, where the rules have fish 2 facing down-left (4)", "FISH me"},
      {"NoTestForLife", "marked_globals.py", "        if not alive[n]:\n            continue\n", "",
       kThreeChoices, "turn of fish 2 on route (0,0).", "for n in range(1, 17)"},
  };
}

std::vector<Fault> wrong_restores() {
  return {
      {"ShallowCopyBehindAListOfPlaces", "step_function.py", "[row[:] for row in old_numbers]",
       "old_numbers[:]", kThreeChoices,
       "before the fish swim on route (0,0) (0,2). After line 25, `where[6][1]` holds no number",
       "", 2},
      {"ShallowCopy", "json_copy.js", "JSON.parse(JSON.stringify(board))",
       "board.map((row) => [...row])", kThreeChoices, "`board[3][0][1]` holds 6, read as right (7)",
       "[...row]"},
      {"OneCopyForAllChoices", "two_grids.py",
       "    for cx, cy in choices:\n        next_num = [line[:] for line in num]\n",
       "    next_num = [line[:] for line in num]\n    for cx, cy in choices:\n", kThreeChoices,
       "seems to diverge from the rules before the fish swim on route (0,0) (0,2).",
       "next_num = [line[:]"},
      {"AliasForABackup", "marked_globals.py", "heading[:]", "heading", kThreeChoices,
       "turn of fish 10 on route (0,0) (0,2). After line 29, `heading[10]` holds 3",
       "old_heading = heading"},
      {"BiteNotTakenBack", "marked_globals.py", "alive[prey] = True", "", kOverAnEmptyCell,
       "route (0,0) (2,0). After line 29, `alive[9]` holds 0, read as eaten",
       "board[ny][nx] = prey"},
      {"LateBackup", "marked_globals.py", "old_heading = heading[:]\n    move_fish()",
       "move_fish()\n    old_heading = heading[:]", kThreeChoices,
       "turn of fish 10 on route (0,0) (0,2). After line 29, `heading[10]` holds 3",
       "old_heading = heading[:]"},
      {"OneBackupForAllLevels", "memcpy_loop.cpp", "int tnum[4][4]", "static int tnum[4][4]",
       kOverAnEmptyCell,
       "`dir[3][2]` holds 6, read as right (7), where the rules have fish 3 facing up (1)"},
      {"ShortCopy", "padded_levels.c", "i <= 16; i++) {\n    fr", "i < 16; i++) {\n    fr",
       kBitesFish16,
       "before the turn of fish 16 on route (0,0). After line 43, `fd[1][16]` holds 0", "i < 16"},
      {"UndoInTheWrongOrder", "undo_log.py", "in reversed(log)", "in log", kThreeChoices,
       "`self.cells[5].number` holds 7, where the rules have fish 10 at (1,1)"},
  };
}

std::vector<Fault> wrong_bites_and_scores() {
  return {
      {"SharkKeepsItsDirection", "marked_globals.py", "heading[prey], total", "d, total",
       kThreeChoices, "choice on route (0,0) (0,1). After line 11, `board[0][2]` holds -1"},
      {"StopsAtAnEmptyCell", "struct_value.c", "[q]) continue", "[q]) break", kOverAnEmptyCell,
       "bite fish 9 at (0,0) on route (0,0) (2,0),"},
      {"StopsAtACellThatReadsLikeAPlace", "json_copy.js", "      const nx = sx + dx * k;\n",
       "      const prey = board[sx + dx * k]?.[sy + dy * k];\n      if (!prey) break;\n"
       "      if (prey[0] === 0) break;\n      const nx = sx + dx * k;\n",
       kOverAnEmptyCell, "bite fish 9 at (0,0) on route (0,0) (2,0),", "prey[0] === 0"},
      {"ListedChoiceDropped", "two_grids.py", "if not choices", "if len(choices) < 2",
       kOverAnEmptyCell, "bite fish 9 at (0,0) on route (0,0) (2,0),", "", 1},
      {"FirstFishNotCounted", "marked_globals.py", "heading[first], first)", "heading[first], 0)",
       kThreeChoices, "prints 8, and the rules give 9"},
      {"WrongTerm", "empty_lists.py", "cnt + prey[0]", "cnt + prey[1]", kThreeChoices,
       "prints 1, and the rules give 9"},
      {"ReturnsBeforeAnySwim", "inline_texts.py", "    best = max(best, total)",
       "    if y + dy[d] < 0:\n        return\n    best = max(best, total)", kWrapsRound,
       "prints 0, and the rules give 1", "if y + dy[d] < 0"},
      {"BestOverwritten", "queue_dicts.py", "best = max(best, score)", "best = score",
       kBestInTheMiddle, "After line 26, `best` holds 15"},
  };
}

std::vector<Fault> faults() {
  std::vector<Fault> all;
  for (const auto& some : {wrong_turns(), wrong_restores(), wrong_bites_and_scores()})
    all.insert(all.end(), some.begin(), some.end());
  return all;
}

class FaultyProgram : public testing::TestWithParam<Fault> {};

TEST_P(FaultyProgram, HasItsLineNamedInATrueReport) {
  const Fault& fault = GetParam();
  Source source = read_source(programs() / ("right_" + fault.program));
  const size_t at = source.text.find(fault.right);
  ASSERT_NE(at, std::string::npos);
  source.text.replace(at, fault.right.size(), fault.wrong);
  const Board board = board_of(fault.board);
  const locating::Recorder recorder(source, build_options());
  const locating::Recording run = recorder.record(board, Deadline()).value();
  const ProgramText text = recorder.text_of(run);
  locating::Code code;
  parse_files(text, recorder.language(), build_options(), code);
  const Location location = locating::follow(
      {text, code, recorder.record(locating::calibration_board(), Deadline()).value()}, run, board);

  EXPECT_THAT(location.picture.headline, testing::HasSubstr(fault.divergence));
  expect_true_to(run.events, location);
  EXPECT_TRUE(location.has_diverged()) << location.note;
  ASSERT_GT(location.suspects.size(), fault.rank);
  EXPECT_LE(location.suspects.size(), 3);
  EXPECT_THAT(std::string(split(source.text, '\n').at(location.suspects[fault.rank].line - 1)),
              testing::HasSubstr(fault.line.empty() ? fault.wrong : fault.line));
}

INSTANTIATE_TEST_SUITE_P(Locate, FaultyProgram, testing::ValuesIn(faults()),
                         [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace sharkcheck
