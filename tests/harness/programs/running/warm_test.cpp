// Warm modes must be fast where they can, and never say what a fresh process would not.

#include "harness/programs/building/recipe.h"
#include "tests/harness/programs/running/programs.h"

namespace sharkcheck {
namespace {

using Warm = ProgramTest;

struct Example {
  const char* right;
  const char* wrong;
};

void PrintTo(const Example& example, std::ostream* out) { *out << example.right; }

class Examples : public ProgramTest, public testing::WithParamInterface<Example> {
 protected:
  /// The known boards that the example gets wrong.
  std::vector<size_t> mistakes_of(const char* name) {
    const auto program = Recipe::for_file(source_root() / "examples/programs" / name, options);
    EXPECT_THAT(program->warnings, IsEmpty());
    Runner runner(program, limits);
    const std::vector<Reply> replies = runner.run(some_boards(), Deadline());
    EXPECT_EQ(runner.mode(), "in-process") << testing::PrintToString(runner.notes());
    EXPECT_EQ(replies.size(), known_boards().size());
    std::vector<size_t> mistakes;
    for (size_t at = 0; at < replies.size(); ++at) {
      EXPECT_EQ(replies[at].fault, std::nullopt);
      if (replies[at].answer != known_boards()[at].answer) mistakes.push_back(at);
    }
    return mistakes;
  }
};

TEST_P(Examples, AreRightAndWrongAsTheySay) {
  EXPECT_THAT(mistakes_of(GetParam().right), IsEmpty());
  const std::vector<size_t> mistakes = mistakes_of(GetParam().wrong);
  ASSERT_FALSE(mistakes.empty());
  if (std::string_view(GetParam().wrong) == "shark.cpp") {
    EXPECT_EQ(mistakes[0], kFullClearBoard) << "it must pass the samples";
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Examples,
                         testing::Values(Example{"right.c", "shark.c"},
                                         Example{"right.cpp", "shark.cpp"},
                                         Example{"right.py", "shark.py"},
                                         Example{"Right.java", "Shark.java"},
                                         Example{"right.js", "shark.js"}));

TEST_F(Warm, CxxStateIsRenewedInBothModes) {
  const auto program = build("a.cpp", R"(#include <iostream>
    #include <vector>
    std::vector<int> seen(1, 5);
    int runs = 1, n;
    struct Printer { ~Printer() { std::cout << n << std::hex; } } printer;
    int main() {
      static std::vector<int> more;
      std::ios::sync_with_stdio(false);
      for (int each; std::cin >> each;) more.push_back(each);
      try { throw more[0]; } catch (int first) { n = first * runs++ + seen.back() - 5; }
      seen.push_back(0);
      exit(0);
    })");
  EXPECT_EQ(mode_of(program, 5000), "in-process");
  Runner runner(program, limits);
  runner.step_down("a test says so");
  EXPECT_EQ(runner.run(some_boards(), Deadline()).at(1).answer, first_fish(some_boards()[1]));
  EXPECT_EQ(runner.mode(), "fork-server");
  EXPECT_THAT(runner.notes(), Contains(HasSubstr("a test says so")));
  runner.step_down("again");
  runner.step_down("and again");
  EXPECT_EQ(runner.mode(), "fresh");
}

TEST_F(Warm, UsualWaysToReadAndEndStayInProcess) {
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
           {"a.c",
            "int read(), write(), time; char b[99];\n"
            "int main() { read(0, b, 99); write(1, b, 2 + time++); }"},
           {"a.py", "print(open(0).read().split()[0])\nexit()"},
           {"b.py",
            "import sys\nfrom collections import deque\nsys.setrecursionlimit(10**6)\n"
            "sys.stdout.write(sys.stdin.buffer.read().split()[0].decode())\nsys.exit(0)"},
           {"c.py", kPythonStart + "import sys\nsys.stdout = sys.stderr\n"
                                   "print(n, file=getattr(sys, '__stdout__'))"},
           {"a.js", R"(const lines = []; runs = (globalThis.runs ?? 0) + 1;
              require('readline').createInterface({input: process.stdin, output: process.stdout})
                .on('line', (line) => lines.push(line))
                .on('close', () => { console.log(parseInt(lines[0]) * runs); process.exit(); });)"},
           {"b.js", R"((async () => {
              for await (const line of require('readline').createInterface({input: process.stdin})) {
                process.stdout.write(line.split(' ')[0]); break; } })();)"},
           {"a.java", java_program("try { System.out.print(n + runs++); System.exit(0); }"
                                   "finally { System.out.print(0); }")},
           {"b.java", java_program("System.out.print(n); java.util.function.IntConsumer end = "
                                   "System::exit; end.accept(0);")}}) {
    SCOPED_TRACE(name);
    EXPECT_EQ(mode_of(build(name, text), 20), "in-process") << testing::PrintToString(notes);
  }
}

