#pragma once

#include <linux/seccomp.h>

#include <array>
#include <optional>

#include "harness/programs/sandbox/file_calls.h"
#include "harness/programs/sandbox/file_view.h"

namespace sharkcheck {

/// A supervisor answers the system calls that a sandbox's filter holds back, during one run.
///
/// The program can change a path after it has been read here. So a call goes on only if Landlock
/// holds it, or if its arguments are plain numbers; and the supervisor runs under Landlock itself.
/// It does not allocate, since it is part of a keeper.
class Supervisor {
 public:
  Supervisor(const Sandbox& sandbox, Descriptor listener);

  /// Readable when a call waits.
  int descriptor() const { return listener_.get(); }
  void answer_next();
  const Refusal& last_refusal() const { return refusal_; }

 private:
  /// A result, or minus an errno, or one of these.
  using Answer = int64_t;
  static constexpr Answer kGoOn = INT64_MIN;
  static constexpr Answer kAnswered = INT64_MIN + 1;

  Answer decide();
  Answer on_file_call(const FileCall& call);
  Answer on_open(const FileCall& call, const FixedPath& path);
  /// Adds the caller's executable, and `path` unless it is empty, to the sandbox's log of files.
  void log_use(std::string_view path) const;
  Answer on_signal();
  Answer on_connect();
  Answer repeat_on_own_files(const FileCall& call, const FixedPath& first);
  Answer hand_over(const Descriptor& file, uint64_t flags);
  Answer refuse(const char* action, std::string_view path = "", int error = EACCES);

  uint64_t argument(int index) const { return request_.data.args[index]; }
  /// Nothing if the program's memory or its folder cannot be read.
  std::optional<FixedPath> path_in(const PathArgument& place) const;

  const Sandbox& sandbox_;
  Descriptor listener_;
  FileView view_;
  /// The number of each of file_calls().
  std::array<int, 64> numbers_{};
  seccomp_notif request_{};
  Refusal refusal_;
};

}  // namespace sharkcheck
