#pragma once

#include <set>
#include <vector>

#include "support/files.h"

// Hashes that change when a subject's code does, and are the same on any machine that has the same
// files.

namespace sharkcheck {

/// The words of a shell command that are paths of files.
std::vector<fs::path> files_named_in(const std::string& command);

/// Of a program's file and those that its compiler `flags` name, and of the files that their lines
/// of #include or import name, beside them or in a folder given with -I. A package counts whole.
std::string fingerprint_of_file(const fs::path& file, const std::string& flags);

/// Those same files, and other paths that were tried.
std::set<fs::path> files_drawn_in(const fs::path& file, const std::string& flags);

/// Of the files that the words of a shell command name. Empty if they name none.
std::string fingerprint_of_command(const std::string& command);

/// Of a solver in this executable: its name, the executable, and the libraries that are not the
/// system's.
std::string fingerprint_of_linked(const std::string& name);

}  // namespace sharkcheck
