#include "harness/report/pages.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "game/writer.h"
#include "support/errors.h"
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

json report(const std::string& subject, const json& mutant) {
  const json finding = {{"board", to_text(known_boards()[1].board)},
                        {"diagnosis", {{"mutant", mutant}}}};
  const json result = {{"subject", subject}, {"findings", json::array({finding, finding})}};
  return {{"format", 1}, {"seed", UINT64_MAX}, {"results", json::array({result})}};
}

json first_finding(const json& input) {
  return data_of(report_page(input.dump()))["results"][0]["findings"][0];
}

TEST(Pages, TheWidestKnownTreeIsWholeAndUnder1MB) {
  const std::string page = explain_page(GameTree(known_boards()[kWideBoard].board));
  EXPECT_LT(page.size(), 1'000'000);
  EXPECT_EQ(data_of(page)["game"]["nodes"].size(), 386);
  EXPECT_EQ(data_of(page)["game"]["nodes"][0]["total"], 121);
}

TEST(Pages, AReportHoldsEachBoardOnceAndItsSeedExactly) {
  const json data = data_of(report_page(report("my.cpp", nullptr).dump()));
  ASSERT_EQ(data["games"].size(), 1);
  EXPECT_EQ(data["games"].front()["nodes"][0]["total"], 43);
  EXPECT_EQ(data["seed"], "18446744073709551615");
}

TEST(Pages, ADiagnosedMutantIsLabelledAsAModel) {
  const json model = first_finding(report("my.cpp", "stops-at-gap"))["divergence"];
  EXPECT_EQ(model["name"], "mutant:stops-at-gap");
  EXPECT_EQ(model["isModel"], true);
  const json itself = first_finding(report("mutant:greedy", "stops-at-gap"))["divergence"];
  EXPECT_EQ(itself["name"], "mutant:greedy");
  EXPECT_EQ(itself["isModel"], false);
}

TEST(Pages, NoSubjectButAMutantIsRun) {
  EXPECT_FALSE(first_finding(report("recursive", nullptr)).contains("divergence"));
  EXPECT_FALSE(first_finding(report("mutant:unknown", "unknown")).contains("divergence"));
}

TEST(Pages, TextCannotLeaveTheDataElement) {
  const std::string name = "</script><!--<script>{{script}}";
  const std::string page = report_page(report(name, nullptr).dump());
  EXPECT_EQ(data_of(page)["results"][0]["subject"], name);
  EXPECT_THAT(page, Not(HasSubstr("<!--")));
}

TEST(Pages, OtherJsonIsBadInput) {
  for (const char* text : {"", "[]", R"({"format":2,"results":[],"mutants":[]})", R"({"format":1})",
                           R"({"format":1,"results":[3],"mutants":[3]})",
                           R"({"format":1,"results":[{"findings":[3]}]})",
                           R"({"format":1,"results":[{"findings":[{"board":"1 2"}]}]})"}) {
    EXPECT_THROW(report_page(text), InputError) << text;
  }
}

}  // namespace
}  // namespace sharkcheck
