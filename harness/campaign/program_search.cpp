#include "harness/campaign/program_search.h"

#include <fmt/core.h>

#include <algorithm>

#include "game/writer.h"
#include "harness/campaign/recorder.h"
#include "properties/search/summary.h"
#include "support/parallel.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr double kSecondsInBatch = 0.03;
constexpr size_t kLargestBatch = 8192;
constexpr size_t kLargestStoredBatch = 32;
/// Situations take longer to find than a fast program takes to answer, so they get this share of
/// the time. The count of those covered is then a lower bound.
constexpr double kShareForSituations = 0.02;
/// A fast program would otherwise spend most of its time waiting for the directed search.
constexpr double kShareForDirected = 0.5;
constexpr double kSuspiciousSeconds = 0.9;
constexpr int kTriesToConfirm = 5;

void add_once(std::vector<std::string>& list, const std::string& item) {
  if (std::find(list.begin(), list.end(), item) == list.end()) list.push_back(item);
}

}  // namespace

struct ProgramSearch::Job {
  ProgramSubject& subject;
  std::unique_ptr<Generator> generator;
  std::vector<std::unique_ptr<Generator>> fillers;
  size_t fills = 0;
  double directed_seconds = 0;
  std::vector<Board> boards;
  std::vector<Summary> summaries;
  bool on_stored = true;
  size_t batch = 1;
  Stopwatch clock;
  double situation_seconds = 0;
  double running_seconds = 0;
  double bites = 0;

  /// Takes the time of a run on the boards in `summaries`.
  bool was_far_slower_than_usual(double seconds) {
    double added = 0;
    for (const Summary& summary : summaries) added += summary.tree_size;
    const bool slower =
        bites > 0 && seconds > kSuspiciousSeconds + 3 * added * running_seconds / bites;
    running_seconds += seconds;
    bites += added;
    return slower;
  }
};

bool ProgramSearch::take_boards(Job& job) {
  {
    const std::lock_guard lock(mutex_);
    const size_t count =
        std::min({job.batch, kLargestStoredBatch, plan_.stored.size() - stored_taken_});
    const auto first = plan_.stored.begin() + std::exchange(stored_taken_, stored_taken_ + count);
    job.boards.assign(first, first + count);
  }
  job.on_stored = !job.boards.empty();
  if (job.on_stored) return !plan_.end.passed();
  const bool is_starved =
      !job.fillers.empty() && job.directed_seconds > kShareForDirected * job.clock.seconds();
  Generator& generator =
      is_starved ? *job.fillers[job.fills++ % job.fillers.size()] : *job.generator;
  const Stopwatch generating;
  job.boards.resize(job.batch);
  job.boards.resize(generator.fill(job.boards, plan_.directed_end.at_most(kSecondsInBatch)));
  if (!is_starved) job.directed_seconds += generating.seconds();
  return !plan_.directed_end.passed();
}

void ProgramSearch::account(Job& job, std::span<const Board> boards) {
  SituationSet seen;
  for (const Board& board : boards) {
    if (!job.on_stored && job.situation_seconds > kShareForSituations * job.clock.seconds()) break;
    const Stopwatch surveying;
    seen |= situations_in(survey(board));
    if (!job.on_stored) job.situation_seconds += surveying.seconds();
  }
  const std::lock_guard lock(mutex_);
  result_.boards += boards.size();
  if (job.on_stored) stored_done_ += boards.size();
  result_.situations |= seen;
  session_.cover(seen);
  uint64_t cases = 0;
  for (const Result& result : session_.report().results) cases += result.boards;
  session_.show_progress(result_.subject, cases);
}

