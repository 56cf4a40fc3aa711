#pragma once

#include <sys/types.h>

#include <array>
#include <optional>

#include "harness/core/process/exit.h"
#include "support/descriptor.h"

// Reads /proc. Nothing here allocates, so a keeper can use it after fork().

namespace sharkcheck {

/// The numbered entries of a folder: processes in /proc, descriptors in /proc/self/fd.
class NumberedEntries {
 public:
  explicit NumberedEntries(const char* folder);
  std::optional<int> next();
  int descriptor() const { return folder_.get(); }

 private:
  Descriptor folder_;
  alignas(8) std::array<char, 8192> entries_;
  ssize_t size_ = 0;
  ssize_t at_ = 0;
};

/// A keeper's name, which its child has too until it becomes the command.
inline constexpr const char* kKeeperName = "keeper";

struct ProcessStatus {
  pid_t parent = 0;
  bool stopped = false;  ///< By a signal, not by a debugger.
  /// Its CPU time includes that of the children it has waited for.
  Usage usage;
  bool has_keepers_name = false;
};

/// Nothing if the process is gone.
std::optional<ProcessStatus> status_of(pid_t process);

/// 0 if the process is gone.
uint64_t peak_resident_bytes_of(pid_t process);

}  // namespace sharkcheck
