#include "harness/programs/sandbox/supervisor.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>

#include <cerrno>
#include <cstring>

#include "harness/core/process/process_table.h"
#include "support/message.h"

namespace sharkcheck {
namespace {

/// Since Linux 6.6, the program and its supervisor can take turns on one core.
constexpr auto kSetListenerFlags = SECCOMP_IOW(4, uint64_t);
constexpr uint64_t kWakeOnSameCore = 1;

iovec in_program(uint64_t address, size_t size) {
  return {reinterpret_cast<void*>(address), size};  // NOLINT(performance-no-int-to-ptr)
}

/// Copies until `size`, or the end of the memory that is there. False if nothing could be read.
bool read_memory(pid_t process, uint64_t address, void* bytes, size_t size) {
  const iovec here{bytes, size};
  const iovec there = in_program(address, size);
  return process_vm_readv(process, &here, 1, &there, 1, 0) > 0;
}

/// A file of its own with the keeper's standard input, which is the program's too.
Descriptor copy_of_input() {
  constexpr size_t kLargestInput = 1 << 20;
  Descriptor copy(memfd_create("input", MFD_CLOEXEC));
  off_t start = 0;
  if (sendfile(copy.get(), STDIN_FILENO, &start, kLargestInput) < 0) return {};
  lseek(copy.get(), 0, SEEK_SET);
  return copy;
}

/// Whether `process` descends from the caller. Nothing if it is gone.
std::optional<bool> is_descendant(pid_t process) {
  for (auto status = status_of(process); status; status = status_of(status->parent)) {
    if (status->parent == getpid()) return true;
    if (status->parent <= 1) return false;
  }
  return std::nullopt;
}

}  // namespace

Supervisor::Supervisor(const Sandbox& sandbox, Descriptor listener)
    : sandbox_(sandbox), listener_(std::move(listener)), view_(sandbox) {
  ioctl(listener_.get(), kSetListenerFlags, kWakeOnSameCore);
  std::ranges::transform(file_calls(), numbers_.begin(), [](const FileCall& call) {
    return seccomp_syscall_resolve_name(call.name);
  });
}

void Supervisor::answer_next() {
  request_ = {};
  if (ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_RECV, &request_) != 0) return;
  const Answer answer = decide();
  if (answer == kAnswered) return;
  seccomp_notif_resp response{request_.id};
  if (answer == kGoOn) {
    response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  } else if (answer < 0) {
    response.error = static_cast<int>(answer);
  } else {
    response.val = answer;
  }
  ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_SEND, &response);
}

Supervisor::Answer Supervisor::decide() {
  if (request_.data.arch != seccomp_arch_native())
    return refuse(marked("run 32-bit code"), "", ENOSYS);
  for (size_t at = 0; at < file_calls().size(); ++at) {
    if (numbers_[at] == request_.data.nr) return on_file_call(file_calls()[at]);
  }
  switch (request_.data.nr) {
    case SYS_exit_group:
      log_use("");
      return kGoOn;
    case SYS_kill:
    case SYS_tkill:
    case SYS_tgkill:
    case SYS_rt_sigqueueinfo:
    case SYS_rt_tgsigqueueinfo:
      return on_signal();
    case SYS_connect:
      return on_connect();
    case SYS_socket:
    case SYS_bind:
    case SYS_listen:
      return refuse(marked("use the network"));
    case SYS_ioctl:
      return -ENOTTY;  // As any file answers that is no such device.
    default:
      return refuse(nullptr, "", ENOSYS);
  }
}

