#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace sharkcheck {

/// What a system call does with a path.
enum class PathUse {
  kNone,
  kOpen,      ///< The flags and the mode are the next arguments.
  kLook,      ///< It changes nothing.
  kCreate,    ///< It makes the file, or replaces it.
  kChange,    ///< It removes, moves or links a file that is there.
  kTruncate,  ///< The length is the next argument.
  kLabel,     ///< It sets a mode, an owner, a time or an attribute, which Landlock does not hold.
  kInPlace,   ///< Nobody can make it on the caller's behalf.
};

/// Which of a call's arguments name a file. -1 is for none: the current folder, or no path.
struct PathArgument {
  PathUse use = PathUse::kNone;
  int folder = -1;
  int path = -1;
};

/// A system call that takes a path.
struct FileCall {
  const char* name;
  /// What it does to "{path}", for say().
  const char* action;
  PathArgument first;
  PathArgument second;
  /// The argument that points to what it gives back, and the size of that.
  int result = -1;
  size_t result_size = 0;
};

std::span<const FileCall> file_calls();

}  // namespace sharkcheck