bool ProgramSearch::investigate(Job& job, const Board& board, const Reply& reply) {
  // The oracle, not the vector solver, has the last word.
  const std::optional<Failure> lead = job.subject.failure_in(reply, GameTree(board).answer());
  if (!lead) throw HarnessError("the vector solver and the oracle disagree on\n" + to_text(board));
  const std::lock_guard lock(mutex_);
  if (stopped_ || !is_news(result_, lead->kind, board)) return true;

  Runner& runner = job.subject.runner();
  const bool was_fresh = runner.mode() == "fresh" || reply.ending != Ending::kAnswered;
  Finding finding;
  finding.start = board;
  finding.sanitized = built_.options.build.sanitize;
  Scan scan;
  for (int tries = 0; tries < kTriesToConfirm && !scan.failure; ++tries) {
    scan = job.subject.judge_one(board, session_.end());
    finding.intermittent = finding.intermittent || scan.passed > 0;
  }
  if (!scan.failure && !was_fresh) {
    if (finding.intermittent) {
      runner.step_down("it gave a wrong answer that no fresh process repeated");
    } else if (!interrupted()) {
      result_.complete = false;
      session_.report().errors.push_back(
          "the time ran out before a wrong answer could be confirmed, on\n" + to_text(board));
      stopped_ = true;
    }
    return false;
  }
  finding.failure = scan.failure.value_or(*lead);
  const bool is_slow = finding.failure.verdict == Verdict::kTimeout ||
                       finding.failure.verdict == Verdict::kMemory ||
                       finding.failure.kind == "flood";
  if (is_slow || !session_.options().keep_going) stopped_ = true;
  record(session_, result_, &job.subject, std::move(finding), job.subject.seconds_to_shrink());
  return true;
}

size_t ProgramSearch::run_boards(Job& job, std::span<const Board> boards) {
  // A board that has begun may use its whole time limit, or a hang could pass unseen.
  const Stopwatch running;
  const std::vector<Reply> replies = job.subject.runner().run(boards, plan_.end);
  const auto begun = boards.first(std::min(boards.size(), replies.size() + 1));
  job.summaries.resize(begun.size());
  summarize(begun, job.summaries);
  const bool was_slow = job.was_far_slower_than_usual(running.seconds());
  if (was_slow && replies.size() < boards.size() && plan_.end.passed()) {
    const std::lock_guard lock(mutex_);
    if (result_.findings.empty())
      session_.note_stall(result_.subject, running.seconds(), begun.back());
  }
  size_t counted = 0;
  for (size_t at = 0; at < replies.size() && !stopped_; ++at) {
    if (!job.subject.failure_in(replies[at], job.summaries[at].score)) continue;
    account(job, boards.subspan(counted, at - counted));
    counted = at;
    if (!investigate(job, boards[at], replies[at])) return at;
    if (stopped_) {
      account(job, boards.subspan(at, 1));
      return at + 1;
    }
  }
  if (!stopped_) account(job, boards.subspan(counted, replies.size() - counted));
  return replies.size();
}

void ProgramSearch::work(ProgramSubject& subject, size_t index) {
  Job job{subject, plan_.profile->make(session_.seed_for(1 + index))};
  for (const Profile* filler : plan_.fillers)
    job.fillers.push_back(
        filler->make(derive_seed(session_.seed_for(1 + index), job.fillers.size())));
  while (!stopped_ && take_boards(job)) {
    const Stopwatch batch;
    for (std::span<const Board> left = job.boards;
         !left.empty() && !stopped_ && !plan_.end.passed();) {
      const std::string mode = subject.runner().mode();
      left = left.subspan(run_boards(job, left));
      if (subject.runner().mode() == mode) continue;
      // What the abandoned mode passed is in doubt, so the stored boards run again.
      const std::lock_guard lock(mutex_);
      stored_taken_ = stored_done_ = 0;
      job.batch = 1;
      break;
    }
    const auto fitting = static_cast<double>(job.boards.size()) * kSecondsInBatch / batch.seconds();
    if (!job.boards.empty())
      job.batch = static_cast<size_t>(
          std::clamp<double>(fitting, 1, std::min(2 * job.batch, kLargestBatch)));
  }
  const std::lock_guard lock(mutex_);
  for (const std::string& note : subject.runner().notes()) add_once(result_.notes, note);
  result_.program_seconds += subject.runner().program_seconds();
  if (!subject.runner().notes().empty()) result_.mode = subject.runner().mode();
}

void ProgramSearch::run(ProgramSubject& first) {
  const double began = session_.search_seconds();
  const int jobs = session_.options().jobs;
  parallel_for(jobs, jobs, [&](size_t index) {
    try {
      if (index == 0) return work(first, index);
      ProgramSubject subject(built_);
      work(subject, index);
    } catch (...) {
      stopped_ = true;
      throw;
    }
  });
  result_.seconds += session_.search_seconds() - began;
  if (stored_done_ < plan_.stored.size() && result_.findings.empty()) {
    result_.complete = false;
    result_.warnings.push_back(fmt::format("It ran only {} of the {}.", stored_done_,
                                           counted(plan_.stored.size(), "stored board")));
  }
}

}  // namespace sharkcheck
