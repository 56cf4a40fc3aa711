#include "harness/programs/sandbox/confinement.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <netinet/in.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <cerrno>

#include "harness/programs/sandbox/file_calls.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// Calls that reach only the caller's own memory, descriptors and children, or that only look.
constexpr std::string_view kHarmlessCalls =
    "read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek close "
    "close_range dup dup2 dup3 pipe pipe2 sendfile splice tee copy_file_range fsync fdatasync "
    "ftruncate fallocate fadvise64 readahead flock fstat statfs fstatfs getdents getdents64 getcwd "
    "fchdir readlink readlinkat getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr umask "
    "memfd_create brk mmap munmap mremap mprotect madvise msync mincore mlock mlock2 munlock "
    "mlockall munlockall membarrier mbind get_mempolicy set_mempolicy pkey_alloc pkey_free "
    "pkey_mprotect map_shadow_stack poll ppoll select pselect6 epoll_create epoll_create1 "
    "epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd eventfd2 signalfd signalfd4 "
    "timerfd_create timerfd_settime timerfd_gettime futex futex_waitv set_robust_list "
    "set_tid_address rseq arch_prctl prctl personality clone clone3 fork vfork execve execveat "
    "exit exit_group wait4 waitid rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending "
    "rt_sigsuspend rt_sigtimedwait sigaltstack restart_syscall pause alarm getitimer setitimer "
    "timer_create timer_settime timer_gettime timer_getoverrun timer_delete nanosleep "
    "clock_nanosleep clock_gettime clock_getres gettimeofday time times getrusage getrlimit "
    "setrlimit getpid getppid gettid getpgid getpgrp getsid setpgid setsid getuid geteuid getgid "
    "getegid getresuid getresgid getgroups setuid setgid setresuid setresgid capget getpriority "
    "getcpu getrandom uname sysinfo sched_yield sched_getaffinity sched_getparam sched_getattr "
    "sched_getscheduler sched_get_priority_max sched_get_priority_min recvfrom recvmsg shutdown "
    "getsockname getpeername getsockopt setsockopt";

/// Runtimes try these and do without them, so their absence is no refusal worth telling.
constexpr std::string_view kAbsentCalls = "io_uring_setup openat2 pidfd_open pidfd_send_signal";

constexpr uint64_t kSocketTypeBits = 0xf;

std::vector<sock_filter> compile_filter(bool confines, bool logs = false) {
  const std::unique_ptr<void, void (*)(void*)> filter(
      seccomp_init(confines ? SCMP_ACT_NOTIFY : SCMP_ACT_ALLOW), seccomp_release);
  if (!filter) return {};
  // A rule that cannot be added, such as for another processor's call, allows nothing.
  const auto add = [&](uint32_t action, std::string_view name,
                       std::initializer_list<scmp_arg_cmp> conditions = {}) {
    const int call = seccomp_syscall_resolve_name(std::string(name).c_str());
    if (call >= 0)
      seccomp_rule_add_array(filter.get(), action, call, conditions.size(), conditions.begin());
  };
  const auto equal = [](unsigned argument, uint64_t value, uint64_t mask = UINT32_MAX) {
    return scmp_arg_cmp{argument, SCMP_CMP_MASKED_EQ, mask, value};
  };
  constexpr uint32_t kAllow = SCMP_ACT_ALLOW;
  seccomp_attr_set(filter.get(), SCMP_FLTATR_ACT_BADARCH, confines ? SCMP_ACT_NOTIFY : kAllow);
  seccomp_attr_set(filter.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2);  // A binary search of the calls.
  for (const std::string_view name : split(kAbsentCalls, ' ')) add(SCMP_ACT_ERRNO(ENOSYS), name);
  if (confines) {
    for (const std::string_view name : split(kHarmlessCalls, ' ')) {
      if (!logs || name != "exit_group") add(kAllow, name);
    }
    // Not those that make a descriptor signal another process, or that change a file's flags.
    for (const int command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK,
                              F_SETLK, F_SETLKW, F_GETPIPE_SZ, F_SETPIPE_SZ}) {
      add(kAllow, "fcntl", {equal(1, command)});
    }
    for (const int request : {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX})
      add(kAllow, "ioctl", {equal(1, request)});
    for (const char* name : {"prlimit64", "sched_setaffinity"}) add(kAllow, name, {equal(0, 0)});
    // A stream reaches nobody until it is connected, and runtimes make one to see what there is.
    const scmp_arg_cmp is_stream = equal(1, SOCK_STREAM, kSocketTypeBits);
    add(kAllow, "socketpair", {equal(0, AF_UNIX), is_stream});
    for (const int family : {AF_UNIX, AF_INET, AF_INET6})
      add(kAllow, "socket", {equal(0, family), is_stream, equal(2, 0)});
    add(kAllow, "sendto", {equal(3, 0, MSG_FASTOPEN)});
    add(kAllow, "sendmsg", {equal(2, 0, MSG_FASTOPEN)});
    // This is how the C library makes fstat().
    add(kAllow, "newfstatat", {equal(3, AT_EMPTY_PATH)});
  } else {
    // A static executable may open nothing, and is seen only as it ends.
    if (logs) add(SCMP_ACT_NOTIFY, "exit_group");
    for (const FileCall& call : file_calls()) {
      if (call.first.use != PathUse::kLook) add(SCMP_ACT_NOTIFY, call.name);
    }
  }
  const Descriptor file = memory_file();
  if (seccomp_export_bpf(filter.get(), file.get()) != 0) return {};
  std::vector<sock_filter> program(lseek(file.get(), 0, SEEK_END) / sizeof(sock_filter));
  if (pread(file.get(), program.data(), program.size() * sizeof(sock_filter), 0) < 0) return {};
  return program;
}

