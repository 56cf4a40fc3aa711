#include "harness/campaign/pool.h"

#include "support/errors.h"

namespace sharkcheck {
namespace {

constexpr size_t kFewestCasesInTask = 64;
constexpr double kSuspiciousSeconds = 0.25;

}  // namespace

Pool::Pool(Session& session, std::vector<const SolverInfo*> solvers, WorkerLimits limits,
           OnSighting on_sighting)
    : session_(session),
      solvers_(std::move(solvers)),
      limits_(limits),
      on_sighting_(std::move(on_sighting)) {
  if (solvers_.size() > kMostSubjects) throw InputError("one run takes at most 256 solvers");
}

Task Pool::task(std::string check, std::function<void(Examiner&)> work) const {
  return {std::move(check), [solvers = solvers_, work = std::move(work)](const Uplink& uplink) {
            Examiner examiner(solvers, uplink);
            work(examiner);
          }};
}

std::vector<Task> Pool::replay_tasks(const std::string& check, std::span<const Case> cases) const {
  const size_t length = std::max(kFewestCasesInTask, cases.size() / (8 * session_.options().jobs));
  std::vector<Task> tasks;
  for (size_t first = 0; first < cases.size(); first += length) {
    const auto part = cases.subspan(first, std::min(length, cases.size() - first));
    tasks.push_back(task(check, [part](Examiner& examiner) {
      Reference reference;
      for (const Case& start : part) {
        reference.reset(start);
        examiner.count(reference.tree());
        examiner.present(start);
        examiner.report(
            examiner.each_solver([&](CrossCheck& cross) { return cross.everything(reference); }));
      }
    }));
  }
  return tasks;
}

void Pool::note_if_stalled(const Worker& worker) {
  const int subject = worker.beacon().running;
  if (worker.ended() || worker.seconds_in_call() < kSuspiciousSeconds || subject < 0 ||
      is_halted() || retired_[subject])
    return;
  session_.note_stall(solvers_[subject]->name, worker.seconds_in_call(), worker.beacon().cases[0]);
}

void Pool::tend(Job& job, bool stop) {
  Worker& worker = *job.worker;
  const Task& task = *job.task;
  worker.update();
  const bool died = worker.ended() && !worker.finished();
  if (stop) note_if_stalled(worker);
  // A slice does not end in the middle of a long call, or a short slice could never show a hang.
  const bool is_due = task.slice && task.slice->passed() && worker.beacon().tally.cases > 0;
  if (stop || (is_due && !worker.is_stuck())) worker.stop();

  const std::vector<Sighting> sightings = worker.take_sightings();
  for (const Sighting& sighting : sightings) {
    const bool accident = died && &sighting == &sightings.back();
    // Whoever interrupted this process may have signalled the workers too.
    if (accident && interrupted() && sighting.failure.kind == "killed") continue;
    on_sighting_(sighting, task, accident);
  }
  for (size_t subject = 0; subject < solvers_.size(); ++subject) {
    if (retired_[subject]) worker.beacon().retired[subject] = true;
  }
  if (!worker.ended()) return;

  Tally tally = worker.beacon().tally;
  cases_ += tally.cases;
  // A task that runs again would count its cases twice.
  const bool again = died && !stop && !is_halted() && !task.slice;
  if (again) tally = {.by_subject = tally.by_subject};
  tallies_[task.check] += tally;
  seconds_[task.check] += job.clock.seconds();
  session_.cover(tally.situations);
  job.worker.reset();
  if (!again) job.task.reset();
}

void Pool::show_progress(const std::vector<Job>& jobs) {
  uint64_t cases = cases_;
  std::string_view stage;
  for (const Job& job : jobs) {
    if (!job.worker) continue;
    cases += job.worker->beacon().tally.cases;
    session_.cover(job.worker->beacon().tally.situations);
    if (stage.empty()) stage = job.task->check;
  }
  session_.show_progress(stage, cases);
}

bool Pool::run(const NextTask& next, const std::function<void()>& meanwhile) {
  std::vector<Job> jobs(session_.options().jobs);
  while (true) {
    const bool stop = is_halted() || session_.search_end().passed();
    std::vector<Worker*> workers;
    for (size_t index = 0; index < jobs.size(); ++index) {
      Job& job = jobs[index];
      if (job.worker) tend(job, stop || is_halted());
      if (stop || is_halted()) continue;
      if (!job.task) job.task = next(static_cast<int>(index));
      if (job.task && !job.worker) {
        job.worker = std::make_unique<Worker>(job.task->work, limits_, retired_);
        job.clock = {};
      }
      if (job.worker) workers.push_back(job.worker.get());
    }
    show_progress(jobs);
    if (stop) return false;
    if (is_halted()) continue;
    if (workers.empty()) return true;
    meanwhile();
    Worker::wait_for_any(workers);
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

Tally Pool::total() const {
  Tally sum;
  for (const auto& entry : tallies_) sum += entry.second;
  return sum;
}

}  // namespace sharkcheck
