#include "harness/mend/mend.h"

#include "harness/mend/edits/edit.h"
#include "harness/mend/inspection.h"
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

class MendTest : public ProgramTest {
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
    request.seconds = 280;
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
    const Mending mending = mend(request);
    EXPECT_EQ(read_file(request.file), before);
    EXPECT_TRUE(mending.patch) << mending.note;
    return mending.patch.value_or(Patch());
  }

  std::vector<std::string> edits_of(const std::string& name, const std::string& text) {
    const mending::Workshop workshop(write(name, text), options, Deadline());
    const mending::SyntaxTree tree(workshop, text);
    std::vector<std::string> edits;
    for (const mending::Edit& edit : propose_edits(tree, {})) edits.push_back(edit.what);
    return edits;
  }

  MendRequest request;
};

TEST_F(MendTest, PutsBackTwoEntriesOfAConstantTableInC) {
  plant("right.c", {{"{-1, -1, 0, 1, 1, 1, 0, -1}", "{-1, -1, 0, 1, 1, 0, 1, -1}"}});
  const Patch found = patch();
  EXPECT_THAT(found.changes, ElementsAre(at_line(5)));
  EXPECT_THAT(found.shown, HasSubstr("\n+const int dr[8] = {-1, -1, 0, 1, 1, 1, 0, -1};\n"));
}

TEST_F(MendTest, TurnsAReferenceIntoACopyInCxx) {
  plant("right.cpp", {{"dfs(Sea sea", "dfs(Sea& sea"}});
  EXPECT_THAT(patch().shown, HasSubstr("\n+void dfs(Sea sea, int r"));
}

TEST_F(MendTest, CopiesABackupInJava) {
  plant("Right.java", {{"dir = dirBackup.clone()", "dir = dirBackup"}});
  EXPECT_THAT(patch().shown, HasSubstr("\n+      dir = dirBackup.clone();\n"));
}

TEST_F(MendTest, CopiesDeeplyInPythonAndImportsWhatThatTakes) {
  plant("right.py", {{"[row[:] for row in grid]", "grid[:]"}});
  const Patch found = patch();
  EXPECT_THAT(found.changes, ElementsAre(at_line(27)));
  EXPECT_THAT(found.shown, HasSubstr("\n+from copy import deepcopy\n"));
  EXPECT_THAT(found.shown, HasSubstr("\n+    saved_grid = deepcopy(grid)\n"));
}

TEST_F(MendTest, GoesOnToASecondFaultInJavaScript) {
  plant("right.js", {{"n <= 16", "n < 16"}, {"(!sea[next]) continue", "(!sea[next]) break"}});
  size_t reported = 0;
  request.progress = [&](size_t tried, double) { reported = tried; };
  EXPECT_THAT(patch().changes, UnorderedElementsAre(at_line(14), at_line(32)));
  EXPECT_GT(reported, 0);
}

TEST_F(MendTest, SearchesBeyondTheSuspectLines) {
  plant("right.js", {{"(!sea[next]) continue", "(!sea[next]) break"}});
  request.lines = {4, 5};
  EXPECT_THAT(patch().changes, ElementsAre(at_line(32)));
}

TEST_F(MendTest, ProposesToGoOnAfterTheFirstChoiceAndToSort) {
  EXPECT_THAT(edits_of("loop.py", "def go(fish):\n  for n in list(fish):\n    return go(n)\n"),
              testing::IsSupersetOf({"replace `return go(n)` with `go(n)`",
                                     "replace `list(fish)` with `sorted(list(fish))`"}));
  EXPECT_THAT(edits_of("order.js", "[10, 9].sort();\n"),
              testing::Contains("replace `()` with `((a, b) => a - b)`"));
}

TEST_F(MendTest, ProposesNoVariableThatIsOutOfScope) {
  const std::string text =
      "int seen[4];\n"
      "void near(int i, int j) { seen[i] = 1; }\n"
      "void far(int i) { seen[i] = 2; }\n"
      "int main() { return 0; }\n";
  const std::vector<std::string> edits = edits_of("scopes.c", text);
  EXPECT_THAT(edits, testing::Contains(HasSubstr("seen[j] = 1")));
  EXPECT_THAT(edits, testing::Not(testing::Contains(HasSubstr("seen[j] = 2"))));
}

TEST(InspectionTest, RanksAPatchedLineFirstUnlessItIsAWorkaround) {
  const auto on_line = [](int line) { return Field(&Suspect::line, line); };
  Inspection inspection;
  inspection.location.suspects = {{"a.c", 1}, {"a.c", 2}, {"a.c", 3}};
  inspection.mending.patch = {.changes = {{.line = 9}}};
  EXPECT_THAT(inspection.suspects(), ElementsAre(on_line(9), on_line(1), on_line(2)));
  inspection.mending.patch->changes[0].is_workaround = true;
  EXPECT_THAT(inspection.suspects(), ElementsAre(on_line(1), on_line(9), on_line(2)));
}

TEST_F(MendTest, GivesNoPatchThatTheCheckDidNotPass) {
  // The solver is in a string, which is not edited, so the few edits that are left are soon tried.
  const std::string solver =
      replaced(read_file(source_root() / "examples/programs/right.py"), "print(dfs(0, 0))", "");
  request.file = write("short.py", "exec('''" + solver + "''')\nprint(dfs(0, 1))\n");
  request.failing = {first_wrong_board(request.file).value()};
  request.seconds = 280;
  int checks = 0;
  request.check = [&](const fs::path&) {
    ++checks;
    return Confirmation();
  };
  const Mending refused = mend(request);
  EXPECT_GT(checks, 0);
  EXPECT_FALSE(refused.patch);
  EXPECT_THAT(refused.note, HasSubstr("No patch was found among"));

  request.check = [](const fs::path&) { return Confirmation{true}; };
  EXPECT_THAT(patch().shown, HasSubstr("+print(dfs(0, 0))"));
}

TEST_F(MendTest, TriesNothingOnceTheDeadlineHasPassed) {
  plant("right.js", {{"n <= 16", "n < 16"}});
  request.deadline = Deadline::in(0);
  const Mending mending = mend(request);
  EXPECT_FALSE(mending.patch);
  EXPECT_EQ(mending.tried, 0);
  EXPECT_THAT(mending.note, HasSubstr("in the time allowed"));
}

TEST_F(MendTest, NoCompilerRunsPastTheDeadline) {
  options.deadline = Deadline::in(0);
  EXPECT_THAT([&] { Program::build(write("late.c", c_program("")), options); },
              testing::ThrowsMessage<BuildError>(HasSubstr("the time ran out")));
}

TEST_F(MendTest, NamesThePackageOfAMissingParser) {
  plant("right.c", {{"n <= 16", "n < 16"}});
  write("hidden/clang/__init__.py", "");
  setenv("PYTHONPATH", (folder.path() / "hidden").c_str(), 1);
  const Mending mending = mend(request);
  unsetenv("PYTHONPATH");
  EXPECT_THAT(mending.note, HasSubstr("install the package python3-clang"));
}

TEST_F(MendTest, SanitizersNameTheUsersLine) {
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
