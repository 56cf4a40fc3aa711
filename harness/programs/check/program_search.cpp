#include "harness/programs/check/program_search.h"

#include <algorithm>

#include "game/writer.h"
#include "harness/core/session/known.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr size_t kLargestStoredBatch = 32;
/// A fault that shows in half of all processes gets through so many less than once in 4,000 times.
constexpr int kRounds = 12;
constexpr double kMostForRounds = 0.25;
/// About what a fast C++ program gets in five seconds on two cores. Copies' boards count.
constexpr uint64_t kEnoughBoards = 300'000;
constexpr uint64_t kEnoughSteeredBoards = 100'000;
/// Of all jobs' time. The first job alone steers, and gives at most kMostSteering of its own. The
/// others give as much to a fast copy, if the language has one.
constexpr double kShareForSteering = 0.4;
constexpr double kMostSteering = 0.8;
constexpr int kMostKnownHangs = 8;
/// A program that cannot be kept warm is slow to start.
constexpr double kWarmShrinkSeconds = 1;
constexpr double kFreshShrinkSeconds = 3;

void add_once(Messages& list, const Message& item) {
  if (std::find(list.begin(), list.end(), item) == list.end()) list.push_back(item);
}

/// A failure that comes and goes may need the hash seed of the process in which it was seen.
std::optional<Finding> with_hash_seed(ProgramSubject& subject, Lead lead, uint32_t hash_seed,
                                      Deadline deadline) {
  lead.experiment.calls.at(0).bytes = bytes_of_hash_seed(hash_seed);
  const Outcome outcome = subject.run(lead.experiment, deadline);
  if (!outcome.failure || !outcome.failure->fails_like(lead.failure)) return std::nullopt;
  lead.failure = *outcome.failure;
  return unconfirmed(subject, lead);
}

}  // namespace

ProgramSearch::ProgramSearch(Session& session, Result& result, ProgramSubject& first,
                             SearchPlan plan)
    : SearchLoop(session),
      result_(result),
      plan_(std::move(plan)),
      seconds_for_rounds_(kMostForRounds * plan_.directed_end.seconds_left()) {
  results_ = {&result};
  const BuiltProgram& built = first.built();
  const int jobs = session.options().jobs;
  for (int index = 0; index < jobs; ++index) {
    ProgramSubject& subject = index == 0 ? first : other_subjects_.emplace_back(built);
    const uint64_t seed = session.seed_for(1 + index);
    subject.runner().draw_hash_seeds_from(derive_seed(seed, 1));
    const CopyKind kind = index == 0 ? CopyKind::kProbed : CopyKind::kFast;
    const bool has_copy = built.recipe->has_copy(kind) && !built.options.build.sanitize &&
                          subject.runner().mode() != "fresh";
    jobs_.push_back({plan_, subject, plan_.profile->make(seed),
                     find_profile("live").make(derive_seed(seed, 0)), kind,
                     index == 0 ? session.seed_for(0) : derive_seed(seed, 2),
                     has_copy ? std::min(kMostSteering, kShareForSteering * jobs) : 0});
  }
  expects_steering_ = jobs_[0].share_for_copy > 0;
}

void ProgramSearch::run() {
  run_jobs(plan_.end);
  for (const ProgramJob& job : jobs_) {
    const Runner& runner = job.subject.runner();
    for (const Message& note : runner.notes()) add_once(result_.notes, note);
    if (!runner.notes().empty()) result_.mode = runner.mode();
    result_.program_seconds += runner.program_seconds();
  }
  report_copies_and_rounds();
  result_.stored_run += stored_done_;
  result_.finished = true;
}

bool ProgramSearch::start(int job) {
  ProgramJob& free = jobs_[job];
  if (free.boards.empty() && !assign(free)) return false;
  free.mode = free.subject.runner().mode();
  std::packaged_task<void()> piece([&free] { free.run_piece(); });
  free.piece = piece.get_future();
  free.thread = std::jthread([this, piece = std::move(piece)]() mutable {
    piece();
    const std::lock_guard lock(mutex_);
    has_news_ = true;
    piece_ended_.notify_one();
  });
  return true;
}

