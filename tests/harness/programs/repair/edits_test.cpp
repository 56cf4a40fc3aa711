#include "harness/programs/locate/syntax/parser.h"
#include "harness/programs/repair/edits/edit.h"
#include "support/text.h"
#include "tests/harness/programs/running/programs.h"

namespace sharkcheck {
namespace {

using testing::Contains;
using testing::Not;

class EditsTest : public ProgramTest {
 protected:
  std::vector<repairing::Edit> proposed(const std::string& name, const std::string& text,
                                        const std::vector<int>& lines) {
    const Source source{write(name, text), text};
    const auto dialect = syntax::dialect_named(Recipe::for_file(source.path, options)->language);
    return repairing::propose_edits(syntax::parse(source, source, dialect.value(), options), lines,
                                    Deadline());
  }

  std::vector<std::string> edits_of(const std::string& name, const std::string& text,
                                    const std::vector<int>& lines = {}) {
    std::vector<std::string> edits;
    for (const repairing::Edit& edit : proposed(name, text, lines))
      edits.push_back(edit.what.text());
    return edits;
  }

  std::vector<std::string> texts_of(const std::string& name, const std::string& text) {
    std::vector<std::string> texts;
    for (const repairing::Edit& edit : proposed(name, text, {}))
      texts.push_back(spliced(text, edit.splices));
    return texts;
  }
};

TEST_F(EditsTest, ProposesToGoOnAfterTheFirstChoiceAndToSort) {
  EXPECT_THAT(edits_of("loop.py", "def go(fish):\n  for n in list(fish):\n    return go(n)\n"),
              testing::IsSupersetOf({"replace `return go(n)` with `go(n)`",
                                     "replace `list(fish)` with `sorted(list(fish))`"}));
  EXPECT_THAT(edits_of("order.js", "[10, 9].sort();\n"),
              testing::Contains("replace `()` with `((a, b) => a - b)`"));
}

TEST_F(EditsTest, ReversesARestoreThatSavesAgain) {
  EXPECT_THAT(texts_of("undo.py", "sea = [1]\nsea[0] = 2\nold = sea[:]\nold = sea\n"),
              testing::Contains(testing::EndsWith("old = sea[:]\nsea = old\n")));
}

TEST_F(EditsTest, ProposesNoVariableThatIsOutOfScope) {
  const std::string text =
      "int seen[4];\n"
      "void near(int i, int j) { seen[i] = 1; }\n"
      "void far(int i) { seen[i] = 2; }\n"
      "int main() { return 0; }\n";
  const std::vector<std::string> texts = texts_of("scopes.c", text);
  EXPECT_THAT(texts, Contains(HasSubstr("seen[j] = 1")));
  EXPECT_THAT(texts, Not(Contains(HasSubstr("seen[j] = 2"))));
}

TEST_F(EditsTest, GivesEachCallTheBackupThatWasGlobal) {
  const std::vector<std::string> texts =
      texts_of("global.c", R"(struct fish { int dir; } now, saved;
int sea;
int old_sea;
void go(int dir) {
  old_sea = sea;
  go(dir);
  sea = old_sea;
}
int main() { return sea; }
)");
  EXPECT_THAT(texts,
              Contains(HasSubstr("int sea;\nvoid go(int dir) {\n  int old_sea;\n  old_sea =")));
  EXPECT_THAT(texts, Not(Contains(HasSubstr("  int dir;"))));
}

TEST_F(EditsTest, ProposesFieldsThatACallOrACopyForgetsInJava) {
  const std::vector<std::string> texts = texts_of("Main.java", R"(class Main {
  static class Fish {
    int dir;
    boolean alive;
    Fish(int dir) { this.dir = dir; }
    Fish copy() { return new Fish(dir); }
  }
  static void go(Fish prey, int dir) {
    prey.alive = false;
    go(prey, dir);
  }
  public static void main(String[] words) {}
})");
  EXPECT_THAT(texts, Contains(HasSubstr("go(prey, prey.dir);")));
  EXPECT_THAT(texts, Contains(HasSubstr("copied.alive = alive; return copied;")));
}

TEST_F(EditsTest, LeavesNoEmptyBranchAndUsesNothingThatNode16Lacks) {
  const std::vector<std::string> texts = texts_of(
      "empty.py", "for n in (1, 2):\n  print(n)\n  if n:\n    print(0)\n  else:\n    n += 1\n");
  EXPECT_THAT(texts, Not(Contains(HasSubstr("pass"))));
  EXPECT_THAT(texts, Contains("for n in (1, 2):\n  print(n)\n  if n:\n    print(0)\n"));
  const std::vector<std::string> copies =
      texts_of("copy.js", "const a = [[1]], b = a;\nb[0][0] = a[0];\n");
  EXPECT_THAT(copies, Contains(HasSubstr("b = JSON.parse(JSON.stringify(a))")));
  EXPECT_THAT(copies, Not(Contains(HasSubstr("structuredClone"))));
}

TEST_F(EditsTest, EditsOnlyThePartOfALongSourceThatMatters) {
  const auto program = [](int functions) {
    std::string text = "def swim(n):\n  return n < 16\n";
    for (int at = 0; at < functions; ++at)
      text +=
          "def other" + std::to_string(1000 + at) + "(x):\n  if x > 3:\n    x -= 2\n  return x\n";
    return text + "print(swim(1))\n";
  };
  const std::vector<std::string> edits = edits_of("long.py", program(500), {2003});
  EXPECT_THAT(edits, Contains("replace `16` with `17`"));
  EXPECT_EQ(edits_of("longer.py", program(1500), {6003}).size(), edits.size());
}

constexpr const char* kSearch = R"(def go(sea, fish, r, c, d):
  for k in range(1, 4):
    nr = r + dr[d] * k
    nc = c + dc[d] * k
    n = sea[nr][nc]
    if n == 0:
      break
    sea[nr][nc] = 0
    score[0] += n
    go(sea, fish, nr, nc, fish[n].way)
def swim(sea, f, nr, nc):
  for k in range(8):
    t = (f.way + k) % 8
    if sea[f.r + dr[t]][f.c + dc[t]] != -1:
      f.r += dr[t]
      return
dr = [-1, -1, 0, 1, 1, 1, 0, -1]
dc = [0, -1, -1, -1, 0, 1, 1, 1]
score = [0]
)";

