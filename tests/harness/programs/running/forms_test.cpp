// Programs as people really keep them, and how they are built.

#include <thread>

#include "game/writer.h"
#include "harness/programs/building/languages/toolchain.h"
#include "harness/programs/building/recipe.h"
#include "support/text.h"
#include "tests/harness/programs/running/programs.h"

namespace sharkcheck {
namespace {

using Forms = ProgramTest;

const std::string kCp949Comment = "\xbb\xf3\xbe\xee \x8c\x63\n";
const std::string kByteOrderMark = "\xef\xbb\xbf";

TEST_F(Forms, JavaWithKoreanPackageClassAndFilesInCp949) {
  const std::string shark = "\xbb\xf3\xbe\xee";
  const auto program = build(
      "내 풀이/other name.java",
      "package " + shark + ".boj;\nimport java.io.*;\n// public class Decoy {\nclass Fish {}\n" +
          "public class " + shark + R"( { public static void main(String[] a) throws Exception {
        System.setIn(new FileInputStream(new File("res", "input (1).txt")));
        System.out.println(new java.util.Scanner(System.in).nextInt()); } })");
  EXPECT_EQ(mode_of(program), "in-process");
  EXPECT_THAT(program->warnings,
              testing::ElementsAre(HasSubstr("CP949"), HasSubstr("package 상어.boj"),
                                   HasSubstr("main class is 상어"), HasSubstr("opens a file")));
}

TEST_F(Forms, JavaWithByteOrderMarkThatReadsAndWritesFiles) {
  options.warm = false;
  const std::string outside = folder.path() / "output.txt";
  const auto program = build("a.java", kByteOrderMark + R"(import java.io.*;
    class Solution { public static void main(String[] a) throws Exception {
      java.util.Scanner in = new java.util.Scanner(new File("C:\\boj\\input.txt"));
      PrintWriter out = new PrintWriter(new FileWriter(")" +
                                           outside + R"("));
      out.println(in.nextInt()); out.close(); } })");
  EXPECT_EQ(reply_of(program).answer, 7);
  EXPECT_FALSE(fs::exists(outside));
}

TEST_F(Forms, OfSeveralJavaMainsTheLikeliestIsStarted) {
  options.warm = false;
  const auto with_main = [](const std::string& head, int answer) {
    return head + " { public static void main(String[] a) { System.out.print(" +
           std::to_string(answer) + "); } }\n";
  };
  const std::string first = "class Helper { void main() {} static void main(int n) {} }\n" +
                            with_main("class Z", 1) + with_main("class A", 2);
  EXPECT_EQ(reply_of(build("a.java", first)).answer, 1);
  const std::string with_public = first + with_main("public final class P", 3);
  EXPECT_EQ(reply_of(build("a.java", with_public)).answer, 3);
  EXPECT_EQ(reply_of(build("a.java", with_public + with_main("class Main", 4))).answer, 4);
  EXPECT_THAT(build_error("a.java", "class Main {}"), HasSubstr("no class has a main"));
}

