#include "harness/programs/repair/patch.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "harness/programs/building/languages/toolchain.h"
#include "support/encoding.h"
#include "support/text.h"

namespace sharkcheck {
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
    return patch_between({{source}}, {{{.text = replaced(source.text, "break", "continue")}}});
  }

  /// The diff goes through JSON and `patch`, and must change nothing but the word.
  void expect_applies(const std::string& bytes) {
    const Patch patch = patch_of(bytes);
    ASSERT_TRUE(patch.diff) << printable(bytes);
    EXPECT_EQ(patched(bytes, nlohmann::json::parse(nlohmann::json(*patch.diff).dump())),
              mended(bytes));
    EXPECT_EQ(patched(bytes, patch.bytes), mended(bytes));
  }

  static std::string mended(const std::string& bytes) {
    std::string result = bytes;
    for (const char* encoding : {kUtf8, "UTF-16LE", "UTF-16BE"})
      result = replaced(result, encoded("break;", encoding), encoded("continue;", encoding));
    return result;
  }

  std::string patched(const std::string& bytes, const std::string& text) {
    const fs::path diff = folder.path() / "diff";
    write_file(file, bytes);
    write_file(diff, text);
    run_tool({find_tool("", {"patch"}, "patch"), "--fuzz=0", file, diff}, folder.path(),
             "patch failed");
    return read_file(file);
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

TEST_F(PatchTest, GitAndPatchFindTheFileByTheNameInTheDiff) {
  const fs::path before = fs::current_path();
  const fs::path real = folder.path() / "repository/my code" / (kKorean + " 1.c");
  write_file(real, "");
  fs::create_symlink(real, folder.path() / "repository/link.c");
  const std::string git = find_tool("", {"git"}, "git");
  const std::string patch = find_tool("", {"patch"}, "patch");
  const std::string diff = folder.path() / "diff";
  run_tool({git, "init", "-q", folder.path() / "repository"}, folder.path(), "git failed");
  for (const auto& [from, given] :
       std::vector<std::pair<fs::path, fs::path>>{{"repository", "my code" / real.filename()},
                                                  {"repository", "link.c"},
                                                  {"repository", real},
                                                  {"repository/my code", real.filename()}}) {
    fs::current_path(folder.path() / from);
    for (const Words& command : {Words{git, "apply", diff}, Words{patch, "-t", "-p0", "-i", diff},
                                 Words{patch, "-t", "-p1", "-i", diff}}) {
      write_file(real, "a;\nbreak;\nb;\n");
      write_file(diff,
                 patch_between({{read_source(given)}}, {{{.text = "a;\ncontinue;\nb;\n"}}}).bytes);
      EXPECT_NO_THROW(run_tool(command, folder.path(), "it failed"));
      EXPECT_EQ(read_file(real), "a;\ncontinue;\nb;\n") << given << " " << command[1];
    }
  }
  fs::current_path(before);
}

TEST_F(PatchTest, NamesSeveralFilesFromTheFolderThatHoldsThem) {
  std::vector<Source> sources;
  for (const char* name : {"src/main.c", "src/same.h", "lib/sea.h"}) {
    write_file(folder.path() / name, "break;\n");
    sources.push_back(read_source(folder.path() / name));
  }
  std::vector<Source> edited = sources;
  edited[0].text = edited[2].text = "continue;\n";
  const Patch patch = patch_between(sources, edited);
  EXPECT_THAT(patch.files, testing::ElementsAre(sources[0].path, sources[2].path));
  write_file(folder.path() / "diff", patch.bytes);
  run_tool(
      {find_tool("", {"patch"}, "patch"), "-p0", "-d", patch.folder, "-i", folder.path() / "diff"},
      folder.path(), "patch failed");
  for (const Source& each : edited) EXPECT_EQ(read_file(each.path), each.text);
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

TEST_F(PatchTest, AppliesToUtf16) {
  for (const char* encoding : {"UTF-16LE", "UTF-16BE"}) {
    expect_applies(encoded("\xef\xbb\xbf// " + kKorean + "\r\na;\r\nbreak;\r\nb;\r\n", encoding));
    expect_applies(encoded("\xef\xbb\xbf// " + kKorean + "\nbreak;", encoding));
  }
}

TEST_F(PatchTest, AChangedLineThatIsNotUtf8IsPatchedOnlyFromAFile) {
  const std::string bytes = "a;\nbreak; // " + kOldKorean + "\n";
  const Patch commented = patch_of(bytes);
  EXPECT_FALSE(commented.diff);
  EXPECT_EQ(patched(bytes, commented.bytes), mended(bytes));
  EXPECT_THAT(commented.shown, testing::HasSubstr("+continue; // " + kKorean + "\n"));
}

TEST_F(PatchTest, NeverRespellsBytesOfAnUnknownEncoding) {
  expect_applies("// caf\xe9\nbreak;\n");
  const Patch patch = patch_of("break; // caf\xe9\n");
  EXPECT_FALSE(patch.diff);
  EXPECT_EQ(patch.bytes, "");
}

}  // namespace
}  // namespace sharkcheck
