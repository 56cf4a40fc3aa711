#pragma once

#include <sys/types.h>

#include <bitset>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "properties/driver/uplink.h"
#include "support/clock.h"
#include "support/descriptor.h"

namespace sharkcheck {

struct WorkerLimits {
  /// Processor time for one call of a solver. One that sleeps gets five times as long.
  double seconds = 2;
  uint64_t memory = uint64_t{1} << 30;
};

/// A program to run as a worker. It finds its uplink with Uplink::inherited().
struct WorkerCommand {
  std::vector<std::string> arguments;
  std::vector<std::string> environment;  ///< "NAME=value", over this process's own.
};

using Work = std::variant<std::function<void(const Uplink&)>, WorkerCommand>;

/// A child process in which solvers may crash or hang without taking the harness along. It dies
/// with this object, and with this process however that ends.
class Worker {
 public:
  using Retired = std::bitset<kMostSubjects>;

  Worker(const Work& work, WorkerLimits limits, const Retired& retired = {});
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  /// Sleeps until one of `workers` has news, for a few milliseconds at most.
  static void wait_for_any(std::span<Worker* const> workers);

  /// Collects news and enforces the limits. A crash, hang or excess of memory becomes a last
  /// sighting, whose subject is kHarness if no solver was running. Throws HarnessError if the
  /// work itself threw.
  void update();
  /// Ends the worker on purpose. What it has sent, or is dying of, is still collected.
  void stop();
  /// Updates until the worker ends, or stops it at the deadline.
  void run_until(Deadline deadline);

  bool ended() const { return pid_ < 0; }
  /// It did all of its work.
  bool finished() const { return finished_; }
  /// The processor time that the present call of a solver has taken, as of the last update.
  double seconds_in_call() const { return seconds_in_call_; }
  /// The present call has lasted long enough that it may be a hang.
  bool is_stuck() const;
  Beacon& beacon() const { return *beacon_; }

  std::vector<Sighting> take_sightings() { return std::exchange(sightings_, {}); }
  const std::vector<std::string>& results() const { return results_; }

 private:
  void read_pipes();
  std::optional<Failure> check_limits();
  void reap();
  void note_accident(Failure failure);

  WorkerLimits limits_;
  bool executed_;
  Beacon* beacon_ = nullptr;
  pid_t pid_ = -1;
  Descriptor messages_;
  Descriptor log_pipe_;
  std::string unframed_;
  std::string log_;
  std::vector<Sighting> sightings_;
  std::vector<std::string> results_;
  bool finished_ = false;

  uint64_t last_pulse_ = 0;
  double processor_time_at_pulse_ = 0;
  double seconds_in_call_ = 0;
  double watched_since_pulse_ = 0;
  double last_check_ = now();
};

}  // namespace sharkcheck