TEST_F(Warm, PyPyOnRequest) {
  options.pypy = true;
  const auto program = build("a.py", kPythonStart + "print(n if 'PyPy' in str(credits) else 0)");
  EXPECT_EQ(program->language, "PyPy");
  EXPECT_EQ(mode_of(program, 20), "in-process") << testing::PrintToString(notes);
}

TEST_F(Warm, StateOutsideTheProgramMeansASaferMode) {
  for (const auto& [name, text, mode] : std::vector<std::array<std::string, 3>>{
           {"a.c", c_program("static _Thread_local int runs; n += runs++;"), "fork-server"},
           {"b.c", c_program("if (getenv(\"SEEN\")) n = 0; setenv(\"SEEN\", \"1\", 1);"),
            "fork-server"},
           {"c.c", c_program("static volatile char big[1 << 26]; n += big[n]++;"), "fork-server"},
           {"d.c", c_program("if (fork() == 0) pause();"), "fresh"},
           {"a.py", "import math\n" + kPythonStart + "print(vars(math).setdefault('n', n))",
            "fork-server"},
           {"b.py",
            "import threading\n" + kPythonStart + "threading.Timer(0.01, print, [n]).start()",
            "fork-server"},
           {"a.js", kNodeStart + "setTimeout(() => console.log(n), 1);", "fresh"},
           {"a.java",
            java_program("n += Integer.getInteger(\"n\", 0); System.setProperty(\"n\", \"1\");"),
            "fresh"}}) {
    SCOPED_TRACE(name);
    EXPECT_EQ(mode_of(build(name, text), 3), mode);
    EXPECT_FALSE(notes.empty());
  }
}

TEST_F(Warm, NotesNameCxxSymbolsAsWritten) {
  const auto program =
      build("a.cpp", "#include <iostream>\nint main() { int n; std::wcin >> n; std::cout << n; }");
  EXPECT_EQ(mode_of(program), "fork-server");
  EXPECT_THAT(notes, Contains(HasSubstr("uses std::")));
}

TEST_F(Warm, RareFailuresAreNotLost) {
  limits.memory_limit = 32 * kMegabyte;
  std::vector<Board> boards(52, known_boards()[0].board);
  std::swap(boards[50].grid.squares[0], boards[50].grid.squares[1]);
  for (const auto& [name, text, fault] : std::vector<std::tuple<std::string, std::string, Kind>>{
           {"a.c", c_program("if (n != 7) { puts(\"1\"); return 1; }"), Kind::kCrash},
           {"b.c", c_program("if (n != 7) for (;;);"), Kind::kTimeout},
           {"c.c", c_program("if (n != 7) { puts(\"1\"); _exit(0); }"), Kind::kNoAnswer},
           {"d.c", c_program("if (n != 7) puts(\"here\");"), Kind::kExtraOutput},
           {"e.c",
            c_program("if (n != 7) { volatile char* p = malloc(48 << 20);"
                      "for (int i = 0; i < 48 << 20; i += 4096) p[i] = 1; free((char*)p); }"),
            Kind::kMemory},
           {"a.py", kPythonStart + "print(n)\nexit(n != 7)", Kind::kCrash},
           {"b.py", "import os\n" + kPythonStart + "print(n)\nif n != 7: os.abort()", Kind::kCrash},
           {"a.js", kNodeStart + "console.log(n); if (n != 7) process.exitCode = 1;", Kind::kCrash},
           {"b.js", kNodeStart + "console.log(n); if (n != 7) Promise.reject(n);", Kind::kCrash},
           {"a.java",
            java_program("if (n != 7) { new java.io.PrintWriter(System.out).print(n); return; }"),
            Kind::kNoAnswer}}) {
    SCOPED_TRACE(name);
    limits.time_limit = fault == Kind::kTimeout ? 0.2 : 10;
    Runner runner(build(name, text), limits);
    const std::vector<Reply> replies = runner.run(boards, Deadline());
    const bool carries_on = fault == Kind::kNoAnswer || fault == Kind::kExtraOutput;
    ASSERT_EQ(replies.size(), carries_on ? 52 : 51);
    EXPECT_EQ(replies[49].answer, 7);
    EXPECT_EQ(replies[50].fault, fault);
    EXPECT_FALSE(replies[50].detail.empty());
    EXPECT_EQ(runner.run(std::span(boards).first(2), Deadline()).at(1).answer, 7);
  }
}