Supervisor::Answer Supervisor::on_file_call(const FileCall& call) {
  using enum PathUse;
  const PathUse use = call.first.use;
  if (use == kLook && !view_.has_stand_ins()) return kGoOn;
  const std::optional<FixedPath> path = path_in(call.first);
  if (!path) return !sandbox_.confines || use == kLook ? kGoOn : -errno;
  if (use == kOpen) return on_open(call, *path);
  if (!sandbox_.confines) {
    if (use == kChange) view_.claim(*path);
    if (const auto second = call.second.use == kNone ? std::nullopt : path_in(call.second))
      view_.claim(*second);
    return kGoOn;
  }
  const bool is_inside = view_.is_in_scratch(*path);
  const bool has_stand_in = view_.has_stand_in(*path);
  if (use == kLook && !has_stand_in) return kGoOn;
  if (use == kInPlace) {
    const bool may_go_on = request_.data.nr == SYS_chdir ? !has_stand_in : is_inside;
    return may_go_on ? kGoOn : refuse(call.action, path->view());
  }
  if (!is_inside && !has_stand_in) {
    if (use == kCreate && path->exists()) return -EEXIST;
    if (use != kCreate) return path->exists() ? refuse(call.action, path->view()) : -ENOENT;
  }
  return use == kLabel ? 0 : repeat_on_own_files(call, *path);
}

Supervisor::Answer Supervisor::on_open(const FileCall& call, const FixedPath& path) {
  const bool is_creat = call.name == std::string_view("creat");
  const uint64_t flags = is_creat ? O_WRONLY | O_CREAT | O_TRUNC : argument(call.first.path + 1);
  const auto mode = static_cast<mode_t>(argument(call.first.path + (is_creat ? 1 : 2)));
  const bool writes = (flags & O_ACCMODE) == O_WRONLY || (flags & O_ACCMODE) == O_RDWR;
  const bool creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
  const bool has_stand_in = view_.has_stand_in(path);
  if (!has_stand_in && (flags & (O_WRONLY | O_CREAT | O_TRUNC | O_DIRECTORY)) == 0 &&
      view_.gives_input(path)) {
    return hand_over(copy_of_input(), flags);
  }
  log_use(writes ? "" : path.view());
  if (creates) view_.claim(path);
  if (!sandbox_.confines) return kGoOn;
  // Before its third version, Landlock takes this for a read.
  if ((flags & O_TRUNC) != 0 && !writes) return refuse(marked("truncate {path}"), path.view());
  if (is_kernel_file(path)) {
    const bool is_its_own = path.is_within("/proc") || path.is_within("/dev/fd") ||
                            path.view().starts_with("/dev/std") || path.view() == "/dev/null";
    return writes && !is_its_own ? refuse(call.action, path.view()) : kGoOn;
  }
  if (!creates && !has_stand_in) {
    const bool is_theirs = !view_.is_in_scratch(path) && writes && path.exists();
    return is_theirs ? refuse(call.action, path.view()) : kGoOn;
  }
  const FixedPath place = view_.own_place(path);
  if (creates) ((flags & O_DIRECTORY) != 0 ? FixedPath(place) /= "file" : place).make_parents();
  if (view_.is_in_scratch(path)) return kGoOn;
  // A pipe must not hold the keeper up.
  return hand_over(Descriptor(open(place.c_str(), static_cast<int>(flags) | O_NONBLOCK, mode)),
                   flags);
}

Supervisor::Answer Supervisor::repeat_on_own_files(const FileCall& call, const FixedPath& first) {
  std::array<uint64_t, 5> arguments{};
  std::copy_n(request_.data.args, arguments.size(), arguments.begin());
  std::array<FixedPath, 2> places;
  FixedPath* place = places.data();
  for (const PathArgument& each : {call.first, call.second}) {
    if (each.use == PathUse::kNone) break;
    const std::optional<FixedPath> path = place == places.data() ? first : path_in(each);
    if (!path) return -errno;
    *place = view_.own_place(*path);
    if (each.use == PathUse::kCreate) place->make_parents();
    if (each.use != PathUse::kLook) view_.claim(*path);
    arguments[each.path] = reinterpret_cast<uint64_t>((place++)->c_str());
  }
  alignas(8) std::array<char, sizeof(struct statx)> result{};
  if (call.result >= 0) arguments[call.result] = reinterpret_cast<uint64_t>(result.data());
  // Every Landlock holds a file that is opened for writing, but not every one truncate().
  const Descriptor shortened(
      call.first.use == PathUse::kTruncate ? open(places[0].c_str(), O_WRONLY | O_NONBLOCK) : -1);
  if (call.first.use == PathUse::kTruncate) {
    if (shortened && ftruncate(shortened.get(), static_cast<off_t>(arguments[1])) == 0) return 0;
  } else if (syscall(request_.data.nr, arguments[0], arguments[1], arguments[2], arguments[3],
                     arguments[4]) == 0) {
    if (call.result < 0) return 0;
    const iovec here{result.data(), call.result_size};
    const iovec there = in_program(argument(call.result), call.result_size);
    if (process_vm_writev(static_cast<pid_t>(request_.pid), &here, 1, &there, 1, 0) > 0) return 0;
  }
  const bool is_landlocks = call.first.use != PathUse::kLook && (errno == EACCES || errno == EXDEV);
  return is_landlocks ? refuse(call.action, first.view(), errno) : -errno;
}

