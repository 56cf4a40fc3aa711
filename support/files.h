#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "support/descriptor.h"

namespace sharkcheck {

namespace fs = std::filesystem;

/// Throws InputError if the file is missing, unreadable or a folder.
Descriptor open_for_reading(const fs::path& path);

/// Throws InputError if the file cannot be read or is longer than `limit` bytes.
std::string read_file(const fs::path& path, size_t limit = size_t{16} << 20);

enum class Survives { kKill, kPowerCut };

/// Writes under a hidden name and renames, so that nobody sees half a file, and makes the parents.
/// Outside a ScratchFolder it destroys no other content: see replacing.h. Throws HarnessError.
void write_file(const fs::path& path, std::string_view content, Survives what = Survives::kKill);

/// False also if that cannot be told.
bool is_there(const fs::path& path);
bool is_folder(const fs::path& path);

/// Removes the temporary files that a killed write_file() left in `folder`.
void remove_abandoned_writes(const fs::path& folder);

/// A private temporary folder, removed with its content on destruction. Those that a killed
/// process left behind are removed when the next process makes its first.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const fs::path& path() const { return path_; }

  /// One for all that exist at a time, so that their number costs no open files.
  struct Root;

 private:
  std::shared_ptr<const Root> root_;
  fs::path path_;
};

}  // namespace sharkcheck
