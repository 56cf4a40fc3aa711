#pragma once

#include "harness/subjects/worker.h"

namespace sharkcheck {

struct ChildSetup {
  pid_t parent;
  Beacon* beacon;
  int beacon_fd;
  int message_fd;
  int log_fd;
};

/// All that a worker does after fork().
[[noreturn]] void become_worker(const Work& work, const ChildSetup& setup);

/// The failure of a worker that ended with `wait_status` after printing `log`.
Failure explain_death(int wait_status, const std::string& log);

/// Whether `log` holds the start of a sanitizer's report.
bool has_sanitizer_report(const std::string& log);

}  // namespace sharkcheck
