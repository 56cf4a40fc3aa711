#pragma once

#include <limits>
#include <string>

#include "harness/process/process.h"
#include "support/clock.h"

namespace sharkcheck {

/// A file that lives in memory. Throws HarnessError.
Descriptor memory_file();

struct Allowance {
  double cpu_seconds = std::numeric_limits<double>::infinity();
  uint64_t resident_bytes = UINT64_MAX;
  uint64_t output_bytes = UINT64_MAX;
};

/// What was written to a pipe: how much, and a bounded part of it.
struct Stream {
  static constexpr size_t kKept = size_t{64} << 10;

  void append(std::string_view bytes);

  uint64_t size = 0;
  /// At least the last kKept bytes.
  std::string end;
  /// Whether anything but white space came before `end`.
  bool lost_text = false;
};

struct Outcome {
  enum class Excess { kNone, kDeadline, kCpuTime, kWallTime, kMemory, kOutput };

  bool succeeded() const { return excess == Excess::kNone && exit.status == 0; }

  Excess excess = Excess::kNone;
  Exit exit;
  Stream out;
  Stream err;
};

/// Runs a command to its end, any number of times, and collects what it prints.
class CapturedProcess {
 public:
  explicit CapturedProcess(const Command& command);

  /// Standard input is a file that holds `input`.
  Outcome run(std::string_view input, const Allowance& allowance, Deadline deadline);

 private:
  Outcome::Excess watch(Outcome& outcome, const Allowance& allowance, Deadline deadline);

  Descriptor input_;
  Pipe out_;
  Pipe err_;
  Process process_;
};

}  // namespace sharkcheck
