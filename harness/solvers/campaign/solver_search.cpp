#include "harness/solvers/campaign/solver_search.h"

#include "game/writer.h"
#include "harness/core/session/known.h"
#include "harness/solvers/campaign/opinions.h"
#include "harness/solvers/workers/fuzz_target.h"
#include "support/errors.h"

namespace sharkcheck {
namespace {

constexpr const char* kCorpus = "corpus";
constexpr size_t kFewestCasesInTask = 64;
constexpr double kSuspiciousCpuSeconds = 0.25;
constexpr double kSuspiciousWallSeconds = 3;
constexpr double kSecondsBetweenBatches = 0.25;
/// More than a worker's log holds.
constexpr size_t kMostCasesInHistory = 200'000;
/// Beyond those that each retire a solver, so many workers may be killed from outside.
constexpr size_t kMostKills = 100;
// Each known death costs a new worker, which must catch up. A check bears some, and more as it goes
// on.
constexpr uint64_t kDeathsInCheck = 128;
constexpr uint64_t kCasesForOneMoreDeath = 5000;
constexpr uint64_t kDeathsInSlowOne = 32;

/// Adds the calls of `lead` to `history`, and gives the index of the one that failed.
size_t extend(Experiment& history, Lead& lead) {
  std::vector<Call>& calls = history.calls;
  const size_t had = calls.size();
  std::move(lead.experiment.calls.begin(), lead.experiment.calls.end(), std::back_inserter(calls));
  history.sanitized = lead.experiment.sanitized;
  const Case& start = lead.failure.start.value();
  // A batch is sent with the first of its failures, so the call before may be the one.
  for (size_t at = calls.size(); at > 0 && at >= had; --at) {
    if (std::count(calls[at - 1].cases.begin(), calls[at - 1].cases.end(), start) > 0)
      return at - 1;
  }
  calls.push_back({Call::Method::kEveryCheck, {start}});
  return calls.size() - 1;
}

void forget_the_oldest(Experiment& history) {
  auto kept = history.calls.end();
  for (size_t cases = 0; kept != history.calls.begin() && cases < kMostCasesInHistory;)
    cases += (--kept)->cases.size();
  history.calls.erase(history.calls.begin(), kept);
}

}  // namespace

Result* recheck_reader(Session& session, const std::vector<Finding>& stored, WorkerLimits limits) {
  SolverSubject reader(limits);
  Result result = result_for(reader);
  result.fewest = 0;
  result.finished = true;
  recheck_stored(session, result, reader, stored);
  const auto is_own = [&](const Finding& finding) { return finding.subject == result.subject; };
  if (result.verdict() == Verdict::kPass && std::ranges::none_of(stored, is_own)) return nullptr;
  return &session.report().results.emplace_back(std::move(result));
}

SolverSearch::SolverSearch(Session& session, std::vector<const SolverInfo*> solvers,
                           WorkerLimits limits, bool halts_at_first_finding)
    : SearchLoop(session, halts_at_first_finding), solvers_(std::move(solvers)), limits_(limits) {
  if (solvers_.size() > kMostSubjects) throw InputError("one run takes at most 256 solvers");
  for (const SolverInfo* solver : solvers_)
    results_.push_back(&session.add_result(SolverSubject(*solver, limits)));
}

SolverSubject SolverSearch::subject_at(int subject) const {
  return subject >= 0 ? SolverSubject(*solvers_[subject], limits_) : SolverSubject(limits_);
}

Result& SolverSearch::result_of(int subject) {
  if (subject >= 0) return *results_[subject];
  if (reader_ == nullptr) reader_ = &session_.add_result(subject_at(subject));
  return *reader_;
}

void SolverSearch::run(const std::function<bool()>& search) {
  try {
    conclude(replay_stored() && search());
  } catch (const HarnessError&) {
    conclude(false);
    throw;
  }
  for (Result* result : results_) add_opinions(*result, solvers_, limits_, session_.end());
}

bool SolverSearch::replay_stored() {
  const StoredCases stored = session_.open_stored(true);
  stored_ = stored.built_in;
  stored_.insert(stored_.end(), stored.supplied.begin(), stored.supplied.end());
  for (int index = 0; index < std::ssize(solvers_); ++index) {
    SolverSubject subject = subject_at(index);
    Result& result = result_of(index);
    result.stored_due += stored_.size();
    if (const OldSolvers& old = session_.options().old_solvers)
      meet_old_version(session_, result, subject, [&] { return old(subject.name()); });
    has_baseline_ = has_baseline_ || result.baseline;
    recheck_stored(session_, result, subject, stored.findings);
  }
  reader_ = recheck_reader(session_, stored.findings, limits_);
  for (Result& result : session_.report().results) {
    for (const Finding& finding : result.findings) after_finding(result, finding.failure);
  }
  const bool done = run_cases(kCorpus, stored_);
  session_.report().checks.push_back(
      {kCorpus, tally(kCorpus).cases, "stored cases, each through every check"});
  return done;
}

void SolverSearch::conclude(bool finished) {
  for (int index = 0; index < std::ssize(solvers_); ++index) {
    Result& result = result_of(index);
    for (const auto& [check, counts] : tallies_) {
      result.boards += counts.by_subject[index];
      result.positions += counts.positions_by_subject[index];
    }
    result.stored_run += tally(kCorpus).offered;
    result.finished = finished;
  }
}

Task SolverSearch::task(std::string check, std::function<void(Driver&)> work) const {
  return {std::move(check), [this, work = std::move(work)](const Channel& channel) {
            Driver driver(solvers_, channel);
            work(driver);
          }};
}

bool SolverSearch::run_tasks(NextTask next, std::function<void()> meanwhile) {
  next_ = std::move(next);
  meanwhile_ = std::move(meanwhile);
  jobs_ = std::vector<WorkerJob>(session_.options().jobs);
  return run_jobs(session_.search_end());
}

bool SolverSearch::run_tasks(std::vector<Task> tasks) {
  size_t taken = 0;
  return run_tasks([&](int /*job*/) -> std::optional<Task> {
    if (taken == tasks.size()) return std::nullopt;
    return std::move(tasks[taken++]);
  });
}

std::vector<Task> SolverSearch::tasks_on(const std::string& check, std::span<const Case> cases,
                                         size_t length, bool sanitized) const {
  std::vector<Task> tasks;
  for (size_t first = 0; first < cases.size(); first += length) {
    const auto part = cases.subspan(first, std::min(length, cases.size() - first));
    const Call call{.cases = {part.begin(), part.end()}};
    tasks.push_back({check, work_for(solvers_, {Request::Type::kStored, {{call}, sanitized}})});
  }
  return tasks;
}

bool SolverSearch::run_cases(const std::string& check, std::span<const Case> cases) {
  const size_t length = std::max(kFewestCasesInTask, cases.size() / (8 * session_.options().jobs));
  return run_tasks(tasks_on(check, cases, length, false));
}

bool SolverSearch::start(int job) {
  WorkerJob& free = jobs_[job];
  if (!free.task) free.task = next_(job);
  if (!free.task) return false;
  if (has_baseline_) free.briefing.reports = Briefing::Reports::kWithCalls;
  for (size_t subject = 0; subject < solvers_.size(); ++subject) {
    if (results_[subject]->retired) free.briefing.absent.set(subject);
  }
  free.worker = std::make_unique<Worker>(free.task->work, limits_, free.briefing);
  free.clock = {};
  return true;
}

bool SolverSearch::tend(int job, bool stop) {
  WorkerJob& busy = jobs_[job];
  Worker& worker = *busy.worker;
  const Task& task = *busy.task;
  worker.update();
  if (stop) note_if_stalled(worker);
  // A task is not ended in the middle of a long call, or a short one could never show a hang.
  const bool is_due = task.until && task.until->passed() && worker.state().tally.offered > 0;
  if (stop || (is_due && worker.process().wall_seconds() == 0)) worker.stop();

  take_leads(busy);
  // Whoever interrupted this process may have signalled the workers too.
  const bool died = worker.death() && !(interrupted() && worker.death()->kind == Kind::kKilled);
  if (died) take_death(busy);
  for (size_t subject = 0; subject < solvers_.size(); ++subject) {
    if (results_[subject]->retired) worker.state().retired[subject] = true;
  }
  if (!worker.ended()) return true;

  const bool goes_on = busy.goes_on && !stop && !is_due;
  const bool starts_again = died && !stop && !is_halted() && !task.until && !goes_on;
  // A task that starts again would count its cases twice.
  if (!starts_again) {
    tallies_[task.check] += worker.state().tally;
    seconds_[task.check] += busy.clock.seconds();
    session_.cover(worker.state().tally.situations);
  }
  busy = starts_again || goes_on ? WorkerJob{.task = task, .briefing = busy.briefing} : WorkerJob{};
  return false;
}

void SolverSearch::wait() {
  if (meanwhile_) meanwhile_();
  std::vector<Process*> workers;
  for (const WorkerJob& job : jobs_) {
    if (job.worker) workers.push_back(&job.worker->process());
  }
  Process::wait_for_any(workers);
}

void SolverSearch::show_progress() {
  uint64_t cases = 0;
  for (const auto& [check, counts] : tallies_) cases += counts.cases;
  std::string_view stage;
  for (const WorkerJob& job : jobs_) {
    if (!job.worker) continue;
    cases += job.worker->state().tally.cases;
    session_.cover(job.worker->state().tally.situations);
    if (stage.empty()) stage = job.task->check;
  }
  session_.show_progress(stage, cases);
}

bool SolverSearch::can_go_on(Result& result, const Failure& failure) {
  if (&result == reader_ || !failure.is_accident() || failure.kind == Kind::kException) return true;
  result.remarks.skip("It takes its process down, so the run went on without it.");
  return false;
}

void SolverSearch::note_if_stalled(Worker& worker) {
  const int subject = worker.state().running;
  const Process& process = worker.process();
  const bool is_slow = process.cpu_seconds() > kSuspiciousCpuSeconds ||
                       process.wall_seconds() > kSuspiciousWallSeconds;
  const std::optional<Case> given = worker.state().current;
  if (worker.ended() || !is_slow || subject < 0 || !given || is_halted()) return;
  if (!result_of(subject).retired) note_stall(result_of(subject), process.wall_seconds(), *given);
}

void SolverSearch::take_leads(WorkerJob& job) {
  Worker& worker = *job.worker;
  std::atomic<uint64_t>& backlog = worker.state().backlog;
  if (has_baseline_ && !worker.ended() && backlog < kLongestBacklog &&
      job.since_batch.seconds() < kSecondsBetweenBatches)
    return;
  backlog = 0;
  std::map<int, std::vector<CallFailure>> batches;
  for (Lead& lead : worker.take_leads()) {
    if (!has_baseline_ || lead.subject < 0) {
      take_lead(lead);
    } else if (!result_of(lead.subject).retired) {
      const size_t call = extend(job.histories[lead.subject], lead);
      batches[lead.subject].push_back({call, std::move(lead.failure)});
    }
  }
  for (auto& [subject, seen] : batches) {
    take_batch(subject, job.histories[subject], std::move(seen));
    forget_the_oldest(job.histories[subject]);
  }
  job.since_batch = {};
}

void SolverSearch::take_lead(const Lead& lead) {
  Result& result = result_of(lead.subject);
  SolverSubject subject = subject_at(lead.subject);
  if (is_news(result, lead.failure)) follow(result, subject, lead);
}

void SolverSearch::take_batch(int subject, const Experiment& history,
                              std::vector<CallFailure> seen) {
  Result& result = result_of(subject);
  SolverSubject solver = subject_at(subject);
  std::erase_if(seen, [&](const CallFailure& one) { return !is_news(result, one.failure); });
  const std::vector<bool> known = sift_known(session_, result, solver, history, seen);
  for (size_t at = 0; at < seen.size(); ++at) {
    if (!known[at] && is_news(result, seen[at].failure) && !leave_open(result, seen[at].failure))
      follow(result, solver, lead_from(history, seen[at]));
  }
}

void SolverSearch::take_death(WorkerJob& job) {
  const Worker& worker = *job.worker;
  const int running = worker.state().running;
  const Failure& death = *worker.death();
  const auto give_up = [&] {
    throw HarnessError("a worker (" + job.task->check +
                       ") failed, and no one solver does so again. " + death.detail +
                       (death.start ? "\nIts last case:\n" + to_text(*death.start) : ""));
  };
  if (++deaths_ > kMostKills + solvers_.size() * jobs_.size()) give_up();
  if (running >= 0 && result_of(running).retired) return;
  if (running != kHarness && blame(job, worker.suspect(running), false)) return;
  if (death.kind == Kind::kKilled) return;  // From outside, then.

  // Solvers share a worker, so one may have died of what another did to its memory. Being wrong on
  // the case does not make a solver the cause, though.
  for (int other = kTextReader; other < std::ssize(solvers_); ++other) {
    if (other == kHarness) continue;
    Lead lead = worker.suspect(other);
    lead.experiment.sanitized = has_fuzz_targets();
    if (blame(job, lead, true)) return;
  }
  const bool is_shared = death.kind == Kind::kMemory && solvers_.size() > 1;
  if (running == kHarness || is_shared) give_up();
  SolverSubject subject = subject_at(running);
  keep(result_of(running), subject, unconfirmed(subject, worker.suspect(running)));
  drop(running);
}

bool SolverSearch::blame(WorkerJob& job, const Lead& lead, bool only_accidents) {
  const bool was_running = lead.subject == job.worker->state().running;
  const bool has_calls = !lead.experiment.calls.empty();
  const bool was_called = has_calls || (was_running && lead.failure.start);
  if (!was_called || lead.failure.start.has_value() != (lead.subject >= 0)) return false;
  Result& result = result_of(lead.subject);
  SolverSubject subject = subject_at(lead.subject);
  const CallFailure last{lead.experiment.calls.size() - 1, lead.failure};
  const bool is_known = was_running && has_calls &&
                        sift_known(session_, result, subject, lead.experiment, {&last, 1})[0];
  const auto shows_again = [&](const std::optional<Finding>& finding) {
    return finding && (!only_accidents || finding->failure.is_accident());
  };
  const Fate fate = is_known ? Fate::kKnown : follow(result, subject, lead, shows_again);
  if (fate == Fate::kRecorded) drop(lead.subject);
  if (fate == Fate::kKnown) go_on_past_death(job, lead.subject);
  return fate != Fate::kDropped;
}

void SolverSearch::drop(int subject) {
  result_of(subject).retired = true;
  if (subject == kTextReader) halt();  // Its tasks cannot run without it.
}

void SolverSearch::go_on_past_death(WorkerJob& job, int subject) {
  const WorkerState& state = job.worker->state();
  const std::string& check = job.task->check;
  const Kind kind = job.worker->death()->kind;
  --deaths_;
  uint64_t& deaths = known_deaths_[{check, subject}];
  deaths += kind == Kind::kTimeout || kind == Kind::kMemory ? kDeathsInSlowOne : 1;
  const uint64_t cases = tally(check).cases + state.tally.cases;
  const bool is_borne = deaths <= kDeathsInCheck + cases / kCasesForOneMoreDeath;
  job.goes_on = true;
  job.briefing.turns_taken = state.turns;
  job.briefing.absent[subject] = !is_borne;
  if (is_borne && state.cases_in_turn <= 1) return;
  result_of(subject).remarks.miss(
      "A known failure takes its process down, so it had only part of the check '" + check + "'.");
}

}  // namespace sharkcheck
