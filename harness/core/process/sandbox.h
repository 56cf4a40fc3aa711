#pragma once

#include <array>
#include <memory>
#include <vector>

#include "support/files.h"
#include "support/message.h"

namespace sharkcheck {

struct Sandbox;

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

/// An enforcer holds a command to its Sandbox. The harness makes it, and the keeper calls it in the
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

/// Defined by the `sandbox` library, which only those who make a Sandbox need to link.
std::unique_ptr<Enforcer> make_kernel_enforcer(const Sandbox& sandbox);

/// A sandbox is what someone else's program, and all that it starts, may do and sees of the
/// machine's files.
struct Sandbox {
  /// A canonical path. A file that the program writes anywhere else gets a stand-in in here.
  fs::path scratch;
  /// It changes files only in `scratch`, opens no connection, and signals only its own processes.
  bool confines = true;
  /// Reading any file but its own, or a runtime's, gives its standard input.
  bool gives_input = false;
  /// The files, and folders of files, that it is started from. They never give the input.
  std::vector<fs::path> launch_files;
  /// Newer versions of Landlock are not used, even if the kernel has them.
  int newest_landlock = 1000;
  /// If set, a file in `scratch` that gets each path that is opened or executed, ended by a NUL.
  fs::path file_log;
  std::unique_ptr<Enforcer> (*make_enforcer)(const Sandbox&) = make_kernel_enforcer;
};

}  // namespace sharkcheck