TEST_F(Warm, ConfirmingATimeoutDoesNotWaitForItAgain) {
  limits.time_limit = 0.1;
  Runner runner(build("a.c", c_program("for (;;);")), limits);
  ASSERT_EQ(runner.run(some_boards(), Deadline()).size(), 1);
  EXPECT_EQ(runner.run_fresh(some_boards()[0], Deadline::in(0)).value().fault, Kind::kTimeout);
  EXPECT_FALSE(runner.run_fresh(some_boards()[0], Deadline::in(0)));
}

TEST_F(Warm, AnUninitialisedLocalIsLeftToFreshProcesses) {
  Runner runner(
      build("a.c",
            c_program("volatile int junk[64]; for (int i = 0; i < 64; i++) n ^= junk[i] * i;")),
      limits);
  runner.run(some_boards(), Deadline());
  EXPECT_EQ(runner.mode(), "fresh");
}

TEST_F(Warm, ARandomProgramIsLeftToFreshProcesses) {
  Runner runner(build("a.py", "import random\nprint(random.getrandbits(60))"), limits);
  EXPECT_EQ(runner.run(some_boards(2), Deadline()).size(), 2);
  EXPECT_EQ(runner.mode(), "fresh");
  EXPECT_THAT(runner.notes(), Contains(HasSubstr("in a fresh process")));
}

TEST_F(Warm, SpotChecksGoOnAfterCalibration) {
  // Once the flag exists, a fresh process answers 0, while the host, known by its name, does not.
  const std::string flag = folder.path() / "flag";
  Runner runner(build("a.c", c_program("extern char* program_invocation_short_name;"
                                       "if (*program_invocation_short_name != 'h' && access(\"" +
                                       flag + "\", F_OK) == 0) n = 0;")),
                limits);
  runner.run(some_boards(), Deadline());
  ASSERT_EQ(runner.mode(), "fork-server");
  write("flag", "");
  std::vector<Reply> replies;
  for (int round = 0; round < 1000 && runner.mode() != "fresh"; ++round) {
    replies = runner.run(some_boards(), Deadline());
  }
  ASSERT_EQ(replies.size(), 100);
  for (const Reply& reply : replies) EXPECT_EQ(reply.answer, 0);
}

TEST_F(Warm, ALeakingProgramIsRecycled) {
  limits.memory_limit = 256 * kMegabyte;
  const auto program = build("a.c", c_program("volatile char* p = malloc(4000); *p = 1;"));
  EXPECT_EQ(mode_of(program, 80000), "in-process") << testing::PrintToString(notes);
}

TEST_F(Warm, LongDebugPrintsCanBeIgnored) {
  limits.ignore_debug = true;
  EXPECT_EQ(mode_of(build("a.c", c_program("for (int i = 0; i < 3000; i++) printf(\"%d \", i);"))),
            "in-process");
}

TEST_F(Warm, TheProgramsOwnTimeIsCountedAndFreshCanBeForced) {
  const auto program = build("a.c", c_program(""));
  Runner warm(program, limits);
  warm.run(some_boards(), Deadline());
  EXPECT_GT(warm.program_seconds(), 0);
  limits.fresh = true;
  EXPECT_EQ(mode_of(program), "fresh");
}

}  // namespace
}  // namespace sharkcheck
