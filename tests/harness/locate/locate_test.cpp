#include "harness/locate/locate.h"

#include <gmock/gmock.h>

#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

fs::path programs() { return source_root() / "tests/harness/locate/programs"; }

Location located(const Source& source, const Board& board) {
  static const ScratchFolder cache;
  return locate(source, {.cache = cache.path()}, board, Deadline());
}

std::vector<std::string> right_programs() {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(programs())) {
    names.push_back(entry.path().filename());
  }
  std::sort(names.begin(), names.end());
  return names;
}

class RightProgram : public testing::TestWithParam<std::string> {};

TEST_P(RightProgram, IsFollowedToTheEnd) {
  const Location location = located(read_source(programs() / GetParam()), known_boards()[0].board);
  EXPECT_EQ(location.lapse, Lapse::kNone) << location.note << location.picture.headline;
  EXPECT_EQ(location.steps_followed, location.steps);
  EXPECT_THAT(location.suspects, testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Locate, RightProgram, testing::ValuesIn(right_programs()),
                         [](const auto& test) { return fs::path(test.param).stem().string(); });

}  // namespace
}  // namespace sharkcheck