bool ProgramSearch::assign(ProgramJob& job) {
  const auto stored = plan_.stored.begin();
  job.restarts = restarts_;
  if (stored_taken_ < plan_.stored.size()) {
    const size_t first = stored_taken_;
    const bool is_users = first >= plan_.first_fresh;
    stored_taken_ +=
        is_users ? 1 : std::min({job.batch, kLargestStoredBatch, plan_.first_fresh - first});
    job.supply = is_users ? ProgramJob::kUsers : ProgramJob::kBuiltIn;
    job.boards.assign(stored + first, stored + stored_taken_);
    return true;
  }
  if (plan_.sheet != nullptr || plan_.directed_end.passed() || has_enough_evidence()) return false;
  Runner& runner = job.subject.runner();
  if (job.varies() && rounds_ < kRounds && plan_.first_fresh > 0 && runner.mode() != "fresh" &&
      job.seconds_on[ProgramJob::kRepeated] < seconds_for_rounds_) {
    ++rounds_;
    runner.replace_host();
    job.supply = ProgramJob::kRepeated;
    job.boards.assign(stored, stored + plan_.first_fresh);
  }
  return true;
}

bool ProgramSearch::has_enough_evidence() const {
  if (!plan_.earliest_end.passed()) return false;
  return !plan_.varied || (result_.boards + steered_boards_ + screened_boards_ >= kEnoughBoards &&
                           (!expects_steering_ || steered_boards_ >= kEnoughSteeredBoards));
}

void ProgramSearch::wait() {
  std::unique_lock lock(mutex_);
  piece_ended_.wait(lock, [&] { return std::exchange(has_news_, false); });
}

