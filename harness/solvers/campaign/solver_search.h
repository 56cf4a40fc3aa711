#pragma once

#include <map>

#include "harness/core/session/search_loop.h"
#include "harness/core/triage/recheck.h"
#include "harness/solvers/workers/solver_subject.h"
#include "properties/driver/driver.h"

namespace sharkcheck {

/// A piece of a search of solvers, which one worker does for all of them.
struct Task {
  std::string check;  ///< The name under which its cases are counted.
  Work work;
  /// For work that never ends by itself. It runs until then, and at least until its first case.
  std::optional<Deadline> until;
};

/// Searches a set of solvers, with a worker for each task. It adds their results to the session.
class SolverSearch : public SearchLoop {
 public:
  /// The next task for a job that is free, or nothing if that job is done.
  using NextTask = std::function<std::optional<Task>(int job)>;

  SolverSearch(Session& session, std::vector<const SolverInfo*> solvers, WorkerLimits limits,
               bool halts_at_first_finding = false);

  /// Replays the stored findings and cases, calls `search` unless that ended the run, and fills in
  /// the results. `search` runs its tasks here, and says whether it did all that it planned.
  void run(const std::function<bool()>& search);

  /// A task that runs `work` in a fork of this process.
  Task task(std::string check, std::function<void(Driver&)> work) const;
  /// Tasks that run every check on each of `cases`, `length` of them in each.
  std::vector<Task> tasks_on(const std::string& check, std::span<const Case> cases, size_t length,
                             bool sanitized) const;
  /// False if the time ran out or the search was halted. `meanwhile` is called now and then.
  bool run_tasks(NextTask next, std::function<void()> meanwhile = {});
  bool run_tasks(std::vector<Task> tasks);
  /// Likewise, for every check on each of `cases`.
  bool run_cases(const std::string& check, std::span<const Case> cases);

  const std::vector<const SolverInfo*>& solvers() const { return solvers_; }
  const std::vector<Case>& stored_cases() const { return stored_; }
  /// By a solver's index, or kTextReader.
  Result& result_of(int subject);
  /// Of the tasks that have ended.
  const Tally& tally(const std::string& check) { return tallies_[check]; }
  double seconds(const std::string& check) { return seconds_[check]; }

 protected:
  struct WorkerJob {
    std::optional<Task> task;
    std::unique_ptr<Worker> worker;
    Stopwatch clock;
    Briefing briefing;
    bool goes_on = false;  ///< From the turn after the one that killed its worker.
    /// Under a baseline: the latest calls of each solver, which the old version may have to repeat.
    std::map<int, Experiment> histories;
    Stopwatch since_batch;
  };

  virtual void take_lead(const Lead& lead);
  /// Unless this halts the search, the job's task then runs again for the solvers that are left.
  virtual void take_death(WorkerJob& job);

 private:
  bool start(int job) override;
  bool tend(int job, bool stop) override;
  void wait() override;
  void show_progress() override;
  bool can_go_on(Result& result, const Failure& failure) override;

  SolverSubject subject_at(int subject) const;
  bool replay_stored();
  void conclude(bool finished);
  void note_if_stalled(Worker& worker);
  void take_leads(WorkerJob& job);
  void take_batch(int subject, const Experiment& history, std::vector<CallFailure> seen);
  /// Whether the subject of `lead`, alone or in its old version, explains the worker's death.
  bool blame(WorkerJob& job, const Lead& lead, bool only_accidents);
  /// Gives no more work to a subject that kills its worker.
  void drop(int subject);
  void go_on_past_death(WorkerJob& job, int subject);

  std::vector<const SolverInfo*> solvers_;
  WorkerLimits limits_;
  Result* reader_ = nullptr;  ///< The text reader has a result only once it has failed.
  std::vector<Case> stored_;
  /// Workers then go on past every failure, and their leads are taken in batches.
  bool has_baseline_ = false;
  std::vector<WorkerJob> jobs_;
  NextTask next_;
  std::function<void()> meanwhile_;
  size_t deaths_ = 0;  ///< That were not known.
  /// By check and solver, a slow one counting as many.
  std::map<std::pair<std::string, int>, uint64_t> known_deaths_;
  std::map<std::string, Tally> tallies_;
  std::map<std::string, double> seconds_;
};

/// Rechecks the stored findings of the text reader. Null if there is none to report on.
Result* recheck_reader(Session& session, const std::vector<Finding>& stored, WorkerLimits limits);

}  // namespace sharkcheck
