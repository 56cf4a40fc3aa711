#pragma once

// Which file a sandboxed program gets for a path. Nothing here allocates, so a keeper can use it.

#include <array>
#include <climits>
#include <string_view>

#include "harness/programs/sandbox/sandbox.h"

namespace sharkcheck {

/// An absolute path without "." or "..". One that grows too long is cut, and names no file.
class FixedPath {
 public:
  FixedPath() { text_[0] = '\0'; }
  explicit FixedPath(std::string_view path) : FixedPath() { *this /= path; }

  /// Appends the names in `more`, even if it starts with a slash.
  FixedPath& operator/=(std::string_view more);

  const char* c_str() const { return size_ == 0 ? "/" : text_.data(); }
  std::string_view view() const { return {text_.data(), size_}; }
  bool is_within(std::string_view folder) const;
  /// A link counts, wherever it points.
  bool exists() const;
  bool is_folder() const;
  void make_parents() const;

 private:
  std::array<char, PATH_MAX + 1> text_;
  size_t size_ = 0;
};

/// The files as one run of a program sees them.
class FileView {
 public:
  explicit FileView(const Sandbox& sandbox) : sandbox_(sandbox) {}

  bool is_in_scratch(const FixedPath& path) const {
    return path.is_within(sandbox_.scratch.native());
  }
  /// Where the program's own file of this name is, or would be: the path itself, or its stand-in.
  FixedPath own_place(const FixedPath& path) const;
  /// Whether the program has made a stand-in for `path`, which then hides the real file.
  bool has_stand_in(const FixedPath& path) const;
  /// False only if it has none.
  bool has_stand_ins() const { return sandbox_.confines && claims_ > 0; }

  /// Whether reading `path` gives the program its standard input.
  bool gives_input(const FixedPath& path) const;
  /// The program has written or removed `path`, so from now on it reads what is really there.
  void claim(const FixedPath& path);

 private:
  const Sandbox& sandbox_;
  /// Hashes of the latest paths that were claimed.
  std::array<size_t, 256> claimed_{};
  size_t claims_ = 0;
};

/// Whether `path` is in a usual part of a folder that has bin and lib, as /, /usr, a JDK and a
/// Python environment have.
bool is_in_installation(const FixedPath& path);

/// Whether `path` is the kernel's and no stored file, such as /dev/stdout or /proc/self/fd/3.
bool is_kernel_file(const FixedPath& path);

}  // namespace sharkcheck
