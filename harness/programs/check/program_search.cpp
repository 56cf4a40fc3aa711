#include "harness/programs/check/program_search.h"

#include <algorithm>
#include <future>

#include "game/writer.h"
#include "harness/core/session/findings.h"
#include "harness/core/session/known.h"
#include "harness/programs/check/steering.h"
#include "harness/programs/running/languages/toolchain.h"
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
/// Most faults show within these directed boards, so nothing else gets a turn before them.
constexpr uint64_t kOpeningBoards = 4096;
constexpr double kLongestOpening = 1;
/// A fault that shows in half of all processes gets through so many less than once in 4,000 times.
constexpr int kRounds = 12;
constexpr double kMostForRounds = 0.25;
/// About what a fast C++ program gets in five seconds on two cores. Copies' boards count.
constexpr uint64_t kEnoughBoards = 300'000;
constexpr uint64_t kEnoughSteeredBoards = 100'000;
/// Live boards are small, so in this share of the time they give many more unrelated games.
constexpr double kShareForLive = 0.15;
/// Of all jobs' time. The first job alone steers, and gives at most kMostSteering of its own. The
/// others give as much to a fast copy, if the language has one.
constexpr double kShareForSteering = 0.4;
constexpr double kMostSteering = 0.8;
/// With less time left, the copy that steers would hardly be built by the end.
constexpr double kSecondsToStartSteering = 3;
/// Beside the built-in corpus. Those that once failed are the nearest to what was changed.
constexpr size_t kUsersBoardsToSteerFrom = 64;
constexpr int kMostKnownHangs = 8;
constexpr double kSuspiciousSeconds = 0.9;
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

struct ProgramSearch::Job {
  ProgramSubject& subject;
  std::unique_ptr<Generator> generator;
  std::unique_ptr<Generator> live;
  uint64_t copy_seed = 0;
  CopyKind copy = CopyKind::kNone;
  double seconds_for_rounds = 0;
  std::future<std::unique_ptr<Steering>> steering_build;
  std::unique_ptr<Steering> steering;
  enum Source { kDirected, kLive, kSteered, kRepeated } source = kDirected;  ///< Of `boards`.
  std::array<double, 4> seconds_on{};  ///< By source, generating and running.
  uint64_t directed_boards = 0;
  int restarts = 0;  ///< As of when it took its boards.
  std::vector<Board> boards;
  std::vector<Summary> summaries;
  bool on_stored = true;
  bool is_fresh = false;
  /// Its runner has run other boards since, so it could not weigh another lead of this batch.
  bool has_shrunk = false;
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
    job.is_fresh = stored_taken_ >= plan_.first_fresh && stored_taken_ < plan_.stored.size();
    const size_t left =
        job.is_fresh ? 1 : std::max(plan_.first_fresh, stored_taken_) - stored_taken_;
    const size_t count = std::min({job.batch, kLargestStoredBatch, left});
    const auto first = plan_.stored.begin() + std::exchange(stored_taken_, stored_taken_ + count);
    job.boards.assign(first, first + count);
    job.restarts = restarts_;
  }
  job.on_stored = !job.boards.empty();
  if (job.on_stored) return !plan_.end.passed();
  if (plan_.sheet != nullptr) return false;
  generate(job);
  if (!plan_.directed_end.passed() && !has_enough_evidence()) return true;
  // What the copy has just failed is still tried on the program.
  job.copy = CopyKind::kNone;
  return job.source == Job::kSteered && !job.boards.empty() && !plan_.end.passed();
}

bool ProgramSearch::has_enough_evidence() {
  if (!plan_.earliest_end.passed()) return false;
  const std::lock_guard lock(mutex_);
  return !plan_.varied || (result_.boards + steered_boards_ + screened_boards_ >= kEnoughBoards &&
                           (!expects_steering_ || steered_boards_ >= kEnoughSteeredBoards));
}

