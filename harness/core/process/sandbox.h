#pragma once

#include <string>
#include <vector>

#include "support/files.h"
#include "support/message.h"

namespace sharkcheck {

/// The version of Landlock that the kernel has, or 0.
int kernel_landlock_abi();

/// What someone else's program, and all that it starts, may do and sees of the machine's files.
///
/// The kernel holds the limits: Landlock those on files, and a seccomp filter the rest. The filter
/// hands some calls to a Supervisor, which makes files behave and notes what was refused.
struct Sandbox {
  /// A canonical path. A file that the program writes anywhere else gets a stand-in in here.
  fs::path scratch;
  /// It changes files only in `scratch`, opens no connection, and signals only its own processes.
  bool confines = true;
  /// Reading any file but its own, or a runtime's, gives its standard input.
  bool gives_input = false;
  /// The files, and folders of files, that it is started from. They never give the input.
  std::vector<fs::path> launch_files;
  int landlock_abi = kernel_landlock_abi();
  /// If set, a file in `scratch` that gets each path that is opened or executed, ended by a NUL.
  fs::path file_log;
};

/// What this machine lacks for a Sandbox of any kind. Empty if it lacks nothing.
const Message& supervision_obstacle();

/// The same for one that confines.
Message confinement_obstacle();

}  // namespace sharkcheck
