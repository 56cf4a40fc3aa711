#include "harness/programs/building/languages/cache.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/programs/building/machine_faults.h"
#include "support/random.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// Raise the number when the same inputs come to be built in another way.
constexpr std::string_view kEntryPrefix = "sharkcheck-build-4-";
constexpr std::string_view kFiles = "files";
constexpr auto kKeptUnused = std::chrono::hours(24 * 30);

fs::path default_root() {
  if (fs::path own = environment_variable("SHARKCHECK_CACHE"); !own.empty()) return own;
  if (const fs::path all = environment_variable("XDG_CACHE_HOME"); !all.empty()) {
    return all / "sharkcheck";
  }
  const fs::path home = environment_variable("HOME");
  return home.empty() ? home : home / ".cache" / "sharkcheck";
}

/// An empty file named after the size of the entry, which shows if a cleaner has taken part of it.
fs::path seal_of(const fs::path& entry) {
  uint64_t bytes = 0;
  std::error_code ignored;
  for (const auto& file : fs::recursive_directory_iterator(entry / kFiles, ignored)) {
    if (file.is_regular_file(ignored)) bytes += file.file_size(ignored);
  }
  return entry / fmt::format("{}-bytes", bytes);
}

bool is_entry(const fs::path& path) { return path.filename().native().starts_with(kEntryPrefix); }

void remove_unused(const fs::path& root) {
  const auto oldest = fs::file_time_type::clock::now() - kKeptUnused;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(root, error)) {
    if (!is_entry(entry.path()) || entry.last_write_time(error) >= oldest || error) continue;
    // Without its seal, it may be the user's.
    if (is_there(seal_of(entry.path()))) fs::remove_all(entry.path(), error);
  }
}

}  // namespace

bool is_cached_build(const fs::path& file) {
  return std::any_of(file.begin(), file.end(), is_entry);
}

BuildCache::BuildCache(const BuildOptions& options, fs::path scratch)
    : root_(options.cache.empty() ? default_root() : options.cache), scratch_(std::move(scratch)) {
  if (!root_.empty()) root_ = fs::absolute(root_);
  if (root_.empty() || forbids_execution(root_)) root_ = scratch_ / "cache";
}

fs::path BuildCache::folder_for(const Words& inputs,
                                const std::function<void(const fs::path&)>& build) const {
  // An entry is private, so one that was built under sudo is of no use without it.
  const std::string name =
      fmt::format("{}{}-{:016x}", kEntryPrefix, geteuid(), hash_bytes(join(inputs, {"\0", 1})));
  const fs::path entry = root_ / name;
  std::error_code ignored;
  if (fs::is_directory(entry, ignored)) {
    fs::last_write_time(entry, fs::file_time_type::clock::now(), ignored);
    if (fs::exists(seal_of(entry), ignored)) return entry / kFiles;
    fs::remove_all(entry, ignored);
  }
  const fs::path built = scratch_ / name;
  fs::create_directories(built / kFiles, ignored);
  build(built / kFiles);
  write_file(seal_of(built), "");
  return (publish(built, entry) ? entry : built) / kFiles;
}

bool BuildCache::publish(const fs::path& built, const fs::path& entry) const {
  std::error_code error;
  fs::create_directories(root_, error);
  remove_unused(root_);
  std::string partial = entry.string() + "-XXXXXX";
  if (mkdtemp(partial.data()) == nullptr) return false;
  fs::copy(built, partial, fs::copy_options::recursive, error);
  // Renaming fails if another build got there first, and then its folder is as good.
  if (!error) fs::rename(partial, entry, error);
  if (error) fs::remove_all(partial, error);
  return fs::exists(seal_of(entry), error);
}

}  // namespace sharkcheck
