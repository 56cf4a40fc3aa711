// Whole solutions, right and wrong, in forms that only some compiler or runtime takes.

#include "harness/programs/building/recipe.h"
#include "tests/game/text_forms.h"
#include "tests/harness/programs/running/solutions.h"

namespace sharkcheck {
namespace {

using Languages = SolutionTest;
using testing::AllOf;
using testing::ElementsAre;
using testing::Not;

TEST_F(Languages, Rust) {
  EXPECT_THAT(expect_right_and_wrong("a.rs", solution("right.rs")), IsEmpty());
  const auto older = build("b.rs", R"(fn main() {
    let async = std::fs::read_to_string("C:/boj/in.txt").unwrap();
    println!("{}", async.split(' ').next().unwrap()); })");
  EXPECT_EQ(reply_of(older).answer, 7);
  EXPECT_THAT(older->warnings, ElementsAre(HasSubstr("opens a file"), HasSubstr("Rust 2015")));
  EXPECT_THAT(reply_of(build("my.rs", "\nfn main() { panic!() }")).detail, HasSubstr("my.rs:2"));
  write("util.rs", "pub const N: i32 = 5;");
  EXPECT_EQ(reply_of(build("c.rs", R"(mod util; fn main() { print!("{}", util::N) })")).answer, 5);
}

TEST_F(Languages, AMissingToolchainSaysHowToGetIt) {
  options.kotlinc = options.rustc = "no-such-tool";
  EXPECT_THAT(build_error("a.kt", ""), HasSubstr("conda install -c conda-forge kotlin"));
  EXPECT_THAT(build_error("a.rs", ""), HasSubstr("package rustc"));
}

TEST_F(Languages, CxxThatLacksAnInclude) {
  const std::string text =
      solution("right.c", {{"#include <string.h>", "using namespace std;"},
                           {"int main(void) {", "int main() { vector<int>();"}});
  EXPECT_THAT(expect_right_and_wrong("a.cpp", text), ElementsAre(HasSubstr("<cstring>, <vector>")));
}

TEST_F(Languages, VisualCxx) {
  const std::string text = solution("right.c", {{"#include <stdio.h>", "#include \"stdafx.h\""},
                                                {"scanf(", "scanf_s("},
                                                {"int main(void)", "void main()"},
                                                {"  return 0;\n}", "  return;\n}"}});
  EXPECT_THAT(expect_right_and_wrong("a.cpp", text),
              ElementsAre(HasSubstr("stdafx.h"), HasSubstr("<cstdio>"), HasSubstr("scanf_s"),
                          HasSubstr("returns void")));
  EXPECT_THAT(expect_right_and_wrong("a.c", solution("right.c", {{"scanf(", "scanf_s("}})),
              ElementsAre(HasSubstr("scanf_s")));
}

TEST_F(Languages, AHeaderInUtf16) {
  write("pch.h",
        "\xff\xfe" + widen("#pragma once\r\n#include <stdio.h>\r\n#include \"n.h\"\r\n", 2));
  write("n.h", "#include \"pch.h\"\n#define LAST 16\n");
  const std::string text =
      solution("right.c", {{"#include <stdio.h>", "#include \"pch.h\""}, {"<= 16", "<= LAST"}});
  EXPECT_THAT(expect_right_and_wrong("a.cpp", text), Contains(HasSubstr("pch.h is not plain")));
  EXPECT_THAT(build_error("b.cpp", "#include \"pch.h\"\n\nint main() { oops; }"),
              AllOf(HasSubstr("b.cpp:3:"), Not(HasSubstr("U+0000"))));
}

TEST_F(Languages, OldC) {
  const std::string text =
      solution("right.c", {{"#include <stdio.h>", ""}, {"int main(void)", "main()"}});
  EXPECT_THAT(expect_right_and_wrong("a.c", text), IsEmpty());
}

TEST_F(Languages, TheFirstErrorIsShown) {
  options.cc = write("cc", R"(#!/bin/sh
    { yes 'a.c:1: warning: hm' | head -n 500; echo 'a.c:2: error: first'
      yes 'a.c:3: error: later' | head -n 20000; } >&2; exit 1)");
  fs::permissions(options.cc, fs::perms::owner_all);
  const std::string message = build_error("a.c", "");
  EXPECT_LT(message.find("error: first"), 400) << message;
  EXPECT_LT(message.size(), 4000);
}

TEST_F(Languages, PythonThatOpensFilesInOtherWays) {
  for (const bool pypy : {false, true}) {
    options.pypy = pypy;
    for (const char* file :
         {"pathlib.Path('in', 'a.txt').open()", "io.StringIO(pathlib.Path('../a.txt').read_text())",
          "os.fdopen(os.open('/boj/a.txt', os.O_RDONLY))"}) {
      SCOPED_TRACE(file);
      const std::string start = "import io, os, pathlib, sys\nsys.stdin = " + std::string(file);
      EXPECT_THAT(expect_right_and_wrong("a.py", solution("right.py", {{"import sys", start}})),
                  ElementsAre(HasSubstr("opens a file")));
      if (pypy) break;
    }
  }
}

TEST_F(Languages, TopLevelAwait) {
  const std::string text = solution("right.js", {{"require('fs')", "(await import('fs'))"}});
  EXPECT_THAT(expect_right_and_wrong("a.js", text), ElementsAre(HasSubstr("ES module")));
}

TEST_F(Languages, TheJudgesLimitsAndProperties) {
  const auto java =
      build("a.java", java_program("n = Integer.getInteger(\"BOJ\") + "
                                   "(Runtime.getRuntime().maxMemory() > 9e8 ? 1 : 0);"));
  EXPECT_EQ(reply_of(java).answer, 2);
  EXPECT_THAT(java->warnings, IsEmpty());
  EXPECT_EQ(java->memory_limit, 1040 * kMegabyte);
  EXPECT_EQ(build("a.py", "")->memory_limit, 1056 * kMegabyte);
}

TEST_F(Languages, AnAnswerThroughAnUnsyncedStreamIsTakenInItsTurn) {
  limits.ignore_debug = true;
  const std::string text =
      solution("right.cpp", {{"int main() {", "int main() { ios::sync_with_stdio(false);"},
                             {"#include <algorithm>", "#include <cstdio>"},
                             {"cout << best", "printf(\"trace\\n1\\n\"); cout << best"}});
  expect_right_and_wrong("a.cpp", text);
}

TEST_F(Languages, AnAnswerAmongDebugPrintsIsInDoubtUnlessItStandsAloneAtTheEnd) {
  limits.ignore_debug = true;
  for (const auto& [output, in_doubt] :
       std::vector<std::pair<std::string, bool>>{{"33\nfish 1 2", true},
                                                 {"fish 133\n 2", false},
                                                 {"fish 133\n 2 4", true},
                                                 {"33\n2", true},
                                                 {"fish 3 3\nbest=2", false},
                                                 {"2", false}}) {
    const Reply reply = reply_of(Recipe::for_command("printf " + shell_quote(output)));
    EXPECT_EQ(reply.rivals[33], in_doubt) << output;
  }
}

}  // namespace
}  // namespace sharkcheck
