#include "harness/programs/check/marking.h"

#include "harness/core/triage/diagnose.h"
#include "oracle/game_tree.h"
#include "properties/search/simplicity.h"

namespace sharkcheck {
namespace {

/// To start a program is work too.
constexpr double kLeastShareOfWork = 0.05;

/// The finding's board comes from a timed search, so only the list's answers are evidence.
void diagnose_from_sheet(Session& part, Subject& subject, std::span<const Board> boards,
                         const ScoreSheet& sheet, Finding& finding) {
  Evidence evidence(subject);
  for (size_t at = 0; at < boards.size(); ++at)
    evidence.add(boards[at], Evidence::Origin::kDirected, sheet.answer_to(at));
  Random random(part.seed_for(0));
  const bool is_new = finding.diagnosis.text.empty();
  finding.diagnosis = diagnose_from(evidence, random, part.end());
  if (is_new && part.keeps(finding)) part.store([&] { part.folder().save(finding); });
}

}  // namespace

void fix_list(SearchPlan& plan, uint64_t seed) {
  std::vector<Board>& list = plan.stored;
  generate_boards(*plan.profile, seed, kGeneratedForMarks, 1, [&](std::span<const Board> boards) {
    list.insert(list.begin() + plan.first_fresh, boards.begin(), boards.end());
    plan.first_fresh += boards.size();
  });
  const size_t samples = std::min<size_t>(kSamples, plan.first_fresh);
  std::ranges::sort(list.begin() + samples, list.begin() + plan.first_fresh, {},
                    [](const Board& board) { return complexity_of(board); });
}

void mark(Session& part, Result& result, ProgramSubject& subject, SearchPlan plan) {
  ScoreSheet sheet;
  plan.sheet = &sheet;
  plan.end = part.end();
  const uint64_t rechecked = result.stored_run;
  ProgramSearch(part, result, subject, plan).run();
  const auto boards = std::span(plan.stored).first(result.stored_run - rechecked);

  Score score{.boards = plan.stored.size(), .is_stopped = boards.size() < plan.stored.size()};
  std::string answers;
  for (size_t at = 0; at < boards.size(); ++at) {
    score.right += sheet.answer_to(at) == answer_of(boards[at]) ? 1 : 0;
    answers += (sheet.answer_to(at) ? std::to_string(*sheet.answer_to(at)) : "") + "\n";
  }
  score.answers_digest = name_by_content(answers);
  // The first is the program's mistake, whichever an earlier run has stored.
  std::ranges::stable_sort(result.findings, {}, [](const Finding& finding) {
    return std::pair(finding.failure.kind, finding.failure.signature);
  });
  if (score.right < boards.size() && result.verdict() == Verdict::kWrongAnswer &&
      !result.findings[0].intermittent)
    diagnose_from_sheet(part, subject, boards, sheet, result.findings[0]);
  if (!part.end().passed()) result.score = score;
}

double share_of_work(const SearchPlan& plan, size_t boards) {
  double done = 0;
  double all = 0;
  for (size_t at = 0; at < plan.stored.size(); ++at) {
    all += complexity_of(plan.stored[at]).tree_size;
    if (at < boards) done = all;
  }
  return std::max(kLeastShareOfWork, done / all);
}

}  // namespace sharkcheck