void Supervisor::log_use(std::string_view path) const {
  if (sandbox_.file_log.empty()) return;
  std::array<char, 64> link{};
  fmt::format_to(link.data(), "/proc/{}/exe", request_.pid);
  std::array<char, 2 * PATH_MAX + 2> entry{};
  const size_t first = std::max<ssize_t>(readlink(link.data(), entry.data(), PATH_MAX), 0) + 1;
  const size_t size = first + path.copy(entry.data() + first, PATH_MAX) + 1;
  const Descriptor log(open(sandbox_.file_log.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0600));
  write_all(log.get(), {entry.data(), size});
}

Supervisor::Answer Supervisor::on_signal() {
  auto target = static_cast<pid_t>(argument(0));
  if (target == 0) target = getpgid(static_cast<pid_t>(request_.pid));
  // A group is judged by its leader, so -1, which is everybody, by the first process.
  const std::optional<bool> is_own = is_descendant(target == INT_MIN ? 1 : std::abs(target));
  if (!is_own) return -ESRCH;
  return *is_own ? kGoOn : refuse(marked("signal a process that it did not start"), "", EPERM);
}

Supervisor::Answer Supervisor::on_connect() {
  sockaddr_un address{};
  read_memory(static_cast<pid_t>(request_.pid), argument(1), &address,
              std::min<size_t>(argument(2), sizeof address - 1));
  if (address.sun_family != AF_UNIX) return refuse(marked("use the network"));
  // The C library asks for a name service that is seldom there.
  if (address.sun_path[0] == '/' && access(address.sun_path, F_OK) != 0) return -errno;
  return refuse(marked("connect to the socket {path}"), address.sun_path);
}

Supervisor::Answer Supervisor::hand_over(const Descriptor& file, uint64_t flags) {
  if (!file) return -errno;
  const seccomp_notif_addfd addition{request_.id, SECCOMP_ADDFD_FLAG_SEND,
                                     static_cast<uint32_t>(file.get()), 0,
                                     static_cast<uint32_t>(flags & O_CLOEXEC)};
  return ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_ADDFD, &addition) < 0 ? -errno : kAnswered;
}

Supervisor::Answer Supervisor::refuse(const char* action, std::string_view path, int error) {
  refusal_ = {.action = action, .call = request_.data.nr};
  path.copy(refusal_.path.data(), refusal_.path.size() - 1);
  return -error;
}

std::optional<FixedPath> Supervisor::path_in(const PathArgument& place) const {
  const auto process = static_cast<pid_t>(request_.pid);
  std::array<char, PATH_MAX + 1> name{};
  const uint64_t address = place.path < 0 ? 0 : argument(place.path);
  if (address != 0 && !read_memory(process, address, name.data(), PATH_MAX)) return std::nullopt;
  if (name[0] == '/') return FixedPath(name.data());

  const int folder = place.folder < 0 ? AT_FDCWD : static_cast<int>(argument(place.folder));
  errno = ENOENT;
  if (name[0] == '\0' && folder == AT_FDCWD) return std::nullopt;
  std::array<char, 64> link{};
  if (folder == AT_FDCWD) {
    fmt::format_to(link.data(), "/proc/{}/cwd", process);
  } else {
    fmt::format_to(link.data(), "/proc/{}/fd/{}", process, folder);
  }
  std::array<char, PATH_MAX + 1> start{};
  if (readlink(link.data(), start.data(), PATH_MAX) < 0) return std::nullopt;
  return FixedPath(start.data()) /= name.data();
}

}  // namespace sharkcheck