// Newer than Debian 12's headers.
constexpr uint64_t kLandlockRefer = 1 << 13;
constexpr uint64_t kLandlockTruncate = 1 << 14;
constexpr uint64_t kLandlockScopeSocketsAndSignals = 3;
constexpr unsigned kWaitKillableOnceReceived = 1 << 5;
struct LandlockRuleset {
  uint64_t files;
  uint64_t network;
  uint64_t scopes;
};

bool allow_beneath(const Descriptor& ruleset, const char* path, uint64_t access) {
  const Descriptor place(open(path, O_PATH | O_CLOEXEC));
  const landlock_path_beneath_attr rule{access, place.get()};
  return syscall(SYS_landlock_add_rule, ruleset.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

/// Root keeps only its right to read and run everybody's files. Landlock holds its writes.
bool drop_capabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> sets{};
  if (syscall(SYS_capget, &header, sets.data()) != 0) return false;
  const uint32_t kept = sets[0].permitted & CAP_TO_MASK(CAP_DAC_OVERRIDE);
  sets = {{{kept, kept, 0}}};
  return syscall(SYS_capset, &header, sets.data()) == 0;
}

}  // namespace

int kernel_landlock_abi() {
  const auto version =
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  return std::max(0, static_cast<int>(version));
}

std::span<const sock_filter> system_call_filter(bool confines, bool logs) {
  if (logs) {
    static const std::array logging = {compile_filter(false, true), compile_filter(true, true)};
    return logging[confines ? 1 : 0];
  }
  static const std::array filters = {compile_filter(false), compile_filter(true)};
  return filters[confines ? 1 : 0];
}

bool restrict_files(const Sandbox& sandbox) {
  const int abi = std::min(sandbox.newest_landlock, kernel_landlock_abi());
  const uint64_t writing = LANDLOCK_ACCESS_FS_WRITE_FILE | (abi >= 3 ? kLandlockTruncate : 0);
  const uint64_t changing = writing | (abi >= 2 ? kLandlockRefer : 0) |
                            LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
                            LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |
                            LANDLOCK_ACCESS_FS_MAKE_FIFO | LANDLOCK_ACCESS_FS_MAKE_SYM;
  const LandlockRuleset handled{changing | LANDLOCK_ACCESS_FS_MAKE_CHAR |
                                    LANDLOCK_ACCESS_FS_MAKE_BLOCK | LANDLOCK_ACCESS_FS_MAKE_SOCK,
                                0, abi >= 6 ? kLandlockScopeSocketsAndSignals : 0};
  const Descriptor ruleset(
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
  return ruleset && allow_beneath(ruleset, sandbox.scratch.c_str(), changing) &&
         allow_beneath(ruleset, "/dev/null", writing) &&
         prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         syscall(SYS_landlock_restrict_self, ruleset.get(), 0) == 0;
}

Descriptor restrict_calls(const Sandbox& sandbox, std::span<const sock_filter> filter) {
  if (sandbox.confines && !drop_capabilities()) return {};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return {};
  const sock_fprog program{static_cast<uint16_t>(filter.size()),
                           const_cast<sock_filter*>(filter.data())};
  const auto install = [&](unsigned more_flags) {
    // Some kernels would otherwise turn off speculation, and the program would run slower.
    const unsigned flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    return Descriptor(static_cast<int>(
        syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | more_flags, &program)));
  };
  // Since Linux 5.19, a signal need not interrupt a call that is being answered.
  Descriptor listener = install(kWaitKillableOnceReceived);
  return listener ? std::move(listener) : install(0);
}

}  // namespace sharkcheck
