#include "harness/programs/repair/repair.h"

#include "harness/programs/locate/syntax/parser.h"
#include "harness/programs/repair/builder.h"
#include "harness/programs/repair/edits/edit.h"
#include "harness/programs/repair/inspection.h"
#include "harness/programs/repair/schemata.h"
#include "oracle/game_tree.h"
#include "support/text.h"
#include "tests/harness/programs/running/programs.h"

namespace sharkcheck {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::UnorderedElementsAre;

struct Fault {
  std::string right;
  std::string wrong;
};

auto at_line(int line) { return Field(&PatchedLine::line, line); }

auto in_file(const fs::path& file) {
  return testing::Truly(
      [=](const PatchedLine& change) { return fs::equivalent(change.file, file); });
}

/// A right solver that prints `answer`. It is in a string, which is not edited.
std::string hidden_solver(const std::string& answer) {
  const std::string solver = read_file(source_root() / "examples/programs/right.py");
  return "exec('''" + replaced(solver, "dfs(0, 0))", answer + ")") + "''')\n";
}

class RepairTest : public ProgramTest {
 protected:
  /// One of the right examples with faults written into it, whose lines are suspected.
  std::string planted(const std::string& example, const std::vector<Fault>& faults) {
    std::string text = read_file(source_root() / "examples/programs" / example);
    for (const Fault& fault : faults) {
      const size_t at = text.find(fault.right);
      lines.push_back(static_cast<int>(split(text.substr(0, at + 1), '\n').size()));
      text.replace(at, fault.right.size(), fault.wrong);
    }
    return text;
  }

  void plant(const std::string& example, const std::vector<Fault>& faults) {
    ask_about(write(example, planted(example, faults)));
  }

  void ask_about(const fs::path& file) {
    request.source = read_source(file);
    request.build = options;
    request.failing = {first_wrong_board(file).value()};
    request.location = suspecting(request.source, lines);
    request.locate = [this](const Source& copy, const Board&) { return suspecting(copy, lines); };
    request.validate = [this](const fs::path& copy) {
      const std::optional<Board> wrong = first_wrong_board(copy);
      return Validation{!wrong, wrong};
    };
  }

  static Location suspecting(const Source& source, const std::vector<int>& suspects) {
    Location location;
    for (const int line : suspects) location.ranking.push_back({source.path, line});
    return location;
  }

  int line_with(std::string_view part) const {
    const std::string& text = request.source.text;
    return static_cast<int>(split(text.substr(0, text.find(part) + 1), '\n').size());
  }

  void use_the_tracer() {
    request.locate = [this](const Source& source, const Board& board) {
      return locate(source, options, board, Deadline());
    };
    request.location = request.locate(request.source, request.failing[0]);
  }

  std::optional<Board> first_wrong_board(const fs::path& file) const {
    Runner runner(Recipe::for_file(file, options), {});
    const std::vector<Board> boards = some_boards(40);
    const std::vector<Reply> replies = runner.run(boards, Deadline());
    for (size_t at = 0; at < boards.size(); ++at) {
      if (replies.at(at).answer != GameTree(boards[at]).answer()) return boards[at];
    }
    return std::nullopt;
  }

  /// The file must be as it was.
  Patch patch() {
    const Repair repair = search_for_repair(request);
    EXPECT_EQ(read_file(request.source.path), request.source.text);
    EXPECT_TRUE(repair.patch) << repair.note;
    return repair.patch.value_or(Patch());
  }

