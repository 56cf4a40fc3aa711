#include "harness/mend/patch.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "harness/programs/languages/toolchain.h"
#include "support/text.h"

namespace sharkcheck::mending {
namespace {

/// "Shark" in Korean, in CP949 and in UTF-8.
const std::string kOldKorean = "\xbb\xf3\xbe\xee";
const std::string kKorean = "\xec\x83\x81\xec\x96\xb4";

class PatchTest : public testing::Test {
 protected:
  /// Of a file with these bytes, in which `break` is to become `continue`.
  Patch patch_of(const std::string& bytes) {
    write_file(file, bytes);
    const Source source = read_source(file);
    return patch_between(source, replaced(source.text, "break", "continue"));
  }

  /// The diff goes through JSON and `patch`, and must change nothing but the word.
  void expect_applies(const std::string& bytes) {
    const Patch patch = patch_of(bytes);
    ASSERT_TRUE(patch.diff) << printable(bytes);
    const fs::path diff = folder.path() / "diff";
    write_file(diff, nlohmann::json::parse(nlohmann::json(*patch.diff).dump()).get<std::string>());
    run_tool({find_tool("", {"patch"}, "patch"), "--fuzz=0", file, diff}, folder.path(),
             "patch failed");
    EXPECT_EQ(read_file(file), replaced(bytes, "break", "continue"));
  }

  ScratchFolder folder;
  fs::path file = folder.path() / "my shark.c";
};

TEST_F(PatchTest, AppliesWhateverTheLineEndings) {
  expect_applies("a;\nb;\nbreak;\nc;\n");
  expect_applies("a;\r\nb;\r\nbreak;\r\nc;\r\n");
  expect_applies("a;\r\nb;\nbreak;\r\nc;\n");
  expect_applies("a;\rb;\rbreak;\rc;\r");
  expect_applies("a;\r\nbreak;");
}

TEST_F(PatchTest, AppliesToUtf8WithOrWithoutAByteOrderMark) {
  expect_applies("a;\nbreak; // " + kKorean + "\n");
  expect_applies(
      "\xef\xbb\xbf"
      "break; // " +
      kKorean + "\r\nb;\r\n");
}

TEST_F(PatchTest, KeepsClearOfLinesThatAreNotUtf8) {
  expect_applies("// " + kOldKorean + "\r\na;\r\nbreak;\r\nb;\r\nc;\r\n");
  expect_applies("a;\n// " + kOldKorean + "\nbreak;\n// " + kOldKorean + "\n");
}

TEST_F(PatchTest, GivesNoDiffThatWouldNotApply) {
  const Patch commented = patch_of("a;\nbreak; // " + kOldKorean + "\n");
  EXPECT_FALSE(commented.diff);
  EXPECT_THAT(commented.shown, testing::HasSubstr("+continue; // " + kKorean + "\n"));

  std::string wide = "\xff\xfe";
  for (const char letter : std::string("a;\nbreak;\n")) wide += {letter, '\0'};
  EXPECT_FALSE(patch_of(wide).diff);
}

}  // namespace
}  // namespace sharkcheck::mending
