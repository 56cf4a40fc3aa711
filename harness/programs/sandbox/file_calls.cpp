#include "harness/programs/sandbox/file_calls.h"

#include <sys/stat.h>

#include "support/message.h"

namespace sharkcheck {

std::span<const FileCall> file_calls() {
  using enum PathUse;
  constexpr const char* kWriting = marked("write to {path}");
  constexpr const char* kMaking = marked("make {path}");
  constexpr const char* kDeleting = marked("delete {path}");
  constexpr const char* kRenaming = marked("rename {path}");
  constexpr const char* kLinking = marked("link to {path}");
  constexpr const char* kLabelling = marked("change the mode, owner or times of {path}");
  static constexpr FileCall kCalls[] = {
      {"open", kWriting, {kOpen, -1, 0}},
      {"openat", kWriting, {kOpen, 0, 1}},
      {"creat", kWriting, {kOpen, -1, 0}},
      {"stat", "", {kLook, -1, 0}, {}, 1, sizeof(struct stat)},
      {"lstat", "", {kLook, -1, 0}, {}, 1, sizeof(struct stat)},
      {"newfstatat", "", {kLook, 0, 1}, {}, 2, sizeof(struct stat)},
      {"statx", "", {kLook, 0, 1}, {}, 4, sizeof(struct statx)},
      {"access", "", {kLook, -1, 0}},
      {"faccessat", "", {kLook, 0, 1}},
      {"faccessat2", "", {kLook, 0, 1}},
      {"mkdir", kMaking, {kCreate, -1, 0}},
      {"mkdirat", kMaking, {kCreate, 0, 1}},
      {"rmdir", kDeleting, {kChange, -1, 0}},
      {"unlink", kDeleting, {kChange, -1, 0}},
      {"unlinkat", kDeleting, {kChange, 0, 1}},
      {"rename", kRenaming, {kChange, -1, 0}, {kCreate, -1, 1}},
      {"renameat", kRenaming, {kChange, 0, 1}, {kCreate, 2, 3}},
      {"renameat2", kRenaming, {kChange, 0, 1}, {kCreate, 2, 3}},
      {"link", kLinking, {kChange, -1, 0}, {kCreate, -1, 1}},
      {"linkat", kLinking, {kChange, 0, 1}, {kCreate, 2, 3}},
      {"truncate", marked("truncate {path}"), {kTruncate, -1, 0}},
      {"symlink", kMaking, {kInPlace, -1, 1}},
      {"symlinkat", kMaking, {kInPlace, 1, 2}},
      {"mknod", kMaking, {kInPlace, -1, 0}},
      {"mknodat", kMaking, {kInPlace, 0, 1}},
      {"chdir", marked("enter {path}"), {kInPlace, -1, 0}},
      {"chmod", kLabelling, {kLabel, -1, 0}},
      {"fchmod", kLabelling, {kLabel, 0}},
      {"fchmodat", kLabelling, {kLabel, 0, 1}},
      {"chown", kLabelling, {kLabel, -1, 0}},
      {"lchown", kLabelling, {kLabel, -1, 0}},
      {"fchown", kLabelling, {kLabel, 0}},
      {"fchownat", kLabelling, {kLabel, 0, 1}},
      {"utime", kLabelling, {kLabel, -1, 0}},
      {"utimes", kLabelling, {kLabel, -1, 0}},
      {"utimensat", kLabelling, {kLabel, 0, 1}},
      {"setxattr", kLabelling, {kLabel, -1, 0}},
      {"fsetxattr", kLabelling, {kLabel, 0}},
  };
  return kCalls;
}

}  // namespace sharkcheck