  std::vector<int> lines;
  RepairRequest request;
};

TEST_F(RepairTest, PutsBackTwoEntriesOfAConstantTableInC) {
  plant("right.c", {{"{-1, -1, 0, 1, 1, 1, 0, -1}", "{-1, -1, 0, 1, 1, 0, 1, -1}"}});
  const Patch found = patch();
  EXPECT_THAT(found.changes, ElementsAre(at_line(5)));
  EXPECT_THAT(found.shown, HasSubstr("\n+const int dr[8] = {-1, -1, 0, 1, 1, 1, 0, -1};\n"));
}

// C would compile an edit that puts `min` for `max`, and only the linker would refuse it.
TEST_F(RepairTest, MendsACProgramWithItsOwnMax) {
  plant("right.c", {{"if (rest > best) best = rest;", "best = max(best, rest + 1);"},
                    {"int dfs(", "int max(int a, int b) { return a > b ? a : b; } int dfs("}});
  EXPECT_THAT(patch().changes, ElementsAre(at_line(lines[0])));
}

TEST_F(RepairTest, TurnsAReferenceIntoACopyInCxx) {
  plant("right.cpp", {{"dfs(Sea sea", "dfs(Sea& sea"}});
  EXPECT_THAT(patch().shown, HasSubstr("\n+void dfs(Sea sea, int r"));
}

TEST_F(RepairTest, BuildsInTheStandardAndFormThatThePlainBuildFound) {
  for (const char* text :
       {"#include <array>\nusing namespace std;\nint size;\nint main() { size = 1; }\n",
        "#include <cstdio>\nint main() { int n; scanf_s(\"%d\", &n); }\n"}) {
    const repairing::Files files = {read_source(write("old.cpp", text))};
    const repairing::Builder builder(files, options);
    EXPECT_THAT(builder.compile(files).command, testing::Not(IsEmpty())) << text;
  }
}

TEST_F(RepairTest, CopiesABackupInJava) {
  plant("Right.java", {{"dir = dirBackup.clone()", "dir = dirBackup"}});
  EXPECT_THAT(patch().shown, HasSubstr("\n+      dir = dirBackup.clone();\n"));
}

TEST_F(RepairTest, SearchesAJavaProgramThatExitsWithAFailure) {
  ask_about(write("Main.java", replaced(planted("Right.java", {}), "System.out.println(",
                                        "if (1 > 0) System.exit(1);\nSystem.out.println(")));
  request.location = suspecting(request.source, {line_with("System.exit")});
  EXPECT_THAT(patch().changes, ElementsAre(at_line(line_with("System.exit"))));
}

TEST_F(RepairTest, CopiesDeeplyInPythonAndImportsWhatThatTakes) {
  plant("right.py", {{"[row[:] for row in grid]", "grid[:]"}});
  const Patch found = patch();
  EXPECT_THAT(found.changes, ElementsAre(at_line(27)));
  EXPECT_THAT(found.shown, HasSubstr("\n+from copy import deepcopy\n"));
  EXPECT_THAT(found.shown, HasSubstr("\n+    saved_grid = deepcopy(grid)\n"));
}

TEST_F(RepairTest, GoesOnToASecondFaultInJavaScript) {
  plant("right.js", {{"n <= 16", "n < 16"}, {"(!sea[next]) continue", "(!sea[next]) break"}});
  size_t reported = 0;
  request.on_progress = [&](size_t tried, double) { reported = tried; };
  EXPECT_THAT(patch().changes, UnorderedElementsAre(at_line(14), at_line(32)));
  EXPECT_GT(reported, 0);
}

TEST_F(RepairTest, SearchesBeyondTheSuspectLines) {
  plant("right.js", {{"(!sea[next]) continue", "(!sea[next]) break"}});
  request.location = suspecting(request.source, {4, 5});
  EXPECT_THAT(patch().changes, ElementsAre(at_line(32)));
}

TEST_F(RepairTest, PutsNoSwitchOutsideAFunction) {
  const std::string text = "typedef int Row[4];\nint main() { return 0; }\n";
  const Source source{"row.c", text};
  const syntax::Tree tree = syntax::parse(source, source, syntax::Dialect::kC, options);
  const auto replacing = [&](char digit) {
    return repairing::Edit{{{text.find(digit), text.find(digit) + 1, "5"}}};
  };
  EXPECT_FALSE(is_switchable(tree, replacing('4')));
  EXPECT_TRUE(is_switchable(tree, replacing('0')));
}

TEST_F(RepairTest, RefusesASourceThatIsTooLong) {
  request.source = {"longest.py", replaced(std::string(100'000, 'x'), "x", "x = 1\n")};
  EXPECT_THAT(search_for_repair(request).note, HasSubstr("the source is over 500 kB"));
}

TEST_F(RepairTest, OffersAPartialPatchAndTheSameOneForAnyJobs) {
  // No edit gives back what this hides in a string.
  plant("right.js", {{"(!sea[next]) continue", "(!sea[next]) break"},
                     {"console.log(", "eval('(n) => console.log(n % 16 ? n : n + 1)')("}});
  request.location.ranking.pop_back();
  request.work = 1500;
  const Repair alone = search_for_repair(request);
  EXPECT_FALSE(alone.patch);
  ASSERT_TRUE(alone.partial) << alone.note;
  EXPECT_THAT(alone.partial->changes, ElementsAre(at_line(32)));
  EXPECT_THAT(alone.note, HasSubstr("partial patch, with which the program is still wrong"));
  EXPECT_EQ(alone.suspects.at(0).line, 32);
  EXPECT_THAT(alone.suspects[0].why.text(),
              testing::MatchesRegex("An edit of this line mends [0-9]+ of [0-9]+ wrong boards."));
  request.jobs = 3;
  const Repair shared = search_for_repair(request);
  EXPECT_EQ(shared.shown(), alone.shown());
  EXPECT_EQ(shared.note, alone.note);
}

TEST(InspectionTest, RanksPatchedLinesThenProgressThenTheTrace) {
  const auto on_line = [](int line) { return Field(&Suspect::line, line); };
  Inspection inspection;
  inspection.location.suspects = {{"a.c", 1}, {"a.c", 2}, {"a.c", 3}};
  inspection.sanitizer = {.line = 5};
  EXPECT_THAT(inspection.suspects(), ElementsAre(on_line(1), on_line(5), on_line(2)));
  inspection.repair.suspects = {{"a.c", 3}};
  EXPECT_THAT(inspection.suspects(), ElementsAre(on_line(3), on_line(1), on_line(5)));
  inspection.repair.patch = {.changes = {{9, "delete `x`", "a.c"}}};
  EXPECT_THAT(inspection.suspects(), ElementsAre(Suspect{"a.c", 9, "The patch is to delete `x`."},
                                                 on_line(3), on_line(1)));
}

TEST_F(RepairTest, PrefersTheEditThatRemovesTheFault) {
  // Each of the two lines can be edited to make up for the other.
  ask_about(write("two.py", "a = 1\nb = 0\n" + hidden_solver("dfs(0, 0) + a + b")));
  request.location = suspecting(request.source, {2, 1});
  EXPECT_THAT(patch().changes, ElementsAre(at_line(2)));
  const Location diverged = [&] {
    plant("right.py", {{"range(1, 17)", "range(1, 16)"}});
    use_the_tracer();
    return request.location;
  }();
  ASSERT_TRUE(diverged.has_diverged());
  ask_about(folder.path() / "two.py");
  request.location = suspecting(request.source, {2, 1});
  request.locate = [&](const Source& copy, const Board&) {
    return copy.text.starts_with("a = 1") ? diverged : Location();
  };
  EXPECT_THAT(patch().changes, ElementsAre(at_line(1)));
}

TEST_F(RepairTest, EditsAModuleAndTheMainFileInPython) {
  const std::string text = planted("right.py", {{"range(1, 17)", "range(1, 16)"}});
  const fs::path module = write("sea.py", replaced(text, "print(dfs(0, 0))", ""));
  ask_about(write("main.py", "import sea\nbest = sea.dfs(0, 0)\nprint(best + (best % 4 == 0))\n"));
  use_the_tracer();
  const Patch found = patch();
  EXPECT_THAT(found.changes, UnorderedElementsAre(in_file(module), in_file(request.source.path)));
  EXPECT_THAT(found.shown, HasSubstr("range(1, 17)"));
}

TEST_F(RepairTest, EditsAHeaderAndARequiredFile) {
  for (const auto& [example, other, main, text] :
       {std::tuple("right.c", "lib/sea.h", "src/main.c", "#include \"../lib/sea.h\"\n"),
        std::tuple("right.js", "sea.js", "main.js", "require('./sea');\n")}) {
    const fs::path file = write(other, planted(example, {{"n <= 16", "n < 16"}}));
    const std::string before = read_file(file);
    ask_about(write(main, text));
    use_the_tracer();
    const Patch found = patch();
    EXPECT_THAT(found.changes, ElementsAre(testing::AllOf(in_file(file), at_line(lines.back()))));
    EXPECT_EQ(read_file(file), before);
  }
}

TEST_F(RepairTest, GivesNoPatchThatTheCheckDidNotPass) {
  ask_about(write("short.py", hidden_solver("") + "print(dfs(0, 1))\n"));
  int checks = 0;
  request.validate = [&](const fs::path&) {
    ++checks;
    return Validation();
  };
  const Repair refused = search_for_repair(request);
  EXPECT_GT(checks, 0);
  EXPECT_FALSE(refused.patch);
  EXPECT_THAT(refused.note, HasSubstr("No patch was found among"));

  request.validate = [](const fs::path&) { return Validation{true}; };
  EXPECT_THAT(patch().shown, HasSubstr("+print(dfs(0, 0))"));
}

TEST_F(RepairTest, DropsAnEditThatTheLastMakesNeedless) {
  // Line 1 mends most boards. Line 2 fills the first batch, so line 3 is tried only after that.
  std::string text = "x = 1\nunused = max(" + replaced(std::string(200, '3'), "3", "3,") + ")\n";
  text += "def spoil(n): return n + eval('x + (n % 8 == 0)')\n";
  lines = {1, 2};
  ask_about(write("spoiled.py", text + hidden_solver("spoil(dfs(0, 0))")));
  std::string built_upon;
  request.locate = [&](const Source& copy, const Board&) {
    built_upon = copy.text;
    return suspecting(copy, {3});
  };
  EXPECT_THAT(patch().changes, ElementsAre(at_line(3)));
  EXPECT_THAT(built_upon, testing::StartsWith("x = 0\n"));
}

TEST_F(RepairTest, GivesTheUsersLinesAfterAnEditThatAddsOne) {
  plant("right.py", {{"[row[:] for row in grid]", "grid[:]"}});
  ask_about(write("later.py", replaced(request.source.text, "print(dfs(0, 0))",
                                       "best = dfs(0, 0)\nprint(best + (best % 16 == 0))")));
  const int last = line_with("best % 16");
  request.locate = [&](const Source& copy, const Board&) { return suspecting(copy, {last + 1}); };
  EXPECT_THAT(patch().changes, ElementsAre(at_line(27), at_line(last)));
}

TEST_F(RepairTest, TriesNothingOnceTheDeadlineHasPassed) {
  plant("right.js", {{"n <= 16", "n < 16"}});
  request.build.deadline = Deadline::in(0);
  const Repair repair = search_for_repair(request);
  EXPECT_FALSE(repair.patch);
  EXPECT_EQ(repair.tried, 0);
  EXPECT_THAT(repair.note, HasSubstr("time"));
}

TEST_F(RepairTest, NoCompilerRunsPastTheDeadline) {
  options.deadline = Deadline::in(0);
  EXPECT_THAT([&] { Recipe::for_file(write("late.c", c_program("")), options); },
              testing::ThrowsMessage<BuildError>(HasSubstr("the time ran out")));
}

TEST_F(RepairTest, NamesThePackageOfAMissingParser) {
  plant("right.c", {{"n <= 16", "n < 16"}});
  // An empty package in the user's own folder hides the system's.
  const std::string home = std::getenv("HOME");
  setenv("HOME", folder.path().c_str(), 1);
  const std::string script = R"(for python in /usr/bin/python3 python3; do
    site=$($python -m site --user-site) && mkdir -p "$site" && touch "$site/clang.py"; done; true)";
  run_tool({"/bin/sh", "-c", script}, folder.path(), "sh failed");
  const Repair repair = search_for_repair(request);
  setenv("HOME", home.c_str(), 1);
  EXPECT_THAT(repair.note, HasSubstr("install the package python3-clang"));
}

TEST_F(RepairTest, SanitizersNameTheUsersLine) {
  const Board board = some_boards(1)[0];
  const auto ask = [&](const std::string& body) {
    return ask_sanitizers(write("my shark.c", c_program(body)), options, board, Deadline());
  };
  const SanitizerReport index = ask("int row[4] = {0};\nn = row[n + 3];").value();
  EXPECT_EQ(index.line, 7);
  EXPECT_THAT(index.what, testing::MatchesRegex("UBSan says: index [0-9]+ out of bounds.*"));
  const SanitizerReport freed = ask("int* old = malloc(4);\nfree(old);\nn = *old;").value();
  EXPECT_EQ(freed.line, 8);
  EXPECT_EQ(freed.what, "ASan says: heap-use-after-free, in a read.");
  EXPECT_FALSE(ask(""));
  EXPECT_FALSE(ask_sanitizers(write("a.py", "print(1)\n"), options, board, Deadline()));
}

}  // namespace
}  // namespace sharkcheck
