#include "harness/campaign/pool.h"

#include "support/errors.h"

namespace sharkcheck {
namespace {

constexpr size_t kFewestCasesInTask = 64;
constexpr double kSuspiciousCpuSeconds = 0.25;
constexpr double kSuspiciousWallSeconds = 3;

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
    tasks.push_back(task(check, [part](Driver& driver) {
      Reference reference;
      for (const Case& start : part) {
        reference.reset(start);
        driver.cover(survey(start));
        driver.report(driver.each_solver(
            start, [&](CrossCheck& cross) { return cross.everything(reference); }));
      }
    }));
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

void Pool::tend(Job& job, bool stop) {
  Worker& worker = *job.worker;
  const Task& task = *job.task;
  worker.update();
  if (stop) note_if_stalled(worker);
  // A slice does not end in the middle of a long call, or a short slice could never show a hang.
  const bool is_due = task.slice && task.slice->passed() && worker.state().tally.offered > 0;
  if (stop || (is_due && worker.process().wall_seconds() == 0)) worker.stop();

  for (const Lead& lead : worker.take_leads()) on_lead_(lead);
  // Whoever interrupted this process may have signalled the workers too.
  const bool died = worker.death() && !(interrupted() && worker.death()->kind == Kind::kKilled);
  if (died) on_death_(worker, task);
  for (size_t subject = 0; subject < solvers_.size(); ++subject) {
    if (retired_[subject]) worker.state().retired[subject] = true;
  }
  if (!worker.ended()) return;

  // A task that runs again would count its cases twice.
  const bool again = died && !stop && !is_halted() && !task.slice;
  const Tally& tally = worker.state().tally;
  if (!again) {
    cases_ += tally.cases;
    tallies_[task.check] += tally;
    seconds_[task.check] += job.clock.seconds();
    session_.cover(tally.situations);
    job.task.reset();
  }
  job.worker.reset();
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
        job.worker = std::make_unique<Worker>(job.task->work, limits_, retired_);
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
