#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <vector>

#include "support/files.h"

namespace sharkcheck {

struct Command {
  /// The first is the path of the executable.
  std::vector<std::string> arguments;
  /// NAME=VALUE, on top of the harness's own.
  std::vector<std::string> environment;
  /// Empty means the current folder.
  fs::path folder;
  /// Bytes. 0 leaves a limit as it is.
  uint64_t stack_limit = 0;
  uint64_t file_size_limit = 0;
  bool fixed_addresses = false;
};

struct Usage {
  double cpu_seconds = 0;
  uint64_t resident_bytes = 0;
};

struct Exit {
  int status = 0;       ///< As wait() gives it.
  int start_error = 0;  ///< The errno, if the command could not be started.
  Usage usage;          ///< With the peak of memory, or 0 if that was too small to tell.
};

/// Runs one command, any number of times, through a keeper process. When the command ends, is
/// stopped, or the harness dies in any way, the keeper kills everything that the command started.
class Process {
 public:
  /// `descriptors` become 0, 1, 2... of the command. Files among them are rewound for each start.
  Process(const Command& command, const std::vector<int>& descriptors);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// Each start() is followed by one wait() or stop().
  void start();
  /// Becomes readable when wait() would not block.
  int exit_descriptor() const { return line_.get(); }
  Exit wait();
  Exit stop();

  /// Of the running command and its descendants together.
  Usage usage() const;
  /// The most memory that the running command itself has held.
  uint64_t peak_resident_bytes() const;

 private:
  Descriptor line_;
  pid_t keeper_ = 0;
};

/// Whether a command that has had `cpu_seconds` in `wall_seconds` is past `limit`. One that sleeps
/// gets there by the wall clock; one that has a tenth of a core, on a loaded machine, never does.
inline bool is_overdue(double limit, double cpu_seconds, double wall_seconds) {
  return cpu_seconds > limit || wall_seconds > 2 * limit + 1 + 10 * cpu_seconds;
}

}  // namespace sharkcheck
