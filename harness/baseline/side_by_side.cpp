#include "harness/baseline/side_by_side.h"

#include <algorithm>

#include "harness/baseline/old_version.h"
#include "harness/baseline/regression.h"
#include "harness/campaign/findings.h"
#include "harness/subjects/quick_replies.h"
#include "properties/search/edits.h"
#include "properties/search/generator.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr size_t kFirstBatch = 8;
constexpr size_t kLargestBatch = 8192;
constexpr double kSecondsInBatch = 0.15;
constexpr uint64_t kMostBoards = 200'000;
constexpr size_t kMostLeads = 3;
/// Past two of the widest vectors.
constexpr size_t kLongestCall = 130;
constexpr size_t kPositionsInBatch = 256;
constexpr int kMostBatchesOfPositions = 40;
/// The rest of the time goes to every check, which costs far more for each case.
constexpr double kShareForAnswers = 0.7;

using Answers = std::vector<std::optional<int64_t>>;

class SideBySide {
 public:
  SideBySide(Session& session, Result& result, const Versions& versions)
      : session_(session),
        result_(result),
        comparison_(*result.baseline),
        versions_(versions),
        regression_(*versions.now, *versions.old) {}

  /// False if the time ran out first.
  bool compare_answers(std::span<const Board> boards, Deadline deadline);
  void compare_directed_answers(Deadline deadline);
  void compare_every_check(const std::vector<Case>& stored, Deadline deadline);
  void conclude();

 private:
  size_t compare_batch(std::span<const Board> boards, Deadline deadline);
  Answers answers_now(std::span<const Board> boards, const std::vector<int>& expected,
                      const Answers& old, Deadline deadline);
  void note_broken(std::span<const Board> so_far, std::optional<int64_t> answer);
  void compare_long_call(Deadline deadline);

  Session& session_;
  Result& result_;
  Comparison& comparison_;
  const Versions& versions_;
  OldRegression regression_;
  size_t batch_ = kFirstBatch;
  std::vector<double> speeds_;
  std::vector<Lead> leads_;
  std::vector<Case> right_in_both_;  ///< The first few.
};

// A program's leads are taken here, where it is still known how it failed.
Answers SideBySide::answers_now(std::span<const Board> boards, const std::vector<int>& expected,
                                const Answers& old, Deadline deadline) {
  auto* program = dynamic_cast<ProgramSubject*>(versions_.now);
  if (program == nullptr) return versions_.now->answers(boards, deadline);
  const auto answer_in = [](const Reply& reply) {
    return reply.ending == Ending::kAnswered ? reply.answer : std::nullopt;
  };
  const auto is_lead = [&](size_t at, const Reply& reply) {
    return leads_.size() < kMostLeads && old[at] == expected[at] && answer_in(reply) != old[at];
  };
  Answers answers;
  for (const Reply& reply : quick_replies(*program, boards, is_lead, deadline)) {
    const size_t at = answers.size();
    answers.push_back(answer_in(reply));
    if (!is_lead(at, reply)) continue;
    leads_.push_back({0, judge_reply(reply, boards[at]).value(), Experiment::on(boards[at]),
                      comparison_.boards + at + 1});
  }
  return answers;
}

void SideBySide::note_broken(std::span<const Board> so_far, std::optional<int64_t> answer) {
  comparison_.broken.add(so_far.back());
  if (leads_.size() == kMostLeads || !is_solver(*versions_.now)) return;
  Lead& lead = leads_.emplace_back(
      Lead{0, {Kind::kScore, answer ? std::to_string(*answer) : "", "", so_far.back()}});
  lead.after_cases = comparison_.boards;
  // A solver may be wrong for what it had before.
  for (const Board& board : so_far)
    lead.experiment.calls.push_back({Call::Method::kSolve, {board}});
}