bool ProgramSearch::repeat_stored(Job& job) {
  Runner& runner = job.subject.runner();
  const std::lock_guard lock(mutex_);
  if (rounds_ == kRounds || job.seconds_on[Job::kRepeated] >= job.seconds_for_rounds ||
      plan_.first_fresh == 0 || runner.mode() == "fresh")
    return false;
  ++rounds_;
  runner.replace_host();
  job.source = Job::kRepeated;
  job.boards.assign(plan_.stored.begin(), plan_.stored.begin() + plan_.first_fresh);
  return true;
}

void ProgramSearch::generate(Job& job) {
  const bool varies = plan_.varied && (job.directed_boards >= kOpeningBoards ||
                                       job.seconds_on[Job::kDirected] >= kLongestOpening);
  if (varies && !plan_.directed_end.passed() && repeat_stored(job)) return;
  const double spent = job.clock.seconds() - job.seconds_on[Job::kRepeated];
  const double steering_share =
      std::min(kMostSteering, kShareForSteering * session_.options().jobs);
  if (varies && job.copy != CopyKind::kNone &&
      job.seconds_on[Job::kSteered] < steering_share * spent) {
    steer(job);
    if (job.steering) return;
  }
  const bool is_live = varies && job.seconds_on[Job::kLive] <
                                     kShareForLive * (spent - job.seconds_on[Job::kSteered]);
  job.source = is_live ? Job::kLive : Job::kDirected;
  job.boards.resize(job.batch);
  job.boards.resize((is_live ? job.live : job.generator)
                        ->fill(job.boards, plan_.directed_end.at_most(kSecondsInBatch)));
  if (!is_live) job.directed_boards += job.boards.size();
}

