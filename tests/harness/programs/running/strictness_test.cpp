// A warm mode is never laxer than a fresh process.

#include <fmt/format.h>

#include "harness/programs/building/recipe.h"
#include "tests/harness/programs/running/programs.h"

namespace sharkcheck {
namespace {

class Strictness : public ProgramTest {
 protected:
  /// The program prints 12, but for a slip on each first fish from 8 on. Spot checks favour unusual
  /// answers, so a host that forgave a slip would hide it among the usual ones.
  void expect_no_slip_forgiven(const std::string& name, const std::string& start,
                               const std::string& branch, const std::vector<std::string>& slips,
                               const std::string& end, const std::string& mode = "in-process") {
    std::string text = start;
    for (size_t at = 0; at < slips.size(); ++at) {
      text += fmt::format(fmt::runtime(branch), 8 + at, slips[at]) + "\n";
    }
    const auto program = build(name, text + end);
    std::optional<Runner> runner;
    for (size_t at = 0; at < slips.size(); ++at) {
      SCOPED_TRACE(slips[at]);
      std::vector<Board> boards(mode == "fresh" ? 2 : 30, known_boards()[0].board);
      if (!runner || runner->mode() != mode) {
        runner.emplace(program, limits);
        ASSERT_EQ(runner->run(boards, Deadline()).back().answer, 12);
        ASSERT_EQ(runner->mode(), mode) << testing::PrintToString(runner->notes());
      }
      auto& squares = boards[0].grid.squares;
      std::swap(squares[0], *std::find_if(squares.begin(), squares.end(),
                                          [&](Square square) { return square.fish == 8 + at; }));
      const Reply reply = runner->run(boards, Deadline()).at(0);
      EXPECT_FALSE(!reply.fault && reply.answer == 12);
    }
  }
};

const std::string kBraces = "if (n == {}) {{ {} }}";

TEST_F(Strictness, C) {
  expect_no_slip_forgiven(
      "a.c", "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); FILE* volatile none = 0;",
      kBraces,
      {"fclose(stdout);", "fclose(none);", "setvbuf(none, 0, _IONBF, 0);",
       "static char b[999]; setvbuf(stdout, b, _IOFBF, 999); puts(\"12\"); *b = '2'; return 0;"},
      "puts(\"12\"); }");
}

TEST_F(Strictness, CWithDescriptorsAndStdio) {
  expect_no_slip_forgiven(
      "a.c", "#include <stdio.h>\n#include <unistd.h>\nint main() { int n; scanf(\"%d\", &n);",
      kBraces,
      {R"(setbuf(stdout, 0); printf("2"); write(1, "1", 1); return 0;)",
       R"(fclose(stdout); write(1, "12", 2); return 0;)", R"(if (write(3, "", 0) < 0) return 1;)"},
      R"(puts("12"); })", "fork-server");
}

TEST_F(Strictness, CxxWithUnsyncedStreams) {
  expect_no_slip_forgiven(
      "a.cpp",
      "#include <cstdio>\n#include <iostream>\nusing namespace std;\n"
      "int main() { ios::sync_with_stdio(false); int n; cin >> n;",
      kBraces,
      {R"(printf("1"); cout << 2; return 0;)", "cout << 12; fclose(stdout); return 0;",
       R"(if (scanf("%d", &n) != 1) return 1;)"},
      "cout << 12; }", "fork-server");
}

TEST_F(Strictness, Python) {
  expect_no_slip_forgiven("a.py", "import sys\n" + kPythonStart, "if n == {}: {}",
                          {"sys.stdout.write('12'); sys.stdout.detach(); exit()",
                           "open(1, 'w').close()", "open(0).read(); open(0).read()",
                           "sys.stdout.close(); print(12, file=getattr(sys, '__stdout__')); exit()",
                           "late = open(1, 'w'); late.write('0')"},
                          "print(12)");
}

TEST_F(Strictness, PythonWithAFinalizer) {
  expect_no_slip_forgiven("a.py", kPythonStart + "class Last:\n  def __del__(self): print(0)\n",
                          "if n == {}: {}", {"last = Last(); last.me = last"}, "print(12)",
                          "fresh");
}

TEST_F(Strictness, JavaScript) {
  expect_no_slip_forgiven(
      "a.js", kNodeStart + "const fs = require('fs');\n", kBraces,
      {"process.stderr.write(5);", "fs.writeSync(1, 12); return;", "fs.writeSync(2, 5);",
       "fs.writeSync(99, 'x');", "fs.readFileSync(99);", "fs.readFileSync('./none.js');",
       "console.error('%s', { toString() { throw 1; } });", "process.stdout.write = () => {};",
       R"(let left = 6; const again = () =>
          left-- ? fs.createReadStream('/dev/stdin').on('data', again) : console.log(0); again();)"},
      "console.log(12);");
}

TEST_F(Strictness, Java) {
  limits.memory_limit = 256 * kMegabyte;
  expect_no_slip_forgiven(
      "a.java",
      "public class Main { public static void main(String[] a) throws Exception {"
      "int n = new java.util.Scanner(System.in).nextInt();",
      kBraces,
      {"System.out.flush(); new java.io.PrintStream(\"/dev/stdout\").println(0);",
       "n = new byte[200 << 20].length;"},
      "System.out.println(12); } }");
}

}  // namespace
}  // namespace sharkcheck
