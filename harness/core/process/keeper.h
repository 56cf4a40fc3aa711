#pragma once

// A keeper is a copy of the harness that starts one command, as often as it is told to, and kills
// all that each run leaves behind.

#include <span>

#include "harness/core/process/process.h"

namespace sharkcheck {

/// One byte from the harness. The keeper answers each kStart with one report.
enum class Order : char { kStart, kStop };

struct KeeperReport {
  int status = 0;
  int start_error = 0;
  Usage usage;
  Refusal refusal;
};

/// Made ready before fork(), because the child of a threaded process must not allocate.
struct KeeperPlan {
  const Command& command;
  char* const* arguments;
  char* const* environment;
  /// The command's, and last the socket to the harness.
  std::span<int> descriptors;
  /// Null if the command has no sandbox.
  Enforcer* enforcer;
};

/// The life of a keeper, which must begin with all signals blocked. Ends when the socket closes.
[[noreturn]] void keep(const KeeperPlan& plan);

}  // namespace sharkcheck