size_t SideBySide::compare_batch(std::span<const Board> boards, Deadline deadline) {
  std::vector<int> expected;
  expected.reserve(boards.size());
  for (const Board& board : boards) expected.push_back(answer_of(board));
  const Stopwatch clock;
  const auto old = versions_.old->answers(boards, deadline);
  const double old_seconds = clock.seconds();
  if (versions_.timed) versions_.timed->answers(boards.first(old.size()), deadline);
  const double twin_seconds = clock.seconds() - old_seconds;
  const auto now = answers_now(boards.first(old.size()), expected, old, deadline);
  const double now_seconds = versions_.timed ? twin_seconds : clock.seconds() - old_seconds;
  if (now.size() == boards.size()) speeds_.push_back(old_seconds / now_seconds);
  if (clock.seconds() < kSecondsInBatch || speeds_.size() == 1)
    batch_ = std::min(2 * batch_, kLargestBatch);
  for (size_t at = 0; at < now.size(); ++at) {
    ++comparison_.boards;
    if (old[at] != expected[at]) {
      (now[at] == expected[at] ? comparison_.mended : comparison_.both_wrong).add(boards[at]);
    } else if (now[at] != expected[at]) {
      note_broken(boards.first(at + 1), now[at]);
    } else if (right_in_both_.size() < kLongestCall) {
      right_in_both_.emplace_back(boards[at]);
    }
  }
  session_.show_progress("baseline", comparison_.boards);
  return now.size();
}

// In the usual run, a known bug spoils every long batch and hides what else is wrong with it.
void SideBySide::compare_long_call(Deadline deadline) {
  if (right_in_both_.empty()) return;
  const Experiment experiment{{{Call::Method::kBatch, right_in_both_}}};
  const Outcome outcome = regression_.run(experiment, deadline);
  if (outcome.failure) leads_.push_back({0, *outcome.failure, experiment, 1});
}

bool SideBySide::compare_answers(std::span<const Board> boards, Deadline deadline) {
  while (!boards.empty() && !deadline.passed()) {
    boards = boards.subspan(compare_batch(boards.first(std::min(batch_, boards.size())), deadline));
  }
  return boards.empty();
}

void SideBySide::compare_directed_answers(Deadline deadline) {
  const auto generator = find_profile("mixed").make(session_.seed_for(0));
  std::vector<Board> boards;
  while (comparison_.boards < kMostBoards && !deadline.passed()) {
    boards.resize(batch_);
    boards.resize(generator->fill(boards, deadline));
    compare_answers(boards, deadline);
  }
}

void SideBySide::compare_every_check(const std::vector<Case>& stored, Deadline deadline) {
  // A program has only its answers to show.
  if (!leads_.empty() || !is_solver(*versions_.now)) return;
  compare_long_call(session_.search_end());
  if (!leads_.empty()) return;
  const bool both_take_positions =
      regression_.takes_positions() && versions_.old->takes_positions();
  Random random(session_.seed_for(1));
  std::vector<Case> cases = stored;
  for (int batch = 0; batch < kMostBatchesOfPositions; ++batch) {
    if (!both_take_positions) std::erase_if(cases, std::not_fn(is_board));
    Experiment experiment = Experiment::on_each(cases);
    const Outcome outcome = regression_.run(experiment, deadline);
    if (outcome.failure) {
      experiment.calls.resize(outcome.calls_passed + 1);
      leads_.push_back({0, *outcome.failure, experiment, outcome.calls_passed + 1});
    }
    if (!outcome.passed || !both_take_positions) return;
    cases.resize(kPositionsInBatch);
    for (Case& start : cases) start = random_position(random, random.below(kFishCount));
  }
}

void SideBySide::conclude() {
  if (speeds_.size() > 1) {
    // The early batches are small, so they time the start of a process more than the code.
    const auto later = std::span(speeds_).subspan(speeds_.size() / 2);
    std::sort(later.begin(), later.end());
    comparison_.speed = later[later.size() / 2];
  }
  result_.boards = comparison_.boards;
  if (auto* program = dynamic_cast<ProgramSubject*>(versions_.now))
    result_.mode = program->runner().mode();
  for (const Lead& lead : leads_) {
    if (auto finding = confirm(regression_, lead, session_.end())) {
      return record(session_, result_, regression_, std::move(*finding));
    }
  }
  if (leads_.empty() || interrupted()) return;
  // The old version was right and the new one was not, so this is no pass, even if it will not
  // happen again.
  record(session_, result_, regression_, unconfirmed(regression_, leads_[0]));
}

}  // namespace

void run_side_by_side(Session& session, Result& result, const Versions& versions,
                      const std::vector<Case>& stored, Deadline directed_end) {
  std::vector<Board> boards;
  for (const Case& start : stored) {
    if (is_board(start)) boards.push_back(std::get<Board>(start));
  }
  SideBySide run(session, result, versions);
  if (!run.compare_answers(boards, session.search_end())) {
    result.remarks.skip("The time ran out before both versions had had the stored cases.");
  }
  run.compare_directed_answers(
      directed_end.at_most(kShareForAnswers * directed_end.seconds_left()));
  run.compare_every_check(stored, directed_end);
  run.conclude();
}

}  // namespace sharkcheck
