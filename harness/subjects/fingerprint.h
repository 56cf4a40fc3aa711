#pragma once

#include "support/files.h"

// Hashes that change when a subject's code does, and are the same on any machine that has the same
// files.

namespace sharkcheck {

/// Of a program's file, and of the files beside it that its lines of #include or import name.
std::string fingerprint_of_file(const fs::path& file);

/// Of the files that the words of a shell command name. Empty if they name none.
std::string fingerprint_of_command(const std::string& command);

/// Of a solver in this executable: its name, the executable, and the libraries that are not the
/// system's.
std::string fingerprint_of_linked(const std::string& name);

}  // namespace sharkcheck