void ProgramSearch::steer(Job& job) try {
  if (!job.steering && !job.steering_build.valid()) {
    if (plan_.directed_end.seconds_left() < kSecondsToStartSteering) {
      job.copy = CopyKind::kNone;
      return;
    }
    job.steering_build = std::async(
        std::launch::async, [&built = job.subject.built(), seed = job.copy_seed, kind = job.copy] {
          return std::make_unique<Steering>(built.source.text, built.options.build,
                                            built.options.run, seed, kind);
        });
  }
  if (!job.steering) {
    if (job.steering_build.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    job.steering = job.steering_build.get();
    const size_t starts =
        std::min(plan_.stored.size(), plan_.first_fresh + kUsersBoardsToSteerFrom);
    if (job.copy == CopyKind::kProbed)
      job.steering->start_from(std::span(plan_.stored).first(starts));
  }
  job.source = Job::kSteered;
  const uint64_t before = job.steering->boards();
  job.boards = job.steering->advance(plan_.directed_end);
  const std::lock_guard lock(mutex_);
  (job.copy == CopyKind::kProbed ? steered_boards_ : screened_boards_) +=
      job.steering->boards() - before;
  if (job.steering->language() != job.subject.built().program->language())
    copy_runtime_ = job.steering->language();
} catch (const BuildError& error) {
  const bool was_probed = std::exchange(job.copy, CopyKind::kNone) == CopyKind::kProbed;
  job.steering.reset();
  const std::lock_guard lock(mutex_);
  if (was_probed) expects_steering_ = false;
  if (!interrupted()) {
    add_once(result_.notes,
             say(was_probed ? marked("The program could not steer the search: {reason}.")
                            : marked("No fast copy gave leads: {reason}."),
                 {{"reason", in_brief(error)}}));
  }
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
  if (!job.on_stored && job.source == Job::kRepeated) repeated_boards_ += boards.size();
  if (job.on_stored && job.restarts == restarts_) stored_done_ += boards.size();
  result_.situations |= seen;
  session_.cover(seen);
  uint64_t cases = 0;
  for (const Result& result : session_.report().results) cases += result.boards;
  session_.show_progress(result_.subject, cases);
}

std::vector<std::optional<Failure>> ProgramSearch::news_in(Job& job, std::span<const Board> boards,
                                                           std::span<const Reply> replies) {
  std::vector<std::optional<Failure>> news(replies.size());
  Experiment failed{{}, job.subject.built().options.build.sanitize};
  std::vector<CallFailure> seen;
  std::vector<size_t> places;
  for (size_t at = 0; at < replies.size(); ++at) {
    std::optional<Failure> failure = judge_reply(replies[at], boards[at]);
    if (!failure ||
        (plan_.only_accidents && !failure->is_accident() && failure->kind != Kind::kFlood))
      continue;
    seen.push_back({places.size(), std::move(*failure)});
    places.push_back(at);
    failed.calls.push_back({Call::Method::kEveryCheck, {boards[at]}});
  }
  if (seen.empty()) return news;
  const std::lock_guard lock(mutex_);
  const std::vector<bool> known = sift_known(session_, result_, job.subject, failed, seen);
  for (auto& [call, failure] : seen) {
    if (!known[call]) {
      news[places[call]] = std::move(failure);
    } else if (failure.kind == Kind::kTimeout) {
      result_.remarks.miss(say("A known hang took time that was due to the search."));
      if (++known_hangs_ == kMostKnownHangs) stopped_ = true;
    }
  }
  return news;
}

bool ProgramSearch::investigate(Job& job, size_t index, const Reply& reply,
                                const Failure& failure) {
  const std::lock_guard lock(mutex_);
  if (stopped_ || !is_worth_confirming(result_, failure)) return true;
  ProgramSubject& subject = job.subject;
  Lead lead{0, failure, Experiment::on(*failure.start), result_.boards + 1};
  lead.experiment.sanitized = subject.built().options.build.sanitize;
  auto [finding, is_settled] = confirm_new(session_, result_, subject, lead);
  if (is_settled) return true;
  if (reply.hash_seed != 0 && (!finding || finding->intermittent)) {
    if (auto seeded = with_hash_seed(subject, lead, reply.hash_seed, session_.end())) {
      if (finding) seeded->one_in = finding->one_in;
      finding = std::move(seeded);
    }
  }
  // The runner has already weighed a warm reply that is no answer.
  const bool may_be_mode = !finding && reply.warm && reply.ending == Ending::kAnswered;
  if (may_be_mode && subject.runner().blame_mode(index, reply, session_.end())) return false;
  if (may_be_mode && session_.end().passed()) {
    if (!interrupted())
      session_.report().errors.push_back(
          say("the time ran out before a wrong answer could be confirmed, on") + "\n" +
          to_text(*failure.start));
    stopped_ = true;
    return false;
  }
  if (!finding) finding = unconfirmed(subject, lead);
  const Kind kind = finding->failure.kind;
  const bool is_slow = kind == Kind::kTimeout || kind == Kind::kMemory || kind == Kind::kFlood;
  if ((is_slow && plan_.sheet == nullptr) || !session_.options().keep_going) stopped_ = true;
  job.has_shrunk = true;
  record(session_, result_, subject, std::move(*finding),
         subject.runner().mode() == "fresh" ? kFreshShrinkSeconds : kWarmShrinkSeconds);
  return true;
}

size_t ProgramSearch::run_boards(Job& job, std::span<const Board> boards) {
  // A board that has begun may use its whole time limit, or a hang could pass unseen.
  const Stopwatch running;
  Runner& runner = job.subject.runner();
  std::vector<Reply> replies;
  if (!job.is_fresh) {
    replies = runner.run(boards, plan_.end);
  } else if (auto reply = runner.run_fresh(boards[0], plan_.end)) {
    replies = {std::move(*reply)};
  }
  const auto begun = boards.first(std::min(boards.size(), replies.size() + 1));
  job.summaries.resize(begun.size());
  summarize(begun, job.summaries);
  const bool was_slow = job.was_far_slower_than_usual(running.seconds());
  if (was_slow && replies.size() < boards.size() && plan_.end.passed()) {
    const std::lock_guard lock(mutex_);
    if (result_.findings.empty())
      session_.note_stall(result_.subject, running.seconds(), begun.back());
  }
  if (plan_.sheet != nullptr) replies.resize(plan_.sheet->enter(stored_done_, replies));
  const std::vector<std::optional<Failure>> news = news_in(job, boards, replies);
  size_t counted = 0;
  for (size_t at = 0; at < replies.size() && !stopped_; ++at) {
    const std::optional<Failure>& failure = news[at];
    if (!failure) continue;
    account(job, boards.subspan(counted, at - counted));
    counted = at;
    if (!investigate(job, at, replies[at], *failure)) return at;
    if (std::exchange(job.has_shrunk, false) || stopped_) {
      account(job, boards.subspan(at, 1));
      return at + 1;
    }
  }
  if (!stopped_) account(job, boards.subspan(counted, replies.size() - counted));
  return replies.size();
}

void ProgramSearch::work(ProgramSubject& subject, size_t index) {
  const uint64_t seed = session_.seed_for(1 + index);
  Job job{subject, plan_.profile->make(seed), find_profile("live").make(derive_seed(seed, 0))};
  subject.runner().draw_hash_seeds_from(derive_seed(seed, 1));
  job.copy_seed = index == 0 ? session_.seed_for(0) : derive_seed(seed, 2);
  job.seconds_for_rounds = kMostForRounds * plan_.directed_end.seconds_left();
  const CopyKind kind = index == 0 ? CopyKind::kProbed : CopyKind::kFast;
  const BuiltProgram& built = subject.built();
  if (built.program->has_copy(kind) && !built.options.build.sanitize &&
      subject.runner().mode() != "fresh")
    job.copy = kind;
  if (job.copy == CopyKind::kProbed) {
    const std::lock_guard lock(mutex_);
    expects_steering_ = true;
  }
  for (Stopwatch turn; !stopped_ && take_boards(job); turn = {}) {
    const Stopwatch batch;
    for (std::span<const Board> left = job.boards;
         !left.empty() && !stopped_ && !plan_.end.passed();) {
      const std::string mode = subject.runner().mode();
      left = left.subspan(run_boards(job, left));
      if (subject.runner().mode() == mode) {
        if (plan_.sheet != nullptr && plan_.sheet->ends_after(stored_done_)) stopped_ = true;
        continue;
      }
      // What the abandoned mode passed is in doubt, so the stored boards run again.
      const std::lock_guard lock(mutex_);
      stored_taken_ = stored_done_ = 0;
      ++restarts_;
      job.batch = 1;
      break;
    }
    const auto fitting = static_cast<double>(job.boards.size()) * kSecondsInBatch / batch.seconds();
    if (!job.on_stored) job.seconds_on[job.source] += turn.seconds();
    if (!job.boards.empty() && job.source == Job::kDirected)
      job.batch = static_cast<size_t>(
          std::clamp<double>(fitting, 1, std::min(2 * job.batch, kLargestBatch)));
  }
  const std::lock_guard lock(mutex_);
  for (const Message& note : subject.runner().notes()) add_once(result_.notes, note);
  result_.program_seconds += subject.runner().program_seconds();
  if (!subject.runner().notes().empty()) result_.mode = subject.runner().mode();
}

void ProgramSearch::run(ProgramSubject& first) {
  const double began = session_.search_seconds();
  const int jobs = session_.options().jobs;
  parallel_for(jobs, jobs, [&](size_t index) {
    try {
      if (index == 0) return work(first, index);
      ProgramSubject subject(first.built());
      work(subject, index);
    } catch (...) {
      stopped_ = true;
      throw;
    }
  });
  report_copies_and_rounds();
  result_.seconds += session_.search_seconds() - began;
  result_.stored_run += stored_done_;
  result_.finished = true;
}

}  // namespace sharkcheck
