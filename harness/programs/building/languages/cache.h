#pragma once

#include <functional>

#include "harness/programs/building/languages/toolchain.h"

namespace sharkcheck {

/// Folders of built files, each named by a hash of all that went into it. A folder appears whole or
/// not at all, so any number of threads and processes may build at once.
class BuildCache {
 public:
  /// Builds happen under `scratch`, and stay there if the cache cannot be written, or run from.
  BuildCache(const BuildOptions& options, fs::path scratch);

  /// Keeps nothing beyond `scratch`, for builds whose inputs cannot all be named beforehand.
  explicit BuildCache(const fs::path& scratch) : root_(scratch / "cache"), scratch_(scratch) {}

  /// The folder for `inputs`. If there is none, `build` is given an empty one to fill.
  fs::path folder_for(const Words& inputs, const std::function<void(const fs::path&)>& build) const;

 private:
  bool publish(const fs::path& built, const fs::path& entry) const;

  fs::path root_;
  fs::path scratch_;
};

/// Whether `file` lies in a folder of any BuildCache.
bool is_cached_build(const fs::path& file);

}  // namespace sharkcheck
