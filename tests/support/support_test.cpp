#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <atomic>

#include "support/errors.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/random.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

TEST(Text, ReplacingDoesNotLookAtWhatItPutIn) {
  EXPECT_EQ(replaced("a-a-b", "a", "aa"), "aa-aa-b");
  EXPECT_EQ(replaced("###[##[", "##[", "## ["), "### [## [");
  EXPECT_EQ(replaced("ab", "", "x"), "ab");
}

TEST(Text, PrintableKeepsLanguageAndSpellsOutTheRest) {
  EXPECT_EQ(printable("상어\n\tok"), "상어\n\tok");
  EXPECT_EQ(printable("\x1b[2J\r\xff\xc2\x9b"), "\\x1b[2J\\x0d\\xff\\xc2\\x9b");
  EXPECT_EQ(printable("\xed\xa0\x80\xc0\xaf"), "\\xed\\xa0\\x80\\xc0\\xaf");
  EXPECT_EQ(printable_line("a\nb"), "a\\nb");
}

TEST(Text, ShellQuoteLeavesNothingToExpand) {
  EXPECT_EQ(shell_quote("out/a.in"), "out/a.in");
  EXPECT_EQ(shell_quote(""), "''");
  EXPECT_EQ(shell_quote("it's $(x)"), "'it'\\''s $(x)'");
  EXPECT_EQ(shell_quote("a\n'\\"), R"x("$(printf %b 'a\n'\''\\')")x");
}

TEST(Text, ShReadsBackWhatWasQuoted) {
  const ScratchFolder scratch;
  const std::string file = scratch.path() / "word";
  for (const char* word : {"a b", "-\x1b[1%s\\c", "\3777\n'\"$(x)`y`", "end\n\n", "\n"}) {
    const std::string quoted = shell_quote(word);
    EXPECT_EQ(printable_line(quoted), quoted);
    ASSERT_EQ(std::system(("printf %s " + quoted + " >" + shell_quote(file)).c_str()), 0);
    EXPECT_EQ(read_file(file), word) << quoted;
  }
}

TEST(Text, SplitsAndTrims) {
  using Pieces = std::vector<std::string_view>;
  EXPECT_EQ(split(",a,,b,", ','), (Pieces{"", "a", "", "b"}));
  EXPECT_EQ(split("", ','), Pieces{});
  EXPECT_EQ(trim(" \t a b\r\n"), "a b");
  EXPECT_EQ(trim(" \n"), "");
}

TEST(Text, TailStartsAtACharacter) { EXPECT_EQ(tail("청소년 상어", 5), "...어"); }

TEST(Text, WrapsAndHangs) {
  EXPECT_EQ(wrap("one two three", "> ", 9), "> one two\n> three\n");
  EXPECT_EQ(hang("key", "value", 5), "key  value\n");
  EXPECT_EQ(hang("long key", "value", 5), "long key\n     value\n");
  EXPECT_EQ(counted(1234005, "board"), "1,234,005 boards");
}

TEST(Text, SuggestsOnlyWhatIsNear) {
  EXPECT_EQ(suggestion("chek", {"fuzz", "check"}), " Did you mean 'check'?");
  EXPECT_EQ(suggestion("greedy", {"simd", "mutant:greedy"}), " Did you mean 'mutant:greedy'?");
  EXPECT_EQ(suggestion("banana", {"fuzz", "check"}), "");
}

TEST(Files, WritingReplacesWholeAndLeavesNothingElse) {
  const ScratchFolder scratch;
  write_file(scratch.path() / "a/b", "first");
  write_file(scratch.path() / "a/b", "2nd");
  EXPECT_EQ(read_file(scratch.path() / "a/b"), "2nd");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path() / "a"), {}), 1);
  EXPECT_THROW(write_file(scratch.path() / "a/b/c", ""), HarnessError);
  EXPECT_THROW(write_file("/dev/full", "x"), HarnessError);
  EXPECT_THROW(read_file(scratch.path() / "a/b", 2), InputError);
}

TEST(Files, AFolderIsNotTakenForScratchByItsName) {
  std::string folder = fs::temp_directory_path() / "sharkcheck-scratch-mine-XXXXXX";
  ASSERT_NE(mkdtemp(folder.data()), nullptr);
  const fs::path notes = fs::path(folder) / "notes.txt";
  write_file(notes, "mine");
  EXPECT_THROW(write_file(notes, "other"), HarnessError);
  EXPECT_EQ(read_file(notes), "mine");
  fs::remove_all(folder);
}

TEST(Files, OnlyOldPartialFilesAreSweptAway) {
  const ScratchFolder scratch;
  const fs::path old = scratch.path() / ".sharkcheck-partial-1-1";
  const fs::path recent = scratch.path() / ".sharkcheck-partial-1-2";
  const fs::path other = scratch.path() / "notes";
  for (const fs::path& file : {old, recent, other}) write_file(file, "");
  for (const fs::path& file : {old, other}) {
    fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
  }
  remove_abandoned_writes(scratch.path());
  EXPECT_FALSE(fs::exists(old));
  EXPECT_TRUE(fs::exists(recent));
  EXPECT_TRUE(fs::exists(other));
}

TEST(Random, GivesThePublishedSplitMix64Sequence) {
  Random random(0);
  EXPECT_EQ(random.next(), 0xe220a8397b1dcdaf);
  EXPECT_EQ(random.next(), 0x6e789e6aa1b965f4);
}

TEST(Parallel, VisitsEachIndexAndPassesErrorsOn) {
  std::atomic<size_t> sum{0};
  parallel_for(100, 3, [&](size_t index) { sum += index; });
  EXPECT_EQ(sum, 4950);
  EXPECT_THROW(parallel_for(9, 3, [](size_t) { throw InputError("no"); }), InputError);
}

}  // namespace
}  // namespace sharkcheck