TEST_F(Forms, JavaThatOpensAStandardStreamOpensNoFile) {
  const auto program = build("a.java", "import java.io.*;" + java_program(R"(
    new FileInputStream(FileDescriptor.in); new FileReader("/dev/stdin");)"));
  EXPECT_THAT(program->warnings, IsEmpty());
}

TEST_F(Forms, JavaResourcesAreTheBoard) {
  for (const auto& [stream, mode] : std::vector<std::pair<std::string, std::string>>{
           {R"(Main.class.getResourceAsStream("/res/input.txt"))", "in-process"},
           {R"(Main.class.getClassLoader().getResource("in.txt").openStream())", "fresh"}}) {
    const auto program =
        build("a.java", "package boj.gold;\n" +
                            java_program("n = new java.util.Scanner(" + stream + ").nextInt();"));
    EXPECT_EQ(mode_of(program), mode) << stream;
    EXPECT_THAT(program->warnings, Contains(HasSubstr("opens a file")));
  }
}

TEST_F(Forms, ACacheThatJavaCannotNameIsNotBlamedOnTheProgram) {
  options.cache = folder.path() / "a:b";
  EXPECT_THAT([&] { build("a.java", java_program("")); },
              testing::ThrowsMessage<InputError>(HasSubstr("colon")));
}

TEST_F(Forms, ErrorsNameTheUsersFileAndNotItsCopy) {
  options.warm = false;
  EXPECT_THAT(reply_of(build("my.py", "\n1 / 0")).detail,
              HasSubstr((folder.path() / "my.py\", line 2").string()));
  EXPECT_THAT(reply_of(build("my.js", "\nnull.x")).detail,
              HasSubstr((folder.path() / "my.js:2").string()));
  EXPECT_THAT(reply_of(build("my.c", c_program("abort();"))).detail, HasSubstr("--sanitize"));
}

TEST_F(Forms, CxxOfAnotherStandardIsBuiltAsThatUnlessFlagsAreGiven) {
  options.warm = false;
  const std::string start = "#include <iostream>\nusing namespace std;\n";
  const std::string newer = start + "int main() { cout << 5 + string().starts_with('a'); }";
  const std::string older = start + "int size = 5;\nint main() { cout << size; }";
  for (const auto& [text, standard] : {std::pair{newer, "C++20"}, {older, "C++14"}}) {
    const auto program = build("a.cpp", text);
    EXPECT_EQ(reply_of(program).answer, 5);
    EXPECT_TRUE(program->can_sanitize());
    EXPECT_THAT(program->warnings, Contains(HasSubstr(std::string("built as ") + standard)));
  }
  options.flags = "-std=c++17";
  EXPECT_THAT(build_error("a.cpp", newer), HasSubstr("starts_with"));
}

TEST_F(Forms, EncodingsAndAwkwardPaths) {
  options.warm = false;
  const std::vector<std::pair<std::string, std::string>> sources = {
      {"청소년 상어/$(x) \"a\".c", kByteOrderMark + c_program("// " + kCp949Comment)},
      {"상어 1.py", "# " + kCp949Comment + kPythonStart + "print(n)"},
      {"b.py", "# coding: cp949\n# " + kCp949Comment + kPythonStart + "print(n)"},
      {"c.py", kByteOrderMark + kPythonStart + "print(n)"},
      {"상어 2.js", "// " + kCp949Comment + kNodeStart + "console.log(n)"}};
  for (const auto& [name, text] : sources) {
    const auto program = build(name, text);
    EXPECT_EQ(reply_of(program).answer, 7) << name;
    EXPECT_THAT(program->warnings, Contains(HasSubstr("a judge may refuse"))) << name;
    EXPECT_EQ(read_file(folder.path() / name), text);
  }
}

TEST_F(Forms, CIsBuiltAsCUnlessItIsCxx) {
  options.warm = false;
  const auto real = build("a.c", c_program("n = sizeof 'x';"));
  EXPECT_EQ(reply_of(real).answer, sizeof(int));
  EXPECT_THAT(real->warnings, IsEmpty());
  const auto disguised = build("b.c", "#include <cstdio>\nint main() { std::puts(\"5\"); }");
  EXPECT_EQ(disguised->language, "C++");
  EXPECT_EQ(reply_of(disguised).answer, 5);
  EXPECT_THAT(disguised->warnings, Contains(HasSubstr("C++ in a .c file")));
}

TEST_F(Forms, HardCodedFilesGetTheBoardAndStayInTheScratchFolder) {
  const std::string stale = write("input.txt", "99 1\n");
  const std::string output = folder.path() / "output.txt";
  const auto with_paths = [&](std::string text) {
    for (const auto& [mark, path] : {std::pair{"IN", stale}, {"OUT", output}}) {
      if (const size_t at = text.find(mark); at != text.npos) {
        text.replace(at, std::string_view(mark).size(), '"' + path + '"');
      }
    }
    return text;
  };
  for (const auto& [name, text, mode] : std::vector<std::array<std::string, 3>>{
           {"a.c", R"(#include <stdio.h>
              int main() { freopen(IN, "r", stdin); freopen(OUT, "w", stdout);
                           int n; scanf("%d", &n); printf("%d", n); fclose(stdout); })",
            "in-process"},
           {"b.c", R"(#include <stdio.h>
              int main() { int n; fscanf(fopen("..\\data\\in.txt", "r"), "%d", &n); printf("%d", n); })",
            "fork-server"},
           {"c.cpp", R"(#include <fstream>
              int main() { std::ifstream in(IN); std::ofstream out(OUT); int n; in >> n; out << n; })",
            "fresh"},
           {"a.py",
            "import sys\nsys.stdin = open('../input/19236.txt')\n" + kPythonStart + "print(n)",
            "in-process"},
           {"b.py",
            "import sys\nsys.stdin = open(IN)\nsys.stdout = open(OUT, 'w')\n" + kPythonStart +
                "print(n)",
            "fresh"},
           {"a.js", "console.log(parseInt(require('fs').readFileSync(__dirname + '/in/a.txt')))",
            "in-process"},
           {"b.js",
            "const fs = require('fs'); fs.writeFileSync(OUT, `${parseInt(fs.readFileSync(IN))}`)",
            "fresh"}}) {
    SCOPED_TRACE(name);
    const auto program = build(name, with_paths(text));
    EXPECT_EQ(mode_of(program, 2), mode);
    EXPECT_THAT(program->warnings, Contains(HasSubstr("opens a file")));
    EXPECT_FALSE(fs::exists(output));
  }
  EXPECT_EQ(read_file(stale), "99 1\n");
}

