#pragma once

#include <optional>
#include <set>

#include "harness/programs/recipe.h"

namespace sharkcheck {

/// Makes a file, and its folders, that gives whoever opens it their own standard input.
void link_to_input(const fs::path& link);

/// The scratch folder in which a program runs. In it, input.txt is the program's standard input.
/// For a shell command it also has a link to everything in the folder that the command is
/// relative to, so that the command finds its files while new ones stay here.
class WorkFolder {
 public:
  explicit WorkFolder(const Recipe& recipe);

  const fs::path& path() const { return path_; }

  /// Removes what a run left. Returns the file among it that is named like an output, if any.
  std::optional<std::string> sweep();

 private:
  ScratchFolder scratch_;
  fs::path path_;
  std::set<fs::path> own_entries_;
};

}  // namespace sharkcheck
