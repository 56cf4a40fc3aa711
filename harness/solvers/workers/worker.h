#pragma once

#include <variant>

#include "harness/core/process/process.h"
#include "properties/driver/channel.h"

namespace sharkcheck {

struct WorkerLimits {
  /// Processor time for one call of a solver.
  double seconds = 2;
  uint64_t memory = uint64_t{1} << 30;
};

/// A program to run as a worker. It finds its channel with Channel::to_supervisor().
struct WorkerCommand {
  Command command;
  std::string input;
  bool sanitized = false;
};

using Work = std::variant<std::function<void(const Channel&)>, WorkerCommand>;

/// A process in which solvers may crash or hang without taking the harness along.
class Worker {
 public:
  Worker(const Work& work, WorkerLimits limits, const Briefing& briefing = {});

  /// Collects news and enforces the limits. Throws HarnessError if the work itself threw.
  void update();
  /// Ends the worker on purpose. What it has sent, or is dying of, is still collected.
  void stop();
  /// Updates until the worker ends, or stops it at the deadline.
  void run_until(Deadline deadline);

  Process& process() { return *process_; }
  bool ended() const { return !process_->running(); }
  /// It did all of its work.
  bool finished() const { return finished_; }
  /// The crash, hang or excess of memory that ended it.
  const std::optional<Failure>& death() const { return death_; }
  /// That death, as a lead against one subject.
  Lead suspect(int subject) const;

  WorkerState& state() const { return *state_; }
  std::vector<Lead> take_leads() { return std::exchange(leads_, {}); }
  /// What it has sent in answer to a question.
  const std::optional<std::string>& result() const { return result_; }

 private:
  void read_messages();
  void collect();
  std::optional<Failure> explain_end() const;

  WorkerLimits limits_;
  bool executed_;
  bool sanitized_ = false;
  Descriptor state_file_ = memory_file();
  Descriptor message_file_ = memory_file();
  std::shared_ptr<WorkerState> state_;
  std::optional<Process> process_;
  off_t message_bytes_read_ = 0;
  std::string unframed_;
  std::vector<Lead> leads_;
  std::optional<std::string> result_;
  bool finished_ = false;
  std::optional<Failure> death_;
  uint64_t last_heartbeat_ = 0;
};

}  // namespace sharkcheck