TEST_F(Forms, AProgramCanReadRenameAndRemoveWhatItWrote) {
  for (const std::string path : {"scratch.txt", "/no/such/folder/scratch.txt"}) {
    for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
             {"a.c", c_program(R"(FILE* f = fopen("@", "w"); fprintf(f, "%d", n); fclose(f); n = 0;
                if (rename("@", "@2") || fscanf(fopen("@2", "r"), "%d", &n) != 1 || remove("@2"))
                  abort();)")},
             {"a.py", kPythonStart +
                          "import os\nwith open('@', 'w') as f: f.write(str(n))\n"
                          "os.rename('@', '@2')\nprint(open('@2').read())\nos.remove('@2')"},
             {"a.js", kNodeStart + R"(const fs = require('fs'); fs.writeFileSync('@', `${n}`);
                fs.renameSync('@', '@2'); console.log(`${fs.readFileSync('@2')}`); fs.unlinkSync('@2');)"},
             {"a.java", "import java.nio.file.*;" + java_program(R"(Path path = Paths.get("@");
                Files.write(path, new byte[] {(byte) n}); path = Files.move(path, Paths.get("@2"));
                n = Files.readAllBytes(path)[0]; Files.delete(path);
                if (new java.io.File("@").exists() || new java.io.File("debug.log").delete()) n = 0;)")}}) {
      SCOPED_TRACE(testing::Message() << name << " " << path);
      mode_of(build(name, replaced(text, "@", path)), 2);
    }
  }
}

TEST_F(Forms, AProgramThatClearsItsFolderLeavesTheNextRunAWholeOne) {
  options.warm = false;
  mode_of(build("a.py",
                "import os, shutil\nassert os.listdir('..') == ['here']\n"
                "print(open('input.txt').read().split()[0])\n"
                "shutil.rmtree(os.getcwd())"));
}

TEST_F(Forms, AFileThatTheJudgesMacroHidesIsNoWarning) {
  const auto program =
      build("a.c", c_program("#ifndef ONLINE_JUDGE\nfreopen(\"in\", \"r\", stdin);\n#endif"));
  EXPECT_THAT(program->warnings, IsEmpty());
}

TEST_F(Forms, PythonImportsASiblingButNotInPlaceOfTheLibrary) {
  write("helper.py", "seen = []\ndef first(n):\n  seen.append(n)\n  return seen[0]\n");
  write("heapq.py", "raise SystemExit(9)\n");
  const auto program = build("copy.py", "import copy, heapq, helper\n" + kPythonStart +
                                            "print(copy.deepcopy(helper.first(n)))");
  EXPECT_EQ(mode_of(program), "fork-server");
  EXPECT_THAT(program->warnings, Contains(HasSubstr("imports helper")));
  EXPECT_THAT(program->warnings, Contains(HasSubstr("gets the library's")));
  EXPECT_FALSE(fs::exists(folder.path() / "__pycache__"));
}

TEST_F(Forms, JavaScriptModulesAndSiblings) {
  write("helper.js", "exports.first = parseInt;");
  EXPECT_EQ(reply_of(build("a.js",
                           "import fs from 'fs';\n"
                           "console.log(parseInt(fs.readFileSync('in.txt')));"))
                .answer,
            7);
  EXPECT_EQ(
      reply_of(build("b.js", kNodeStart + "console.log(require('./helper').first(n));")).answer, 7);
  write("helper.mjs", "export { first } from './helper.js';");
  EXPECT_EQ(reply_of(build("c.mjs",
                           "import fs from 'fs'; import { first } from './helper.mjs';\n"
                           "console.log(first(fs.readFileSync(0)));"))
                .answer,
            7);
}

TEST_F(Forms, AProgramFindsModulesByItsOwnPathAndNoStaleInput) {
  write("lib/first.py", "first = lambda text: text.split()[0]");
  write("lib/first.js", "module.exports = parseInt;");
  for (const char* stale : {"src/input.txt", "src/data/1.in"}) write(stale, "99 1\n");
  const auto python = build("src/a.py", R"(import os, sys
here = os.path.dirname(__file__)
sys.path.insert(0, os.path.join(here, "..", "lib"))
from first import first
print(first(open(here + "/input.txt").read())))");
  EXPECT_EQ(mode_of(python), "fork-server");
  const auto node = build("src/a.js", R"(const path = require('path');
const first = require(path.join(__dirname, '..', 'lib', 'first.js'));
console.log(first(require('fs').readFileSync(__dirname + '/data/1.in')));)");
  EXPECT_EQ(reply_of(node).answer, 7);
}

TEST_F(Forms, ABuildCommandFailsAtAnyStep) {
  EXPECT_THROW(run_build_command("false\ntrue"), BuildError);
}

TEST_F(Forms, CommandsAreRelativeToTheCurrentFolderAndLeaveItAlone) {
  fs::permissions(write("here/first", "#!/bin/sh\nread n rest <input.txt; echo $n; touch litter\n"),
                  fs::perms::owner_all);
  write("here/input.txt", "99 1\n");
  write("above.sh", "read n rest; echo $n\n");
  const fs::path before = fs::current_path();
  fs::current_path(folder.path() / "here");
  const auto programs = {Recipe::for_command("./first"), Recipe::for_command("sh ../above.sh"),
                         Recipe::for_file("first", options)};
  fs::current_path(before);
  for (const auto& program : programs) EXPECT_EQ(mode_of(program), "fresh");
  EXPECT_FALSE(fs::exists(folder.path() / "here/litter"));
  EXPECT_THROW(reply_of(Recipe::for_command("./missing")), BuildError);
}

TEST_F(Forms, InputIsExactlyTheJudges) {
  const std::string expected = write("expected", to_text(known_boards()[0].board));
  EXPECT_EQ(reply_of(Recipe::for_command("cmp - " + shell_quote(expected) + " && echo 1")).answer,
            1);
}

TEST_F(Forms, BuildErrorsNameTheirCause) {
  EXPECT_THAT(build_error("a.c", "\nint main() { oops; }"), HasSubstr("a.c:2:"));
  EXPECT_THAT(build_error("b.c", "#include <cstdio>\nint main() { oops; }"), HasSubstr("oops"));
  EXPECT_THAT(build_error("a.py", "def f(:\n"), HasSubstr("SyntaxError"));
  EXPECT_THAT(build_error("a.js", "let = = 1"), HasSubstr("SyntaxError"));
  EXPECT_THAT(build_error("a.java", java_program("oops;")), HasSubstr("Main.java:2"));
  EXPECT_THAT(build_error("a.go", "func main() {}"), HasSubstr("--command"));
  EXPECT_THAT(build_error("script", "#!/bin/sh\n"), HasSubstr("chmod +x"));
  EXPECT_THROW(Recipe::for_file(folder.path() / "missing.cpp", options), InputError);
  options.javac = options.node = "no-such-tool";
  EXPECT_THAT(build_error("a.java", ""), HasSubstr("default-jdk-headless"));
  EXPECT_THAT(build_error("a.js", ""), HasSubstr("cannot find no-such-tool"));
}

TEST_F(Forms, TheCacheFollowsHeadersAndFlags) {
  options.warm = false;
  const std::string log = folder.path() / "log";
  options.cc = write("cc", "#!/bin/sh\necho \"$@\" >>" + shell_quote(log) + "\nexec cc \"$@\"\n");
  fs::permissions(options.cc, fs::perms::owner_all);
  const std::string text = "#include \"own.h\"\n" + c_program("n = OWN;");
  write("own.h", "#define OWN 1 + BOJ");
  EXPECT_EQ(reply_of(build("a.c", text)).answer, 2);
  fs::remove(log);
  EXPECT_EQ(reply_of(build("a.c", text)).answer, 2);
  EXPECT_THAT(read_file(log), testing::Not(HasSubstr(" -c ")));
  write("own.h", "#define OWN 2 + BOJ");
  EXPECT_EQ(reply_of(build("a.c", text)).answer, 3);
  options.flags = "'-DBOJ=(4 * 2)'";
  EXPECT_EQ(reply_of(build("a.c", text)).answer, 10);
}

TEST_F(Forms, NoBuildOutlivesAFileThatItsFlagsLink) {
  const std::string object = folder.path() / "own.o";
  options.flags = shell_quote(object);
  for (const std::string number : {"1", "2"}) {
    const std::string source = write("own.c", "int own(void) { return " + number + "; }");
    run_build_command("cc -c " + shell_quote(source) + " -o " + shell_quote(object));
    EXPECT_EQ(reply_of(build("a.c", "int own(void);\n" + c_program("n = own();"))).output, number);
  }
}

TEST_F(Forms, BuildsRaceSafelyAndNeedNoCache) {
  const fs::path path = write("a.c", c_program(""));
  options.cache = folder.path() / "new";
  std::thread other([&] { EXPECT_EQ(reply_of(Recipe::for_file(path, options)).answer, 7); });
  EXPECT_EQ(mode_of(Recipe::for_file(path, options)), "in-process");
  other.join();
  options.cache = path / "below a file";
  EXPECT_EQ(mode_of(Recipe::for_file(path, options)), "in-process");
}

TEST_F(Forms, ADamagedCacheEntryIsBuiltAgain) {
  options.warm = false;
  options.cache = folder.path() / "cache";
  ASSERT_TRUE(fs::remove(build("a.c", c_program(""))->plain[0]));
  EXPECT_EQ(reply_of(build("a.c", c_program(""))).answer, 7);
}

TEST(Flags, SplitLikeShellWords) {
  EXPECT_EQ(split_words(R"( -a  'b c'"d\"" e\ f '' $x)"), (Words{"-a", "b cd\"", "e f", "", "$x"}));
  EXPECT_THROW(split_words("-D'x"), InputError);
}

TEST(SourceFiles, AreKnownByExtension) {
  EXPECT_TRUE(is_source_file("a/Main.java"));
  EXPECT_TRUE(is_source_file("A.CPP"));
  EXPECT_FALSE(is_source_file("input.txt"));
}

}  // namespace
}  // namespace sharkcheck
