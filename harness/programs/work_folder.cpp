#include "harness/programs/work_folder.h"

namespace sharkcheck {
namespace {

constexpr uint64_t kLargestOutputFile = 16 * kMegabyte;

bool is_named_like_output(const fs::path& path) {
  std::string name = path.filename();
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
  return name.find("out") != std::string::npos || name.find("ans") != std::string::npos ||
         name.find("result") != std::string::npos;
}

/// Leaves what `copy` already has, and the output of an earlier run, which would be overwritten.
void link_entries(const fs::path& original, const fs::path& copy) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(original, ignored)) {
    const fs::path name = entry.path().filename();
    if (name != "output.txt") fs::create_symlink(entry.path(), copy / name, ignored);
  }
}

}  // namespace

void link_to_input(const fs::path& link) {
  std::error_code error;
  fs::create_directories(link.parent_path(), error);
  if (!error) fs::create_symlink("/dev/stdin", link, error);
  if (error) throw HarnessError("cannot prepare " + link.string() + ": " + error.message());
}

WorkFolder::WorkFolder(const Recipe& recipe) {
  // Some levels down, so that "../output.txt" is inside the scratch folder too.
  const bool mirrors = !recipe.mirrored_folder.empty();
  path_ = scratch_.path() / "run" / "in";
  path_ /= mirrors ? recipe.mirrored_folder.relative_path() : "here";
  link_to_input(path_ / "input.txt");

  fs::path original = recipe.mirrored_folder;
  fs::path copy = path_;
  for (int level = 0; mirrors && level <= recipe.mirrored_parents; ++level) {
    link_entries(original, copy);
    if (!original.has_relative_path()) break;
    original = original.parent_path();
    copy = copy.parent_path();
  }
  for (const auto& entry : fs::directory_iterator(path_)) own_entries_.insert(entry.path());
}

std::optional<std::string> WorkFolder::sweep() {
  std::optional<std::string> output;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(path_, ignored)) {
    if (own_entries_.contains(entry.path())) continue;
    if (is_named_like_output(entry.path()) && !entry.is_symlink(ignored) &&
        entry.file_size(ignored) <= kLargestOutputFile && access(entry.path().c_str(), R_OK) == 0) {
      output = read_file(entry.path(), kLargestOutputFile);
    }
    fs::remove_all(entry.path(), ignored);
  }
  return output;
}

}  // namespace sharkcheck