// A piece cannot be stopped, but it is short, and ends with the plan.
bool ProgramSearch::tend(int job, bool /*stop*/) {
  ProgramJob& busy = jobs_[job];
  if (busy.piece.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return true;
  busy.piece.get();
  take_news_of_copy(busy);
  if (busy.stall_seconds > 0 && result_.findings.empty())
    note_stall(result_, busy.stall_seconds, busy.boards[busy.replies.size()]);
  if (plan_.sheet != nullptr) busy.replies.resize(plan_.sheet->enter(stored_done_, busy.replies));
  const size_t done = take_replies(busy);
  busy.boards.erase(busy.boards.begin(), busy.boards.begin() + done);
  if (busy.subject.runner().mode() != busy.mode) {
    // What the abandoned mode passed is in doubt, so the stored boards run again.
    stored_taken_ = stored_done_ = 0;
    ++restarts_;
    busy.boards.clear();
    busy.batch = 1;
  } else if (plan_.sheet != nullptr && plan_.sheet->ends_after(stored_done_)) {
    result_.retired = true;
  }
  return false;
}

void ProgramSearch::take_news_of_copy(ProgramJob& job) {
  const bool is_probed = job.copy == CopyKind::kProbed;
  (is_probed ? steered_boards_ : screened_boards_) += std::exchange(job.copy_boards, 0);
  if (job.steering && job.steering->language() != job.subject.built().recipe->language)
    copy_runtime_ = job.steering->language();
  const std::optional<Message> reason = std::exchange(job.copy_error, std::nullopt);
  if (!reason || interrupted()) return;
  if (is_probed) expects_steering_ = false;
  add_once(result_.notes,
           say(is_probed ? marked("The program could not steer the search: {reason}.")
                         : marked("No fast copy gave leads: {reason}."),
               {{"reason", *reason}}));
}

size_t ProgramSearch::take_replies(ProgramJob& job) {
  Experiment failed{{}, job.subject.built().options.build.sanitize};
  std::vector<CallFailure> seen;
  for (auto& [index, failure] : job.failures) {
    if (index >= job.replies.size()) break;
    seen.push_back({seen.size(), std::move(failure)});
    failed.calls.push_back({Call::Method::kEveryCheck, {job.boards[index]}});
  }
  const std::vector<bool> known = sift_known(session_, result_, job.subject, failed, seen);
  size_t counted = 0;
  for (const auto& [call, failure] : seen) {
    if (known[call] && failure.kind == Kind::kTimeout) {
      result_.remarks.miss(say("A known hang took time that was due to the search."));
      if (++known_hangs_ == kMostKnownHangs) result_.retired = true;
    }
    if (known[call] || !is_news(result_, failure)) continue;
    const size_t index = job.failures[call].first;
    count(job, std::exchange(counted, index), index);
    const Fate fate = follow_reply(job, index, failure);
    if (fate == Fate::kDropped) return index;
    if (fate == Fate::kKnown) continue;
    // The runner has run other boards since, so it could not weigh another lead of this batch.
    count(job, index, index + 1);
    return index + 1;
  }
  if (!result_.retired) count(job, counted, job.replies.size());
  return job.replies.size();
}

SearchLoop::Fate ProgramSearch::follow_reply(ProgramJob& job, size_t index,
                                             const Failure& failure) {
  ProgramSubject& subject = job.subject;
  const Reply& reply = job.replies[index];
  Lead lead{0, failure, Experiment::on(job.boards[index]), result_.boards + 1};
  lead.experiment.sanitized = subject.built().options.build.sanitize;
  const auto is_the_programs = [&](std::optional<Finding>& finding) {
    if (reply.hash_seed != 0 && (!finding || finding->intermittent)) {
      if (auto seeded = with_hash_seed(subject, lead, reply.hash_seed, session_.end())) {
        if (finding) seeded->one_in = finding->one_in;
        finding = std::move(seeded);
      }
    }
    // The runner has already weighed a warm reply that is no answer.
    if (finding || !reply.warm || reply.fault) return true;
    if (subject.runner().blame_mode(index, reply, session_.end())) return false;
    if (!session_.end().passed()) return true;
    if (!interrupted())
      session_.report().errors.push_back(
          say("the time ran out before a wrong answer could be confirmed, on") + "\n" +
          to_text(job.boards[index]));
    result_.retired = true;
    return false;
  };
  return follow(result_, subject, lead, is_the_programs,
                subject.runner().mode() == "fresh" ? kFreshShrinkSeconds : kWarmShrinkSeconds);
}

void ProgramSearch::count(const ProgramJob& job, size_t first, size_t end) {
  for (size_t at = first; at < std::min(end, job.situations.size()); ++at)
    result_.situations |= job.situations[at];
  session_.cover(result_.situations);
  result_.boards += end - first;
  if (job.supply == ProgramJob::kRepeated) repeated_boards_ += end - first;
  if (job.has_stored_boards() && job.restarts == restarts_) stored_done_ += end - first;
}

void ProgramSearch::show_progress() {
  uint64_t cases = 0;
  for (const Result& result : session_.report().results) cases += result.boards;
  session_.show_progress(result_.subject, cases);
}

bool ProgramSearch::can_go_on(Result& /*result*/, const Failure& failure) {
  const Kind kind = failure.kind;
  const bool is_slow = kind == Kind::kTimeout || kind == Kind::kMemory || kind == Kind::kFlood;
  return !is_slow || plan_.sheet != nullptr;  // A sheet has a rule of its own.
}

void ProgramSearch::report_copies_and_rounds() {
  const auto add = [&](const char* name, uint64_t boards, const Message& description) {
    if (boards > 0) session_.report().checks.push_back({name, boards, description});
  };
  const Message copy = copy_runtime_.empty()
                           ? say("a copy of {subject}", {{"subject", result_.subject}})
                           : say("a copy of {subject} under {runtime}",
                                 {{"subject", result_.subject}, {"runtime", copy_runtime_}});
  add("steering", steered_boards_,
      say("boards bred from the comparisons in {copy}", {{"copy", copy}}));
  add("screening", screened_boards_, say("boards tried for leads on {copy}", {{"copy", copy}}));
  add("repeats", repeated_boards_,
      say_counted("stored boards that {subject} answered again, in {count} new host",
                  "stored boards that {subject} answered again, in {count} new hosts", rounds_,
                  {{"subject", result_.subject}}));
}

}  // namespace sharkcheck
