#pragma once

#include <array>

#include "support/message.h"

namespace sharkcheck {

/// A refusal is a system call that a sandbox did not let its program make. It is plain bytes, so
/// that a keeper can send it to the harness.
struct Refusal {
  /// What it tried, for say(), if that is known better than by the call's name. The keeper is a
  /// fork, so a literal has the same address in the harness.
  const char* action = nullptr;
  /// The system call's number, or -1.
  int call = -1;
  std::array<char, 320> path{};
};

/// An enforcer holds a command to a sandbox. The harness makes it, and the keeper calls it in the
/// order below. A keeper must not allocate. False means failure, with errno set.
class Enforcer {
 public:
  virtual ~Enforcer() = default;

  /// Once, before any run.
  virtual bool confine_keeper() = 0;
  /// In the keeper's child, just before its exec.
  virtual bool confine_command() = 0;
  /// Gives a descriptor that is readable whenever the command waits for answer_call().
  virtual int begin_run() = 0;
  virtual void answer_call() = 0;
  /// Once the command is dead. Gives the last refusal.
  virtual Refusal end_run() = 0;

  /// In the harness. Completes "it was not allowed to ...". Empty if nothing was refused.
  virtual Message describe(const Refusal& refusal) const = 0;
};

}  // namespace sharkcheck
