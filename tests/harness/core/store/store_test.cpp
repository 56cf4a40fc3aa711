#include <gmock/gmock.h>

#include "game/bytes.h"
#include "game/writer.h"
#include "harness/core/store/corpus.h"
#include "harness/core/store/out_folder.h"
#include "support/errors.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Method = Call::Method;

Finding any_finding() {
  return {"my.cpp",
          {Kind::kScore, "31", "", known_boards()[0].board},
          Experiment::on(known_boards()[0].board)};
}

TEST(OutFolder, RecoversAFindingThatWasNeverShrunk) {
  const ScratchFolder scratch;
  const OutFolder folder(scratch.path());
  const fs::path held = folder.hold(any_finding());
  folder.recover();
  EXPECT_FALSE(fs::exists(held));
  EXPECT_EQ(load_corpus({folder.load_findings().at(0).file}).cases.at(0).answer, 33);
}

TEST(OutFolder, RecoversAFindingThatWasHalfSaved) {
  const ScratchFolder scratch;
  const OutFolder folder(scratch.path());
  Finding finding = any_finding();
  folder.save(finding);
  fs::remove(finding.file);
  folder.recover();
  EXPECT_EQ(load_corpus({finding.file}).cases.at(0).start, finding.start());
}

TEST(OutFolder, CountsARunOnceHoweverOftenItIsAdded) {
  const ScratchFolder scratch;
  const OutFolder folder(scratch.path());
  folder.add_runs({{"a", {"fuzz", 20, 2}}, {"b", {"fuzz", 1, 1}}});
  const Totals totals = folder.add_runs({{"a", {"fuzz", 10, 1}}});
  EXPECT_EQ(totals.runs, 2);
  EXPECT_EQ(totals.cases, 21);
}

TEST(OutFolder, SetsDamagedTotalsAsideAndCountsOn) {
  const ScratchFolder scratch;
  const OutFolder folder(scratch.path());
  write_file(folder.totals_file(), "{");
  EXPECT_EQ(folder.add_runs({{"a", {"fuzz", 20, 2}}}).cases, 20);
  EXPECT_EQ(read_file(scratch.path() / ".damaged/campaign.json"), "{");
}

TEST(Record, KeepsTheWholeExperimentAndIsOfFormat2OnlyIfItMust) {
  Finding finding = any_finding();
  EXPECT_THAT(to_record(finding, "a.json"), HasSubstr("\"format\": 1"));
  const Case other = known_boards()[1].board;
  finding.experiment = {
      {{Method::kScript, {other}, {0, 3}, 2}, {Method::kBatch, {other, *finding.start()}}}, true};
  finding.failure.signature = "SIGABRT";
  finding.identity = {{"--program", "my.cpp"}, {"--time-limit=2"}, "/project/my.cpp", "abc"};
  const std::string record = to_record(finding, "/project/out/a.json");
  EXPECT_THAT(record, HasSubstr("\"format\": 2"));
  const Finding moved = parse_record(record, "/elsewhere/out/a.json");
  EXPECT_EQ(moved.experiment, finding.experiment);
  EXPECT_EQ(name_of(moved), name_of(finding));
  EXPECT_EQ(moved.identity.options, finding.identity.options);
  EXPECT_EQ(moved.identity.file.lexically_normal(), "/elsewhere/my.cpp");
}

TEST(Record, OfFormat1ReadsAsItsCaseAndKeepsItsName) {
  const std::vector<Finding> findings =
      OutFolder(source_root() / "tests/commands/format-1").load_findings();
  ASSERT_EQ(findings.size(), 3);
  for (const Finding& finding : findings) {
    EXPECT_TRUE(finding.is_plain());
    EXPECT_EQ(name_of(parse_record(to_record(finding, "a.json"), "a.json")), finding.file.stem());
  }
}

class Folder : public testing::Test {
 protected:
  void write(const std::string& name, const std::string& content) {
    write_file(scratch.path() / name, content);
  }
  Corpus load() { return load_corpus({scratch.path()}); }

  ScratchFolder scratch;
  const std::string board = to_text(known_boards()[0].board);
};

TEST_F(Folder, NamesEveryFileThatItLeavesOut) {
  for (const char* name : {"1.in", "2.in.txt", "4.txt", "README.md"}) write(name, board);
  write("9.ans", "1");
  EXPECT_THAT(joined(load().left_out, "\n").text(),
              testing::MatchesRegex("[^\n]*/2.in.txt, [^\n]*/4.txt, [^\n]*/9.ans."));
}

TEST_F(Folder, ReadsAnAnswerInCapitalsAndNamesOneThatDisagrees) {
  write("1.in", board);
  write("1.OUT", "34");
  EXPECT_EQ(load().cases.at(0).answer, 34);
  write("1.ans", "33");
  EXPECT_EQ(load().cases.at(0).answer, 33);
  EXPECT_THAT(load().left_out, ElementsAre(HasSubstr("1.OUT disagrees with")));
}

TEST_F(Folder, ATextBoardIsNoFuzzerInputWhateverItIsCalled) {
  write("timeout-case", board);
  EXPECT_EQ(load().cases.at(0).start, Case(known_boards()[0].board));
  EXPECT_TRUE(load().findings.empty());
  write("timeout-case", board.substr(4));
  EXPECT_THROW(load(), InputError);
}

TEST_F(Folder, ARawInputIsReadAsEveryTargetWould) {
  const auto bytes = encode_case(known_boards()[0].board);
  const std::string input = std::string(bytes.begin(), bytes.end()) + "\x01\x03";
  write("crash-da39", input);
  const std::vector<Finding> readings = load().findings;
  EXPECT_TRUE(readings.at(0).experiment.sanitized);
  EXPECT_EQ(readings[0].experiment.calls.at(0).bytes, (Script{1, 3}));
  EXPECT_EQ(readings[0].experiment.calls.at(1).cases.size(), 2);
  EXPECT_EQ(content_of(readings.at(1)), input);
}

TEST_F(Folder, AFindingThatIsNotWhollySavedStillCounts) {
  OutFolder(scratch.path()).hold(any_finding());
  EXPECT_EQ(load().findings.at(0).subject, "my.cpp");
  EXPECT_THAT(load().left_out, testing::IsEmpty());
}

TEST_F(Folder, OnlyAWorkingFileMayBeDamaged) {
  OutFolder(scratch.path()).create();
  write("corpus/0123456789abcdef.in", "");
  EXPECT_EQ(load().damaged.size(), 1);
  write("corpus/mine.in", "");
  EXPECT_THROW(load(), InputError);
}

}  // namespace
}  // namespace sharkcheck
