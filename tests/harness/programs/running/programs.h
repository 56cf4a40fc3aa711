#pragma once

#include <gmock/gmock.h>

#include "harness/programs/running/runner.h"
#include "support/message.h"
#include "tests/helpers/cache.h"
#include "tests/helpers/known.h"

namespace sharkcheck {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

/// Most programs in these tests print the first number of their input, which this returns.
inline int first_fish(const Board& board) { return board.grid.squares[0].fish; }

inline std::vector<Board> some_boards(size_t count = 100) {
  std::vector<Board> boards;
  for (size_t at = 0; at < count; ++at) boards.push_back(known_boards()[at % 100].board);
  return boards;
}

/// A C program that reads the first fish into `n`, runs `body`, and prints `n`.
inline std::string c_program(const std::string& body) {
  return "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n"
         "int main(void) { int n; scanf(\"%d\", &n);\n" +
         body + "\nprintf(\"%d\\n\", n); }\n";
}

/// The same in Java.
inline std::string java_program(const std::string& body) {
  return "public class Main { static int runs; public static void main(String[] a) throws "
         "Exception { int n = new java.util.Scanner(System.in).nextInt();\n" +
         body + "\nSystem.out.println(n); } }\n";
}

inline const std::string kPythonStart = "n = int(input().split()[0])\n";
inline const std::string kNodeStart = "const n = parseInt(require('fs').readFileSync(0));\n";

class ProgramTest : public testing::Test {
 protected:
  ProgramTest() { options.cache = test_cache(); }

  fs::path write(const std::string& name, const std::string& text) {
    write_file(folder.path() / name, text);
    return folder.path() / name;
  }

  std::shared_ptr<const Recipe> build(const std::string& name, const std::string& text) {
    return Recipe::for_file(write(name, text), options);
  }

  std::string build_error(const std::string& name, const std::string& text) {
    try {
      build(name, text);
    } catch (const BuildError& error) {
      return error.what();
    }
    return "it was built";
  }

  /// From a fresh process, on the first sample, whose first fish is 7.
  Reply reply_of(const std::shared_ptr<const Recipe>& program) {
    return Runner(program, limits).run_fresh(known_boards()[0].board, Deadline()).value();
  }

  /// Expects the first fish of each board, and returns the mode that the runner ended in.
  std::string mode_of(const std::shared_ptr<const Recipe>& program, size_t count = 4) {
    Runner runner(program, limits);
    const std::vector<Board> boards = some_boards(count);
    const std::vector<Reply> replies = runner.run(boards, Deadline());
    EXPECT_EQ(replies.size(), count);
    for (size_t at = 0; at < replies.size(); ++at) {
      EXPECT_EQ(replies[at].fault, std::nullopt) << replies[at].detail;
      EXPECT_EQ(replies[at].answer, first_fish(boards[at])) << "board " << at;
    }
    notes = runner.notes();
    return runner.mode();
  }

  ScratchFolder folder;
  BuildOptions options;
  RunOptions limits;
  Messages notes;
};

}  // namespace sharkcheck
