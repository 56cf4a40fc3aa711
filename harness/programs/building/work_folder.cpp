#include "harness/programs/building/work_folder.h"

#include "support/replacing.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr uint64_t kLargestOutputFile = 16 * kMegabyte;

bool is_named_like_output(const fs::path& path) {
  const std::string name = lowercase(path.filename().native());
  return contains(name, "out") || contains(name, "ans") || contains(name, "result");
}

/// Links each entry of `original`, and of so many of its parents, into the same place at `copy`.
/// Leaves what is there already, and the output of an earlier run, which would be overwritten.
void link_entries(const fs::path& original, const fs::path& copy, int parents) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(original, ignored)) {
    const fs::path name = entry.path().filename();
    if (name != "output.txt") fs::create_symlink(entry.path(), copy / name, ignored);
  }
  if (parents > 0 && original.has_relative_path())
    link_entries(original.parent_path(), copy.parent_path(), parents - 1);
}

}  // namespace

int parents_named_in(std::string_view text) {
  int count = 0;
  for (size_t at = text.find(".."); at != text.npos; at = text.find("..", at + 2)) {
    // Neither the range "0..4" nor the spread "...".
    const char next = at + 2 < text.size() ? text[at + 2] : ' ';
    count += next != '.' && std::isalnum(next & 0xff) == 0 ? 1 : 0;
  }
  return count;
}

fs::path copy_among_neighbours(const Recipe& recipe, const fs::path& folder, const fs::path& name,
                               std::string_view text) {
  const fs::path original = real_path(folder);
  const fs::path mirror = recipe.copies() / original.relative_path();
  // The links come last, so that nothing is written through one.
  write_file(mirror / name, text);
  link_entries(original, mirror, parents_named_in(text));
  return mirror / name;
}

void link_to_input(const fs::path& link) {
  std::error_code error;
  fs::create_directories(link.parent_path(), error);
  if (!error) fs::create_symlink("/dev/stdin", link, error);
  if (error) throw_errno(say("cannot write {name}", {{"name", link.string()}}), error.value());
}

WorkFolder::WorkFolder(const Recipe& recipe)
    : recipe_(recipe), top_(fs::canonical(scratch_.path())) {
  // Some levels down, so that "../output.txt" is inside the scratch folder too.
  const fs::path& mirrored = recipe.mirrored_folder;
  path_ = top_ / "run" / "in" / (mirrored.empty() ? "here" : mirrored.relative_path());
  lay_out();
}

void WorkFolder::lay_out() {
  link_to_input(path_ / "input.txt");
  if (!recipe_.mirrored_folder.empty())
    link_entries(recipe_.mirrored_folder, path_, recipe_.mirrored_parents);
  own_entries_.clear();
  for (const auto& entry : fs::recursive_directory_iterator(top_))
    own_entries_[entry.path()] = entry.symlink_status().type();
}

std::optional<std::string> WorkFolder::sweep() {
  std::optional<std::string> output;
  std::vector<fs::path> left;
  size_t intact = 0;
  std::error_code ignored;
  for (fs::recursive_directory_iterator entry(top_, ignored), end; entry != end;
       entry.increment(ignored)) {
    const fs::file_type type = entry->symlink_status(ignored).type();
    const auto own = own_entries_.find(entry->path());
    if (own != own_entries_.end() && own->second == type) {
      ++intact;
      continue;
    }
    left.push_back(entry->path());
    if (type == fs::file_type::regular && is_named_like_output(entry->path()) &&
        entry->file_size(ignored) <= kLargestOutputFile && access(left.back().c_str(), R_OK) == 0) {
      output = read_file(entry->path(), kLargestOutputFile);
    }
  }
  for (const fs::path& path : left) fs::remove_all(path, ignored);
  if (intact < own_entries_.size()) {
    fs::remove_all(top_ / "run", ignored);
    lay_out();
  }
  return output;
}

}  // namespace sharkcheck
