// Gives the browser tests pages whose every figure is known beforehand.
// Usage: make_page mutants | make_page fail|located|score|pass|interrupted|error [TEXT]

#include <cmath>
#include <cstdio>

#include "game/reader.h"
#include "harness/programs/repair/inspection.h"
#include "harness/report/pages.h"

namespace sharkcheck {
namespace {

/// Twelve mutants, each rarer than the one before. Uniform boards miss four, and the last survives.
std::vector<MutantScore> scores() {
  const auto after = [](double cases, bool found = true) {
    return Detection{std::vector(3, MethodRun{found, static_cast<uint64_t>(cases), cases / 1e5})};
  };
  std::vector<MutantScore> all;
  for (int number = 0; number < 12; ++number) {
    MutantScore& score = all.emplace_back(MutantScore{&mutants().at(number)});
    score.caught_by_samples = number < 3;
    score.corpus_catches = number < 11 ? 3 : 0;
    score.uniform_boards = 100'000;
    score.uniform_failures = 2048 >> number;
    score.detection = {{"corpus", after(1 + number)},
                       {"directed", after(3 + std::pow(number, 3))},
                       {"fuzzer", after(40 + std::pow(2, number))},
                       {"uniform", after(2 * std::pow(5, number), number < 8)}};
  }
  return all;
}

/// With `text`, every field that can hold other people's words holds it.
Report failing_report(const std::string& text) {
  const auto say = [&](const char* usual) { return text.empty() ? usual : text; };
  const Case board =
      parse_case("16 7 1 4 4 3 12 8 14 7 7 6 3 4 10 2 5 2 15 2 8 3 6 4 11 8 2 4 13 5 9 4");
  const Case position =
      parse_case("S 7 0 0 0 0 0 0\n0 0 0 0 3 1 0 0\n0 0 0 0 0 0 0 0\n0 0 0 0 0 0 0 0");
  Finding wrong{say("my.cpp"), {Kind::kScore, say("31"), say(""), board}};
  wrong.file = say("out/findings/3f2a.in");
  wrong.reproduce = say("sharkcheck replay out/findings/3f2a.in --program my.cpp");
  wrong.diagnosis.mutant = "stops-at-gap";
  wrong.diagnosis.text = say("The shark stops at an empty cell.");
  wrong.comparison = {{say("recursive"), say("score 43"), true}};
  wrong.mid_game = {{wrong.subject, {Kind::kScore, say("0"), "", position}}};
  const Finding crash{wrong.subject,
                      {Kind::kCrash, "", say("signal 11"), position, say("SIGSEGV")}};

  Report report{.command = "check", .seed = 7, .seconds = 5};
  report.remarks.warnings = {say("The time ran out.")};
  report.checks = {{"agreement", 1000, say("four solvers")}};
  for (size_t index = 1; index < situations().size(); ++index) report.covered.set(index);
  report.results = {{.subject = wrong.subject,
                     .boards = 1200,
                     .seconds = 0.4,
                     .notes = {say("It ran in a warm process.")},
                     .findings = {wrong, crash}},
                    {.subject = "right.py", .boards = 52'000, .finished = true, .seconds = 4.2},
                    {.subject = "broken.cpp", .build_error = say("broken.cpp:3: expected ';'")}};
  return report;
}

/// A table of -1 stands for the program's own state after the first swim.
Inspection inspection_on(const Case& board, const std::string& text) {
  const GameTree tree(board);
  Inspection inspection{{"my.cpp", std::string(60, '\n') + "bite();\r\n" + text + "\n"}};
  inspection.location = {
      .outcome = Location::Outcome::kDiverged,
      .suspects = {{"my.cpp", 62, text}, {"my.cpp", 2, "Or here."}},
      .picture = {.kind = explain::DivergencePicture::Kind::kStep, .headline = text}};
  inspection.location.picture.scenes = {
      {"the rules", tree[0].swum},
      {"its sea", {{}, kNowhere}, 1, std::vector<std::string>(kCells, "-1")}};
  inspection.repair.patch = {
      .changes = {{62, text}}, .shown = "-" + text + "\n", .diff = "-" + text + "\n"};
  return inspection;
}

/// Every state was right, and `score` held the right answer a line before the suspect.
void keep_to_the_score(const GameTree& tree, Location& location) {
  location.picture = {explain::DivergencePicture::Kind::kMiscounted, tree.best_leaf(),
                      "It prints 31."};
  location.observations = {{61, "score", tree.answer()}};
}

Report report_that_ends_in(const std::string& status, const std::string& text) {
  if (status == "fail") return failing_report(text);
  if (status == "located" || status == "score") {
    Report report = failing_report("");
    report.results.resize(1);
    Result& result = report.results[0];
    result.findings.pop_back();
    const Case board = result.findings[0].start().value();
    Inspection inspection = inspection_on(board, text);
    if (status == "score") keep_to_the_score(GameTree(board), inspection.location);
    result.findings[0].inspection = std::make_shared<Inspection>(inspection);
    return report;
  }
  Report report{.command = "check", .interrupted = status == "interrupted"};
  if (status == "error") report.errors = {"the disk is full"};
  report.covered.set(0);
  report.results = {{.subject = "right.py", .boards = 52'000, .finished = true}};
  return report;
}

}  // namespace
}  // namespace sharkcheck

int main(int count, char** arguments) try {
  using namespace sharkcheck;
  const std::vector<std::string> words(arguments + 1, arguments + count);
  const std::string page =
      words.at(0) == "mutants"
          ? mutants_page(scores(), 7, 50, "scripts/run")
          : report_page(report_that_ends_in(words[0], count > 2 ? words[1] : ""));
  return std::fputs(page.c_str(), stdout) < 0 ? 1 : 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
