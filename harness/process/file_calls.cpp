#include "harness/process/file_calls.h"

#include <sys/stat.h>

namespace sharkcheck {

std::span<const FileCall> file_calls() {
  using enum PathUse;
  constexpr std::string_view kLabelling = "change the mode, owner or times of";
  static constexpr FileCall kCalls[] = {
      {"open", "write to", {kOpen, -1, 0}},
      {"openat", "write to", {kOpen, 0, 1}},
      {"creat", "write to", {kOpen, -1, 0}},
      {"stat", "", {kLook, -1, 0}, {}, 1, sizeof(struct stat)},
      {"lstat", "", {kLook, -1, 0}, {}, 1, sizeof(struct stat)},
      {"newfstatat", "", {kLook, 0, 1}, {}, 2, sizeof(struct stat)},
      {"statx", "", {kLook, 0, 1}, {}, 4, sizeof(struct statx)},
      {"access", "", {kLook, -1, 0}},
      {"faccessat", "", {kLook, 0, 1}},
      {"faccessat2", "", {kLook, 0, 1}},
      {"mkdir", "make", {kCreate, -1, 0}},
      {"mkdirat", "make", {kCreate, 0, 1}},
      {"rmdir", "delete", {kChange, -1, 0}},
      {"unlink", "delete", {kChange, -1, 0}},
      {"unlinkat", "delete", {kChange, 0, 1}},
      {"rename", "rename", {kChange, -1, 0}, {kCreate, -1, 1}},
      {"renameat", "rename", {kChange, 0, 1}, {kCreate, 2, 3}},
      {"renameat2", "rename", {kChange, 0, 1}, {kCreate, 2, 3}},
      {"link", "link to", {kChange, -1, 0}, {kCreate, -1, 1}},
      {"linkat", "link to", {kChange, 0, 1}, {kCreate, 2, 3}},
      {"truncate", "truncate", {kTruncate, -1, 0}},
      {"symlink", "make the link", {kInPlace, -1, 1}},
      {"symlinkat", "make the link", {kInPlace, 1, 2}},
      {"mknod", "make", {kInPlace, -1, 0}},
      {"mknodat", "make", {kInPlace, 0, 1}},
      {"chdir", "enter", {kInPlace, -1, 0}},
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
