#include "harness/solvers/campaign/pool.h"

#include "properties/driver/streams.h"
#include "support/errors.h"

namespace sharkcheck {
namespace {

constexpr size_t kFewestCasesInTask = 64;
constexpr double kSuspiciousCpuSeconds = 0.25;
constexpr double kSuspiciousWallSeconds = 3;
constexpr double kSecondsBetweenBatches = 0.25;
/// More than a worker's log holds.
constexpr size_t kMostCasesInHistory = 200'000;
// Each death costs a new worker, which must catch up. A check bears some, and more as it goes on.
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

Pool::Pool(Session& session, std::vector<const SolverInfo*> solvers, WorkerLimits limits,
           OnLead on_lead, OnDeath on_death)
    : session_(session),
      solvers_(std::move(solvers)),
      limits_(limits),
      on_lead_(std::move(on_lead)),
      on_death_(std::move(on_death)) {
  if (solvers_.size() > kMostSubjects) throw InputError("one run takes at most 256 solvers");
}

Task Pool::task(std::string check, std::function<void(Driver&)> work) const {
  return {std::move(check), [solvers = solvers_, work = std::move(work)](const Channel& channel) {
            Driver driver(solvers, channel);
            work(driver);
          }};
}

std::vector<Task> Pool::replay_tasks(const std::string& check, std::span<const Case> cases) const {
  const size_t length = std::max(kFewestCasesInTask, cases.size() / (8 * session_.options().jobs));
  std::vector<Task> tasks;
  for (size_t first = 0; first < cases.size(); first += length) {
    const auto part = cases.subspan(first, std::min(length, cases.size() - first));
    tasks.push_back(task(check, [part](Driver& driver) { check_stored(driver, part); }));
  }
  return tasks;
}

void Pool::note_if_stalled(Worker& worker) {
  const int subject = worker.state().running;
  const Process& process = worker.process();
  const bool is_slow = process.cpu_seconds() > kSuspiciousCpuSeconds ||
                       process.wall_seconds() > kSuspiciousWallSeconds;
  const std::optional<Case> start = worker.state().current;
  if (worker.ended() || !is_slow || subject < 0 || !start || is_halted() || retired_[subject])
    return;
  session_.note_stall(solvers_[subject]->name, process.wall_seconds(), *start);
}

void Pool::take_leads(Job& job) {
  Worker& worker = *job.worker;
  std::atomic<uint64_t>& backlog = worker.state().backlog;
  if (on_batch_ && !worker.ended() && backlog < kLongestBacklog &&
      job.since_batch.seconds() < kSecondsBetweenBatches)
    return;
  backlog = 0;
  std::map<int, std::vector<CallFailure>> batches;
  for (Lead& lead : worker.take_leads()) {
    if (!on_batch_ || lead.subject < 0) {
      on_lead_(lead);
    } else if (!retired_[lead.subject]) {
      const size_t call = extend(job.histories[lead.subject], lead);
      batches[lead.subject].push_back({call, std::move(lead.failure)});
    }
  }
  for (auto& [subject, seen] : batches) {
    on_batch_(subject, job.histories[subject], std::move(seen));
    forget_the_oldest(job.histories[subject]);
  }
  job.since_batch = {};
}

bool Pool::go_on_past_death(int subject) {
  const Worker& worker = *dead_->worker;
  const std::string& check = dead_->task->check;
  const Kind kind = worker.death()->kind;
  uint64_t& deaths = deaths_passed_[{check, subject}];
  deaths += kind == Kind::kTimeout || kind == Kind::kMemory ? kDeathsInSlowOne : 1;
  const uint64_t cases = tally(check).cases + worker.state().tally.cases;
  const bool is_borne = deaths <= kDeathsInCheck + cases / kCasesForOneMoreDeath;
  dead_->goes_on = true;
  dead_->briefing.turns_taken = worker.state().turns;
  dead_->briefing.absent[subject] = !is_borne;
  return is_borne && worker.state().cases_in_turn <= 1;
}

void Pool::tend(Job& job, bool stop) {
  Worker& worker = *job.worker;
  const Task& task = *job.task;
  worker.update();
  if (stop) note_if_stalled(worker);
  // A slice does not end in the middle of a long call, or a short slice could never show a hang.
  const bool is_due = task.slice && task.slice->passed() && worker.state().tally.offered > 0;
  if (stop || (is_due && worker.process().wall_seconds() == 0)) worker.stop();

  take_leads(job);
  // Whoever interrupted this process may have signalled the workers too.
  const bool died = worker.death() && !(interrupted() && worker.death()->kind == Kind::kKilled);
  dead_ = &job;
  if (died) on_death_(worker, task);
  dead_ = nullptr;
  for (size_t subject = 0; subject < solvers_.size(); ++subject) {
    if (retired_[subject]) worker.state().retired[subject] = true;
  }
  if (!worker.ended()) return;

  // A task that runs again would count its cases twice.
  const bool goes_on = std::exchange(job.goes_on, false) && !stop && !is_due;
  const bool again = died && !stop && !is_halted() && !task.slice && !goes_on;
  const Tally& tally = worker.state().tally;
  if (!again) {
    cases_ += tally.cases;
    tallies_[task.check] += tally;
    seconds_[task.check] += job.clock.seconds();
    session_.cover(tally.situations);
  }
  if (!again && !goes_on) {
    job.task.reset();
    job.briefing = {};
  }
  job.worker.reset();
  job.histories.clear();
}

void Pool::show_progress(const std::vector<Job>& jobs) {
  uint64_t cases = cases_;
  std::string_view stage;
  for (const Job& job : jobs) {
    if (!job.worker) continue;
    cases += job.worker->state().tally.cases;
    session_.cover(job.worker->state().tally.situations);
    if (stage.empty()) stage = job.task->check;
  }
  session_.show_progress(stage, cases);
}

bool Pool::run(const NextTask& next, const std::function<void()>& meanwhile) {
  std::vector<Job> jobs(session_.options().jobs);
  while (true) {
    const bool stop = is_halted() || session_.search_end().passed();
    std::vector<Process*> workers;
    for (size_t index = 0; index < jobs.size(); ++index) {
      Job& job = jobs[index];
      if (job.worker) tend(job, stop || is_halted());
      if (stop || is_halted()) continue;
      if (!job.task) job.task = next(static_cast<int>(index));
      if (job.task && !job.worker) {
        if (on_batch_) job.briefing.reports = Briefing::Reports::kWithCalls;
        job.worker = std::make_unique<Worker>(job.task->work, limits_, retired_, job.briefing);
        job.clock = {};
      }
      if (job.worker) workers.push_back(&job.worker->process());
    }
    show_progress(jobs);
    if (stop) return false;
    if (is_halted()) continue;
    if (workers.empty()) return true;
    meanwhile();
    Process::wait_for_any(workers);
  }
}

bool Pool::run(std::vector<Task> tasks) {
  size_t taken = 0;
  return run([&](int /*job*/) -> std::optional<Task> {
    if (taken == tasks.size()) return std::nullopt;
    return std::move(tasks[taken++]);
  });
}

Tally Pool::tally(const std::string& check) const {
  return tallies_.contains(check) ? tallies_.at(check) : Tally{};
}

double Pool::seconds(const std::string& check) const {
  return seconds_.contains(check) ? seconds_.at(check) : 0;
}

void Pool::count_for(int subject, Result& result) const {
  result.boards += total().by_subject[subject];
  result.positions += total().positions_by_subject[subject];
  result.seconds = session_.search_seconds();
}

Tally Pool::total() const {
  Tally sum;
  for (const auto& entry : tallies_) sum += entry.second;
  return sum;
}

}  // namespace sharkcheck
