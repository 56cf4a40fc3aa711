#pragma once

#include <sys/types.h>

#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/core/process/enforcer.h"
#include "harness/core/process/exit.h"
#include "support/clock.h"
#include "support/files.h"
#include "support/text.h"

namespace sharkcheck {

struct Command {
  /// The first is the path of the executable.
  Words arguments;
  /// On top of the harness's own: "NAME=VALUE" sets one, "NAME" removes one, and "PREFIX*" removes
  /// all that start so.
  Words environment;
  /// Empty means the current folder.
  fs::path folder;
  /// Bytes. 0 leaves a limit as it is.
  uint64_t stack_limit = 0;
  uint64_t file_size_limit = 0;
  /// Of standard output and of standard error, the last so many bytes.
  size_t kept_output = Stream::kKept;
  /// Where the system allows it.
  bool fixed_addresses = false;
  /// If it cannot set its sandbox up, the command is not started.
  std::shared_ptr<Enforcer> enforcer;
  /// If set, it is called in a copy of this process, in place of an executable.
  std::function<void()> function;
};

struct Allowance {
  /// A process that sleeps is ended after twice as long and a second.
  double cpu_seconds = std::numeric_limits<double>::infinity();
  uint64_t resident_bytes = UINT64_MAX;
  uint64_t output_bytes = UINT64_MAX;
};

/// How often work is tried before a kill or a stop is taken for its own doing.
inline constexpr int kTriesIfDisturbed = 6;

/// Starts, limits, watches and kills every child of the harness. It runs one command, any number of
/// times, through a keeper process. When the command ends, is stopped, or the harness dies in any
/// way, the keeper kills everything that the command started.
/// Throws HarnessError if the machine has no room for a process.
class Process {
 public:
  /// `descriptors` maps the command's numbers, which leave no gap, to the harness's. Unless they
  /// say otherwise, 0 is the input of start(), and 1 and 2 are collected. Files are rewound at a
  /// start.
  explicit Process(const Command& command, std::map<int, int> descriptors = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// Runs the command to its end or the deadline, and again if it was disturbed.
  Exit run(std::string_view input, const Allowance& allowance, Deadline deadline);

  void start(std::string_view input = "");
  /// Collects output and enforces the allowance, without waiting. False once the command has ended.
  bool watch(const Allowance& allowance);
  /// Sleeps for some milliseconds, or until one of them has news. True if `other` can be read.
  static bool wait_for_any(std::span<Process* const> processes, int other = -1);
  /// The command has finished a piece of work, so its time starts again.
  void renew_time() { renewed_ = true; }
  /// Ends the command, unless it has ended.
  void stop(Exit::Excess reason = Exit::Excess::kDeadline);

  bool running() const { return running_; }
  const Exit& exit() const { return exit_; }
  /// Since the start or renew_time(), as watch() last saw them.
  double cpu_seconds() const { return renewed_ ? 0 : usage_.cpu_seconds - cpu_at_renewal_; }
  double wall_seconds() const { return wall_seconds_; }
  /// Since the start, whatever renew_time() did. It is exact once the command has ended.
  double total_cpu_seconds() const { return (running_ ? usage_ : exit_.usage).cpu_seconds; }
  /// Of the running command and its descendants together.
  uint64_t resident_bytes() const;
  /// The most memory that any of them has held.
  uint64_t peak_resident_bytes() const;

 private:
  void read_output();
  void look();
  void collect_exit();

  size_t kept_output_;
  Descriptor input_ = memory_file();
  Pipe out_;
  Pipe err_;
  Descriptor line_;
  std::shared_ptr<Enforcer> enforcer_;
  pid_t keeper_ = 0;
  bool running_ = false;
  Exit exit_;
  Usage usage_;
  bool renewed_ = false;
  double cpu_at_renewal_ = 0;
  double wall_seconds_ = 0;
  double last_look_ = 0;
};

/// How many processes have been disturbed since the harness started.
uint64_t disturbed_processes();

}  // namespace sharkcheck
