#pragma once

#include <memory>
#include <vector>

#include "harness/core/process/enforcer.h"
#include "support/files.h"

namespace sharkcheck {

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
  /// A folder among those that may hold links to the user's data, which do give it.
  fs::path mirror;
  /// Newer versions of Landlock are not used, even if the kernel has them.
  int newest_landlock = 1000;
  /// If set, it gets each path that is opened or executed, ended by a NUL. A sandbox that confines
  /// needs it to be in `scratch`.
  fs::path file_log;
};

/// For one Command.
std::shared_ptr<Enforcer> enforcer_for(const Sandbox& sandbox);

/// What this machine lacks for a Sandbox of any kind. Empty if it lacks nothing.
const Message& why_not_supervised();

/// The same for one that confines.
Message why_not_confined();

}  // namespace sharkcheck
