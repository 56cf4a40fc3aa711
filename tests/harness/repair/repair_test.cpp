#include "harness/repair/repair.h"

#include "harness/repair/edits/edit.h"
#include "harness/repair/inspection.h"
#include "harness/repair/schemata.h"
#include "oracle/game_tree.h"
#include "support/text.h"
#include "tests/harness/programs/programs.h"

namespace sharkcheck {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::UnorderedElementsAre;

struct Fault {
  std::string right;
  std::string wrong;
};

auto at_line(int line) { return Field(&Change::line, line); }

class RepairTest : public ProgramTest {
 protected:
  /// Saves one of the right examples with faults written into it, and suspects their lines.
  void plant(const std::string& example, const std::vector<Fault>& faults) {
    std::string text = read_file(source_root() / "examples/programs" / example);
    for (const Fault& fault : faults) {
      const size_t at = text.find(fault.right);
      ASSERT_NE(at, std::string::npos) << fault.right;
      request.lines.push_back(static_cast<int>(split(text.substr(0, at + 1), '\n').size()));
      text.replace(at, fault.right.size(), fault.wrong);
    }
    request.file = write(example, text);
    request.build = options;
    request.jobs = 1;
    request.failing = {first_wrong_board(request.file).value()};
    request.check = [this](const fs::path& copy) {
      const std::optional<Board> wrong = first_wrong_board(copy);
      return Confirmation{!wrong, wrong};
    };
  }

  std::optional<Board> first_wrong_board(const fs::path& file) const {
    Runner runner(Program::build(file, options), {});
    const std::vector<Board> boards = some_boards(40);
    const std::vector<Reply> replies = runner.run(boards, Deadline());
    for (size_t at = 0; at < boards.size(); ++at) {
      if (replies.at(at).answer != GameTree(boards[at]).answer()) return boards[at];
    }
    return std::nullopt;
  }

  /// The file must be as it was.
  Patch patch() {
    const std::string before = read_file(request.file);
    const Repair repair = search_for_repair(request);
    EXPECT_EQ(read_file(request.file), before);
    EXPECT_TRUE(repair.patch) << repair.note;
    return repair.patch.value_or(Patch());
  }

