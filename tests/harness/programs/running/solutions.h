#pragma once

#include "support/text.h"
#include "tests/harness/programs/running/programs.h"

namespace sharkcheck {

using Edits = std::vector<std::pair<std::string, std::string>>;

/// A right solution, from the examples or from solutions/, with each edit made in it.
inline std::string solution(const std::string& name, const Edits& edits = {}) {
  const fs::path example = source_root() / "examples/programs" / name;
  std::string text = read_file(
      fs::exists(example) ? example
                          : source_root() / "tests/harness/programs/running/solutions" / name);
  for (const auto& [from, to] : edits) {
    EXPECT_THAT(text, HasSubstr(from));
    text = replaced(text, from, to);
  }
  return text;
}

class SolutionTest : public ProgramTest {
 protected:
  SolutionTest() { options.warm = false; }

  /// Expects `text` to answer the samples, and its twin whose fish turn clockwise to miss one.
  /// Returns the warnings.
  Messages expect_right_and_wrong(const std::string& name, const std::string& text,
                                  const std::string& mode = "fresh") {
    const auto right = build(name, text);
    EXPECT_EQ(mistakes_of(right, mode), 0);
    EXPECT_GT(mistakes_of(build(name, replaced(text, "+ 1) % 8", "+ 7) % 8")), mode), 0);
    return right->warnings;
  }

 private:
  int mistakes_of(const std::shared_ptr<const Recipe>& program, const std::string& mode) {
    const size_t count = mode == "fresh" ? 2 : 20;
    Runner runner(program, limits);
    const std::vector<Reply> replies = runner.run(some_boards(count), Deadline());
    EXPECT_EQ(replies.size(), count);
    EXPECT_EQ(runner.mode(), mode) << testing::PrintToString(runner.notes());
    int mistakes = 0;
    for (size_t at = 0; at < replies.size(); ++at) {
      EXPECT_EQ(replies[at].fault, std::nullopt) << replies[at].detail;
      mistakes += replies[at].answer != known_boards()[at].answer ? 1 : 0;
    }
    return mistakes;
  }
};

}  // namespace sharkcheck
