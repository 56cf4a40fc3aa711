#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "support/message.h"

namespace sharkcheck {

struct Usage {
  double cpu_seconds = 0;
  uint64_t resident_bytes = 0;
};

/// What was written to a pipe: how much, and a bounded part of it.
struct Stream {
  static constexpr size_t kKept = size_t{64} << 10;

  void append(std::string_view bytes);

  uint64_t size = 0;
  /// At least the last `kept` bytes.
  std::string end;
  size_t kept = kKept;
  /// Whether anything but white space came before `end`.
  bool lost_text = false;
};

/// How a process ended, and what it printed.
struct Exit {
  /// Why the harness ended it.
  enum class Excess { kNone, kDeadline, kCpuTime, kWallTime, kMemory, kOutput };

  bool succeeded() const { return excess == Excess::kNone && start_error == 0 && status == 0; }
  /// It was killed or stopped by a signal that programs seldom raise, and people and machines do.
  bool disturbed() const;
  /// "It exited with status 3.", or the signal.
  Message describe() const;
  /// What tells one crash from another: the sanitizer's check, or else the signal or status, and
  /// the exception that standard error names.
  std::string signature() const;
  /// Standard error from the line on which a sanitizer's report starts. Empty if there is none.
  std::string_view sanitizer_report() const;

  Excess excess = Excess::kNone;
  int status = 0;       ///< As wait() gives it.
  int start_error = 0;  ///< The errno, if the command could not be started.
  Usage usage;          ///< With the peak of memory, or 0 if that was too small to tell.
  Stream out;
  Stream err;
  /// The last thing that its sandbox refused, such as "delete /home/notes.txt". Printable.
  Message refused;
};

}  // namespace sharkcheck
