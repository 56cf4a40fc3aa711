#include "harness/report/pages.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "harness/report/json_report.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

/// What a browser takes for the data element: everything up to the first "</".
json data_of(const std::string& page) {
  const std::string opening = R"(<script id="data" type="application/json">)";
  const size_t first = page.find(opening) + opening.size();
  return json::parse(page.substr(first, page.find("</", first) - first));
}

Report report(const std::string& subject, const std::optional<std::string>& mutant) {
  Finding finding{subject, {Kind::kScore, "31", "", known_boards()[1].board}};
  finding.diagnosis.mutant = mutant;
  Report made{"check", UINT64_MAX};
  made.results.push_back({.subject = subject, .findings = {finding, finding}});
  return made;
}

json first_drawing(const Report& input) {
  return data_of(report_page(input))["results"][0]["findings"][0]["drawing"];
}

TEST(Pages, TheWidestKnownTreeIsWholeAndUnder1MB) {
  const std::string page = explain_page(GameTree(known_boards()[kWideBoard].board));
  EXPECT_LT(page.size(), 1'000'000);
  EXPECT_EQ(data_of(page)["game"]["nodes"].size(), 386);
  EXPECT_EQ(data_of(page)["game"]["nodes"][0]["total"], 121);
}

TEST(Pages, AReportHoldsEachBoardOnceAndItsSeedExactly) {
  const json data = data_of(report_page(report("my.cpp", {})));
  ASSERT_EQ(data["games"].size(), 1);
  EXPECT_EQ(data["games"].front()["nodes"][0]["total"], 43);
  EXPECT_THAT(data["reach"].dump(), HasSubstr("--seed 18446744073709551615"));
}

TEST(Pages, ADiagnosedMutantIsLabelledAsAModel) {
  const json model = first_drawing(report("my.cpp", "stops-at-gap"));
  EXPECT_EQ(model["name"], "mutant:stops-at-gap");
  EXPECT_EQ(model["isModel"], true);
  const json itself = first_drawing(report("mutant:greedy", "stops-at-gap"));
  EXPECT_EQ(itself["name"], "mutant:greedy");
  EXPECT_EQ(itself["isModel"], false);
}

TEST(Pages, NoSubjectButAMutantIsRun) {
  for (const char* subject : {"recursive", "greedy", "mutant:unknown"})
    EXPECT_EQ(first_drawing(report(subject, "unknown"))["headline"], "") << subject;
}

TEST(Pages, AReportsPageHoldsItsJsonAndOnlyAddsToIt) {
  Report input = report("my.cpp", "stops-at-gap");
  input.command = "verify";
  for (const json& change :
       json::diff(json::parse(json_report(input)), data_of(report_page(input))))
    EXPECT_EQ(change["op"], "add") << change["path"];
}

TEST(Pages, TheScriptsTextsAndTheReportAreInTheUsersLanguageButJsonIsNot) {
  use_translator([](std::string_view english, uint64_t /*count*/) {
    return english == "en" ? "xx" : "translated";
  });
  const Report input = report("my.cpp", {});
  const std::string page = report_page(input);
  const json plain = json::parse(json_report(input));
  use_translator({});
  EXPECT_THAT(page, HasSubstr(R"(<html lang="xx">)"));
  EXPECT_EQ(data_of(page)["texts"]["Step {step} of {count}"], "translated");
  EXPECT_EQ(data_of(page)["headline"], "translated");
  EXPECT_EQ(plain["headline"], "A fault was found");
}

TEST(Pages, TextCannotLeaveTheDataElement) {
  const std::string name = "</script><!--<script>{script}";
  const std::string page = report_page(report(name, {}));
  EXPECT_EQ(data_of(page)["results"][0]["subject"], name);
  EXPECT_THAT(page, Not(HasSubstr("<!--")));
}

}  // namespace
}  // namespace sharkcheck
