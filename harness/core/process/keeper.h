#pragma once

#include <span>

#include "harness/core/process/confinement.h"
#include "harness/core/process/process.h"
#include "harness/core/process/supervisor.h"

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
  /// For the command's sandbox.
  std::span<const sock_filter> filter;
};

/// The life of a keeper, which must begin with all signals blocked. Ends when the socket closes.
[[noreturn]] void keep(const KeeperPlan& plan);

}  // namespace sharkcheck
