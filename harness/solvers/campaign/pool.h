#pragma once

#include <map>

#include "harness/core/session/session.h"
#include "harness/solvers/workers/worker.h"
#include "properties/driver/driver.h"

namespace sharkcheck {

struct Task {
  std::string check;  ///< The name under which its cases are counted.
  Work work;
  /// For work that never ends by itself. It runs until then, and at least until its first case.
  std::optional<Deadline> slice;
};

/// Runs tasks over a set of solvers, as many at once as the session has jobs.
class Pool {
 public:
  using OnLead = std::function<void(const Lead&)>;
  /// Unless this halts the pool, the worker's task is then run again for the solvers that are left.
  using OnDeath = std::function<void(const Worker&, const Task&)>;
  /// Takes a batch of one solver's failures, and the latest calls that its worker has made of it.
  using OnBatch = std::function<void(int subject, const Experiment&, std::vector<CallFailure>)>;
  /// The next task for a job that is free, or nothing if that job is done.
  using NextTask = std::function<std::optional<Task>(int job)>;

  Pool(Session& session, std::vector<const SolverInfo*> solvers, WorkerLimits limits,
       OnLead on_lead, OnDeath on_death);

  const std::vector<const SolverInfo*>& solvers() const { return solvers_; }
  const WorkerLimits& limits() const { return limits_; }

  /// From now on workers go on past every failure of a solver, and these go to `on_batch`.
  void take_every_lead(OnBatch on_batch) { on_batch_ = std::move(on_batch); }
  /// For `on_death`: a new worker is to go on from the turn after the one that killed this one.
  /// False if that leaves some of the task undone for `subject`.
  bool go_on_past_death(int subject);

  /// A task that runs `work` in a fork of this process.
  Task task(std::string check, std::function<void(Driver&)> work) const;
  /// Tasks that run every check on each of `cases`, which must outlive them.
  std::vector<Task> replay_tasks(const std::string& check, std::span<const Case> cases) const;

  /// False if the time ran out or the pool was halted. `meanwhile` is called now and then.
  bool run(
      const NextTask& next, const std::function<void()>& meanwhile = [] {});
  bool run(std::vector<Task> tasks);

  void retire(int subject) { retired_[subject] = true; }
  bool is_retired(int subject) const { return retired_[subject]; }
  void halt() { halted_ = true; }
  bool is_halted() const { return halted_ || retired_.count() == solvers_.size(); }

  /// Of the tasks that have ended.
  Tally tally(const std::string& check) const;
  Tally total() const;
  double seconds(const std::string& check) const;
  /// Adds what one solver has been given to its result.
  void count_for(int subject, Result& result) const;

 private:
  struct Job {
    std::optional<Task> task;
    std::unique_ptr<Worker> worker;
    Stopwatch clock;
    Briefing briefing;
    bool goes_on = false;  ///< Past its worker's death.
    std::map<int, Experiment> histories;
    Stopwatch since_batch;
  };

  void note_if_stalled(Worker& worker);
  void take_leads(Job& job);
  void tend(Job& job, bool stop);
  void show_progress(const std::vector<Job>& jobs);

  Session& session_;
  std::vector<const SolverInfo*> solvers_;
  WorkerLimits limits_;
  OnLead on_lead_;
  OnDeath on_death_;
  OnBatch on_batch_;
  Job* dead_ = nullptr;  ///< While `on_death_` runs.
  /// By check and solver: the deaths that were passed over, a slow one counting as many.
  std::map<std::pair<std::string, int>, uint64_t> deaths_passed_;
  Worker::Retired retired_;
  bool halted_ = false;
  std::map<std::string, Tally> tallies_;
  std::map<std::string, double> seconds_;
  uint64_t cases_ = 0;
};

}  // namespace sharkcheck
