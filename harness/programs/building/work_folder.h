#pragma once

#include <map>
#include <optional>

#include "harness/programs/building/recipe.h"

namespace sharkcheck {

/// How far a command or a source may climb with "..".
int parents_named_in(std::string_view text);

/// Writes the copy of a source, among links to all that is in `folder`. So it finds its modules as
/// the original does. Gives its path.
fs::path copy_among_neighbours(const Recipe& recipe, const fs::path& folder, const fs::path& name,
                               std::string_view text);

/// Makes a file, and its folders, that gives whoever opens it their own standard input.
void link_to_input(const fs::path& link);

/// The scratch folder in which a program runs. In it, input.txt is the program's standard input.
/// For a shell command it also has a link to everything in the folder that the command is
/// relative to, so that the command finds its files while new ones stay here.
class WorkFolder {
 public:
  explicit WorkFolder(const Recipe& recipe);

  /// The program's current folder, some levels below top().
  const fs::path& path() const { return path_; }
  /// All that a confined program may change.
  const fs::path& top() const { return top_; }

  /// Makes it as it was before a run. Returns the file of the run's that is named like an output.
  std::optional<std::string> sweep();

 private:
  void lay_out();

  const Recipe& recipe_;
  ScratchFolder scratch_;
  fs::path top_;
  fs::path path_;
  std::map<fs::path, fs::file_type> own_entries_;
};

}  // namespace sharkcheck