  RepairRequest request;
};

TEST_F(RepairTest, PutsBackTwoEntriesOfAConstantTableInC) {
  plant("right.c", {{"{-1, -1, 0, 1, 1, 1, 0, -1}", "{-1, -1, 0, 1, 1, 0, 1, -1}"}});
  const Patch found = patch();
  EXPECT_THAT(found.changes, ElementsAre(at_line(5)));
  EXPECT_THAT(found.shown, HasSubstr("\n+const int dr[8] = {-1, -1, 0, 1, 1, 1, 0, -1};\n"));
}

TEST_F(RepairTest, TurnsAReferenceIntoACopyInCxx) {
  plant("right.cpp", {{"dfs(Sea sea", "dfs(Sea& sea"}});
  EXPECT_THAT(patch().shown, HasSubstr("\n+void dfs(Sea sea, int r"));
}

TEST_F(RepairTest, CopiesABackupInJava) {
  plant("Right.java", {{"dir = dirBackup.clone()", "dir = dirBackup"}});
  EXPECT_THAT(patch().shown, HasSubstr("\n+      dir = dirBackup.clone();\n"));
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
  request.progress = [&](size_t tried, double) { reported = tried; };
  EXPECT_THAT(patch().changes, UnorderedElementsAre(at_line(14), at_line(32)));
  EXPECT_GT(reported, 0);
}

TEST_F(RepairTest, SearchesBeyondTheSuspectLines) {
  plant("right.js", {{"(!sea[next]) continue", "(!sea[next]) break"}});
  request.lines = {4, 5};
  EXPECT_THAT(patch().changes, ElementsAre(at_line(32)));
}

TEST_F(RepairTest, PutsNoSwitchOutsideAFunction) {
  const std::string text = "typedef int Row[4];\nint main() { return 0; }\n";
  const repairing::Workshop workshop(write("row.c", text), options, Deadline());
  const repairing::SyntaxTree tree = workshop.parse(text);
  const auto replacing = [&](char digit) {
    return repairing::Edit{{{text.find(digit), text.find(digit) + 1, "5"}}};
  };
  EXPECT_FALSE(is_switchable(tree, replacing('4')));
  EXPECT_TRUE(is_switchable(tree, replacing('0')));
}

TEST_F(RepairTest, RefusesASourceThatIsTooLong) {
  request.file = write("longest.py", replaced(std::string(100'000, 'x'), "x", "x = 1\n"));
  EXPECT_THAT(search_for_repair(request).note, HasSubstr("the source is over 500 kB"));
}

TEST_F(RepairTest, OffersAPartialPatchAndTheSameOneForAnyJobs) {
  // No edit gives back what this hides in a string.
  plant("right.js", {{"(!sea[next]) continue", "(!sea[next]) break"},
                     {"console.log(", "eval('(n) => console.log(n % 16 ? n : n + 1)')("}});
  request.lines.pop_back();
  request.work = 1500;
  const Repair alone = search_for_repair(request);
  EXPECT_FALSE(alone.patch);
  ASSERT_TRUE(alone.partial) << alone.note;
  EXPECT_THAT(alone.partial->changes, ElementsAre(at_line(32)));
  EXPECT_THAT(alone.note, HasSubstr("partial patch, with which the program is still wrong"));
  request.jobs = 3;
  const Repair shared = search_for_repair(request);
  EXPECT_EQ(shared.shown(), alone.shown());
  EXPECT_EQ(shared.note, alone.note);
}

TEST(InspectionTest, RanksAPatchedLineFirstUnlessItIsAWorkaround) {
  const auto on_line = [](int line) { return Field(&Suspect::line, line); };
  Inspection inspection;
  inspection.location.suspects = {{"a.c", 1}, {"a.c", 2}, {"a.c", 3}};
  inspection.repair.patch = {.changes = {{.line = 9}}};
  EXPECT_THAT(inspection.suspects(), ElementsAre(on_line(9), on_line(1), on_line(2)));
  inspection.repair.patch->changes[0].is_workaround = true;
  EXPECT_THAT(inspection.suspects(), ElementsAre(on_line(1), on_line(9), on_line(2)));
}

TEST_F(RepairTest, GivesNoPatchThatTheCheckDidNotPass) {
  // The solver is in a string, which is not edited, so the few edits that are left are soon tried.
  const std::string solver =
      replaced(read_file(source_root() / "examples/programs/right.py"), "print(dfs(0, 0))", "");
  request.file = write("short.py", "exec('''" + solver + "''')\nprint(dfs(0, 1))\n");
  request.failing = {first_wrong_board(request.file).value()};
  int checks = 0;
  request.check = [&](const fs::path&) {
    ++checks;
    return Confirmation();
  };
  const Repair refused = search_for_repair(request);
  EXPECT_GT(checks, 0);
  EXPECT_FALSE(refused.patch);
  EXPECT_THAT(refused.note, HasSubstr("No patch was found among"));

  request.check = [](const fs::path&) { return Confirmation{true}; };
  EXPECT_THAT(patch().shown, HasSubstr("+print(dfs(0, 0))"));
}

TEST_F(RepairTest, DropsAnEditThatTheLastMakesNeedless) {
  // Line 1 mends most boards. Line 2 holds the first round up, so line 3 is tried only after that.
  std::string text = "x = 1\nunused = [" + replaced(std::string(200, '3'), "3", "3,") + "]\n";
  text += "def spoil(n): return n + eval('x + (n % 8 == 0)')\n";
  text += "exec('''" +
          replaced(read_file(source_root() / "examples/programs/right.py"), "dfs(0, 0))",
                   "spoil(dfs(0, 0)))") +
          "''')\n";
  request.file = write("spoiled.py", text);
  request.failing = {first_wrong_board(request.file).value()};
  request.lines = {1, 2};
  request.check = [](const fs::path&) { return Confirmation{true}; };
  std::string built_upon;
  request.locate = [&](const Source& edited, const Board&, Deadline) {
    built_upon = edited.text;
    return Location{.lapse = Lapse::kScore, .lines = {3}};
  };
  EXPECT_THAT(patch().changes, ElementsAre(at_line(3)));
  EXPECT_THAT(built_upon, testing::StartsWith("x = 0\n"));
}

TEST_F(RepairTest, TriesNothingOnceTheDeadlineHasPassed) {
  plant("right.js", {{"n <= 16", "n < 16"}});
  request.deadline = Deadline::in(0);
  const Repair repair = search_for_repair(request);
  EXPECT_FALSE(repair.patch);
  EXPECT_EQ(repair.tried, 0);
  EXPECT_THAT(repair.note, HasSubstr("in the time allowed"));
}

TEST_F(RepairTest, NoCompilerRunsPastTheDeadline) {
  options.deadline = Deadline::in(0);
  EXPECT_THAT([&] { Program::build(write("late.c", c_program("")), options); },
              testing::ThrowsMessage<BuildError>(HasSubstr("the time ran out")));
}

TEST_F(RepairTest, NamesThePackageOfAMissingParser) {
  plant("right.c", {{"n <= 16", "n < 16"}});
  write("hidden/clang/__init__.py", "");
  setenv("PYTHONPATH", (folder.path() / "hidden").c_str(), 1);
  const Repair repair = search_for_repair(request);
  unsetenv("PYTHONPATH");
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
