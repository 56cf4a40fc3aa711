// Programs of several files, macros, and what is said when the tracer falls short.

#include <gmock/gmock.h>

#include "harness/programs/locate/locate.h"
#include "support/text.h"
#include "tests/helpers/cache.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

using testing::HasSubstr;

class PlacedProgram : public testing::Test {
 protected:
  static std::string example(const std::string& name, std::string_view right = "",
                             std::string_view wrong = "") {
    const std::string text =
        read_file(source_root() / "tests/harness/programs/locate/programs" / name);
    EXPECT_THAT(text, HasSubstr(std::string(right)));
    return replaced(text, right, wrong);
  }

  /// The first file is the main one.
  Location follow_files(const std::vector<std::pair<std::string, std::string>>& files) {
    for (const auto& [name, text] : files) write_file(folder_ / name, text);
    Board board;
    for (int fish = 1; const Cell cell : kAllCells) {
      board.grid[cell] = Square::of(fish, fish == 1 ? 7 : 1);
      ++fish;
    }
    return locate(read_source(folder_ / files[0].first), {.cache = test_cache()}, board, Deadline(),
                  PlainRun::kCompared);
  }

  /// Each as "FILE: its line's text".
  std::vector<std::string> quoted(const Location& location) const {
    std::vector<std::string> lines;
    for (const Suspect& suspect : location.suspects) {
      const std::string text = read_file(suspect.file);
      lines.push_back(fs::path(suspect.file).lexically_relative(folder_).string() + ": " +
                      std::string(trim(split(text, '\n').at(suspect.line - 1))));
    }
    return lines;
  }

 private:
  ScratchFolder scratch_;
  fs::path folder_ = fs::canonical(scratch_.path()) / "상어 1";
};

TEST_F(PlacedProgram, APythonModuleIsFollowed) {
  const Location location =
      follow_files({{"main.py", "board = 3\nimport game.sea\n"},
                    {"game/__init__.py", "# A package.\r\nVERSION = 1"},
                    {"game/sea.py", example("right_pair_grid.py", "r and nc", "r or nc")}});
  ASSERT_THAT(quoted(location), testing::Not(testing::IsEmpty())) << location.note;
  EXPECT_THAT(quoted(location)[0], testing::ContainsRegex("^game/sea.py: .*shark_r or nc"));
  EXPECT_THAT(
      location.ranking,
      testing::Contains(testing::Field(&Place::file, testing::EndsWith("main.py"))).Times(2));
}

TEST_F(PlacedProgram, AJavaScriptModuleIsFollowed) {
  const Location location = follow_files(
      {{"main.js", "require('./lib/sea')\n"},
       {"lib/sea.js", example("right_json_copy.js", "JSON.parse(JSON.stringify(board))",
                              "board.map((row) => [...row])")}});
  ASSERT_THAT(quoted(location), testing::Not(testing::IsEmpty())) << location.note;
  EXPECT_THAT(quoted(location)[0], testing::ContainsRegex("^lib/sea.js: .*board.map"));
}

#ifdef __x86_64__
TEST_F(PlacedProgram, AHeaderAndTheBodyOfAMacroAreFollowed) {
  const Location location = follow_files(
      {{"main.c", "#include \"loops.h\"\n#include \"lib/sea.h\"\n"},
       {"loops.h", "#pragma once\n\n#define IS_BLOCKED(q) \\\n  (q <= 0 || q == 4)\n"},
       {"lib/sea.h", example("right_struct_value.c", "q < 0 ||", "IS_BLOCKED(q) ||")}});
  ASSERT_THAT(quoted(location), testing::Not(testing::IsEmpty())) << location.note;
  EXPECT_THAT(quoted(location)[0], testing::StartsWith("lib/sea.h: if (IS_BLOCKED(q)"));
  ASSERT_THAT(quoted(location), testing::Contains("loops.h: #define IS_BLOCKED(q) \\"));
  const std::string use = "line " + std::to_string(location.suspects[0].line) + " of ";
  EXPECT_THAT(location.suspects, testing::Contains(testing::Field(&Suspect::why, HasSubstr(use))));
}

TEST_F(PlacedProgram, ALongRunIsNotCalledEndless) {
  const Location location = follow_files(
      {{"a.c",
        example("right_struct_value.c", "  for (int t = 0; t < 8; t++) {",
                "for (int idle = 0; idle < 20000; idle++) {}\nfor (int t = 0; t < 8; t++) {")}});
  EXPECT_THAT(location.suspects, testing::IsEmpty());
  EXPECT_THAT(location.note, HasSubstr("limit of 400,000 lines, but without it in the answer 9"));
}
#endif

TEST_F(PlacedProgram, NoLineIsNamedWhereTheTracerFallsShort) {
  const std::string right = example("right_pair_grid.py");
  const std::string if_traced = "import sys\nif sys.gettrace(): ";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {right + if_traced + "raise OSError", "Under the tracer it ends in a crash (exit status 1"},
      {right + if_traced + "print(1)",
       "Under the tracer it ends in the answer 1, but without it in the answer 9"},
      {"sea = 1j\nprint(1)", "cannot read its values of type `complex`"}};
  for (const auto& [text, note] : cases) {
    const Location location = follow_files({{"a" + std::to_string(text.size()) + ".py", text}});
    EXPECT_FALSE(location.is_followed());
    EXPECT_THAT(location.suspects, testing::IsEmpty());
    EXPECT_THAT(location.note, HasSubstr(note));
  }
}

}  // namespace
}  // namespace sharkcheck
