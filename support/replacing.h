#pragma once

#include <functional>

#include "support/errors.h"
#include "support/files.h"

// A file may be replaced only if that loses nothing of the user's: it is empty, it already holds
// the new content, or its content shows that we wrote it. write_file() knows only the first two.

namespace sharkcheck {

/// Tells from a file's content whether we wrote it. To throw InputError is to say no.
using IsOurs = std::function<bool(std::string_view content)>;

/// Someone else's file is in the way. A run that meets one midway carries on, as after any write
/// that fails. Where it ends a command, the exit status is 2.
class ForeignFile : public HarnessError {
 public:
  explicit ForeignFile(const fs::path& path);
};

/// A device or a pipe, such as /dev/stdout. Writing adds to it, and replaces nothing.
bool is_stream(const fs::path& path);

/// The absolute path with every link followed, also one that leads to no file yet.
fs::path real_path(const fs::path& path);

/// Whether `path` is `folder` or lies below it, however either is spelled.
bool is_within(const fs::path& path, const fs::path& folder);

/// Throws ForeignFile unless `path` is missing, empty, a stream or ours.
void require_replaceable(const fs::path& path, const IsOurs& is_ours);

/// As write_file(), but it replaces a file of ours too.
void replace_file(const fs::path& path, std::string_view content, const IsOurs& is_ours,
                  Survives what = Survives::kKill);

}  // namespace sharkcheck