TEST_F(EditsTest, AddsWhatWasLeftOut) {
  EXPECT_THAT(edits_of("search.py", kSearch),
              testing::IsSupersetOf(
                  {"add `sea[nr][nc] = n` after this line", "add `score[0] -= n` after this line",
                   "add `f.way = t` after this line", "add `f.c += dc[t]` after this line"}));
}

TEST_F(EditsTest, StartsWithTheLikeliestEditOfTheFirstSuspect) {
  EXPECT_EQ(edits_of("search.py", kSearch, {7, 14}).at(0), "replace `break` with `continue`");
  EXPECT_EQ(edits_of("search.py", kSearch, {16, 7}).at(0), "replace `return` with `continue`");
}

TEST_F(EditsTest, TriesAVariableOfTheSameSortBeforeAnyOther) {
  const std::vector<std::string> edits = edits_of("search.py", kSearch, {5});
  const auto place_of = [&](const char* edit) { return std::ranges::find(edits, edit); };
  EXPECT_LT(place_of("replace `nc` with `c`"), place_of("replace `nc` with `k`"));
  EXPECT_NE(place_of("replace `nc` with `k`"), edits.end());
}

TEST_F(EditsTest, TheNamesOfVariablesDoNotMatter) {
  const auto renamed = [](const std::string& text) {
    return replaced(replaced(replaced(text, "nr", "u1"), "nc", "zz"), "dc", "qq");
  };
  std::vector<std::string> texts = texts_of("search.py", kSearch);
  std::ranges::transform(texts, texts.begin(), renamed);
  std::vector<std::string> others = texts_of("renamed.py", renamed(kSearch));
  std::ranges::sort(texts);
  std::ranges::sort(others);
  EXPECT_TRUE(texts == others) << texts.size() << " and " << others.size() << " edits";
}

TEST_F(EditsTest, MendsWhatTakesSeveralLines) {
  const std::vector<std::string> texts = texts_of("lines.c", R"(int sea[4][4], row[17], col[17];
void trade(int n, int r, int c, int nr, int nc) {
  int other = sea[nr][nc];
  row[other] = r;
  col[other] = c;
  sea[nr][nc] = sea[r][c];
  sea[r][c] = sea[nr][nc];
}
void go(int r, int c) {
  while (r < 4 && sea[r][c] != 0) {
    go(r, c);
    r++;
  }
}
int main() { return 0; }
)");
  for (const char* cure :
       {"if (other != 0) {\n      row[other] = r;\n      col[other] = c;\n  }",
        "held = sea[nr][nc]; sea[nr][nc] = sea[r][c]; sea[r][c] = held;",
        "while (r < 4) {\n    if (sea[r][c] != 0) {\n        go(r, c);\n    }\n    r++;",
        "go(r, c);\n    __builtin_memcpy(sea, sea_before, sizeof sea_before);"})
    EXPECT_THAT(texts, Contains(HasSubstr(cure)));
}

TEST_F(EditsTest, MovesACopyIntoTheLoopAndCallsWhatNothingCalls) {
  const std::vector<std::string> texts = texts_of("once.py", R"(def restore(sea):
  sea[0][0] = 1
def go(sea):
  new = [row[:] for row in sea]
  for k in range(3):
    new[k][k] = 0
    go(new)
)");
  EXPECT_THAT(texts, Contains(HasSubstr("range(3):\n    new = [row[:] for row in sea]\n")));
  EXPECT_THAT(texts, Contains(HasSubstr("go(new)\n    restore(sea)\n")));
}

TEST_F(EditsTest, EditsTheArgumentsOfAMacro) {
  EXPECT_THAT(texts_of("macro.c",
                       "#define rep(i, n) for (int i = 0; i < n; i++)\n"
                       "int main() { int sum = 0; rep(k, 3) sum += k; return sum; }\n"),
              Contains(HasSubstr("rep(k, 4)")));
}

}  // namespace
}  // namespace sharkcheck
