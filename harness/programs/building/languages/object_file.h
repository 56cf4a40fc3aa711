#pragma once

#include <set>
#include <string>

#include "support/files.h"
#include "support/message.h"

namespace sharkcheck {

/// What a compiled C or C++ program needs from outside, and what state it keeps.
struct ObjectFile {
  /// Throws BuildError unless the file is ELF.
  explicit ObjectFile(const fs::path& path);

  bool opens_files() const;
  bool reopens_files() const {
    return imports.contains("freopen") || imports.contains("freopen64");
  }
  /// Whether it prints through an unsynced cout and in another way too.
  bool prints_out_of_order() const;
  /// Why no host can stand in for a fresh process, or nothing.
  Message why_not_forkable() const;
  /// Why restoring the program's own data would not make it as new, or nothing.
  Message why_not_rerunnable() const;

  std::set<std::string> imports;
  uint64_t writable_bytes = 0;
  bool has_thread_locals = false;
};

}  // namespace sharkcheck
