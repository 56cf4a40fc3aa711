#include "harness/core/process/keeper.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <cerrno>
#include <csignal>
#include <cstring>

#include "harness/core/process/process_table.h"

namespace sharkcheck {
namespace {

/// Renumbers `wanted` as 0, 1, 2... and closes all else, such as other keepers' sockets.
void keep_only(std::span<int> wanted) {
  const int count = static_cast<int>(wanted.size());
  for (int& descriptor : wanted) descriptor = fcntl(descriptor, F_DUPFD, count);
  for (int number = 0; number < count; ++number) dup2(wanted[number], number);
  NumberedEntries open_ones("/proc/self/fd");
  while (const auto descriptor = open_ones.next()) {
    if (*descriptor >= count && *descriptor != open_ones.descriptor()) close(*descriptor);
  }
}

void set_limit(decltype(RLIMIT_CORE) resource, uint64_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min<rlim_t>(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

/// Sets what every start of the command inherits.
void prepare(const Command& command) {
  for (int number = 1; number < NSIG; ++number) signal(number, SIG_DFL);
  set_limit(RLIMIT_CORE, 0);
  if (command.stack_limit != 0) set_limit(RLIMIT_STACK, command.stack_limit);
  if (command.file_size_limit != 0) set_limit(RLIMIT_FSIZE, command.file_size_limit);
  if (command.fixed_addresses) personality(ADDR_NO_RANDOMIZE);
}

/// Carries one descriptor from the keeper's child to the keeper.
class Mailbox {
 public:
  Mailbox() {
    std::array<int, 2> ends{-1, -1};
    socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends.data());
    sender_ = Descriptor(ends[0]);
    receiver_ = Descriptor(ends[1]);
  }

  bool send(const Descriptor& descriptor) {
    const msghdr message = blank_message();
    *CMSG_FIRSTHDR(&message) = {CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS};
    const int number = descriptor.get();
    std::memcpy(CMSG_DATA(CMSG_FIRSTHDR(&message)), &number, sizeof number);
    return descriptor && sendmsg(sender_.get(), &message, 0) == 0;
  }

  /// Empty if nothing was sent.
  Descriptor receive() {
    msghdr message = blank_message();
    int number = -1;
    if (recvmsg(receiver_.get(), &message, MSG_CMSG_CLOEXEC) == 0 && message.msg_controllen > 0)
      std::memcpy(&number, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof number);
    return Descriptor(number);
  }

 private:
  msghdr blank_message() { return {.msg_control = room_.data(), .msg_controllen = room_.size()}; }

  Descriptor sender_;
  Descriptor receiver_;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> room_{};
};

/// Nothing that the filter holds back may follow before the exec, since the keeper waits for that.
bool enter_sandbox(const KeeperPlan& plan, Mailbox& mailbox) {
  if (!plan.command.sandbox) return true;
  const Sandbox& sandbox = *plan.command.sandbox;
  return (!sandbox.confines || restrict_files(sandbox)) &&
         mailbox.send(restrict_calls(sandbox, plan.filter));
}

[[noreturn]] void become_command(const KeeperPlan& plan, Mailbox& mailbox, volatile int& error) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  if (plan.command.function) {
    prctl(PR_SET_NAME, "worker");
    plan.command.function();
    _exit(0);
  }
  if ((plan.command.folder.empty() || chdir(plan.command.folder.c_str()) == 0) &&
      enter_sandbox(plan, mailbox)) {
    // A new executable is busy while another thread's fork() still holds it open for writing.
    for (int attempt = 0; attempt < 100; ++attempt) {
      execve(plan.arguments[0], plan.arguments, plan.environment);
      if (errno != ETXTBSY) break;
      poll(nullptr, 0, 10);
    }
  }
  error = errno;
  _exit(127);
}

[[gnu::noinline]] pid_t spawn(const KeeperPlan& plan, Mailbox& mailbox, volatile int& error) {
  const pid_t child = plan.command.function ? fork() : vfork();
  if (child == 0) become_command(plan, mailbox, error);
  if (child < 0) error = errno;
  return child;
}

/// Returns when `child` has ended, leaving it unreaped, or when the harness speaks or dies.
void await_end(pid_t child, int line, int signals, std::optional<Supervisor>& supervisor) {
  while (true) {
    const int calls = supervisor ? supervisor->descriptor() : -1;
    std::array<pollfd, 3> events{{{line, POLLIN, 0}, {signals, POLLIN, 0}, {calls, POLLIN, 0}}};
    poll(events.data(), events.size(), -1);
    if (events[0].revents != 0) return;
    if ((events[2].revents & POLLIN) != 0) supervisor->answer_next();
    if ((events[2].revents & POLLHUP) != 0) supervisor->stop_listening();
    if (events[1].revents == 0) continue;
    signalfd_siginfo taken;
    if (read(signals, &taken, sizeof taken) < 0) continue;
    siginfo_t ended{};
    waitid(P_PID, child, &ended, WEXITED | WNOHANG | WNOWAIT);
    if (ended.si_pid == child) return;
  }
}

/// Orphans come to the keeper, so killing its children until it has none leaves no descendant.
void kill_orphans() {
  pid_t reaped = 0;
  while ((reaped = waitpid(-1, nullptr, WNOHANG)) >= 0) {
    if (reaped > 0) continue;
    bool killed = false;
    NumberedEntries processes("/proc");
    while (const auto process = processes.next()) {
      const auto status = status_of(*process);
      if (status && status->parent == getpid()) killed |= kill(*process, SIGKILL) == 0;
    }
    if (!killed) return;
    waitpid(-1, nullptr, 0);
  }
}

double seconds_of(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
}

KeeperReport run_once(const KeeperPlan& plan, Mailbox& mailbox, int line, int signals) {
  for (int descriptor = 0; descriptor < line; ++descriptor) {
    lseek(descriptor, 0, SEEK_SET);
    fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) & ~O_NONBLOCK);
  }
  KeeperReport exit;
  const pid_t child = spawn(plan, mailbox, exit.start_error);
  if (child < 0) return exit;
  std::optional<Supervisor> supervisor;
  if (plan.command.sandbox) supervisor.emplace(*plan.command.sandbox, mailbox.receive());
  await_end(child, line, signals, supervisor);
  if (supervisor) exit.refusal = supervisor->last_refusal();
  kill(-child, SIGKILL);
  kill(child, SIGKILL);
  rusage used{};
  wait4(child, &exit.status, 0, &used);
  kill_orphans();

  exit.usage.cpu_seconds = seconds_of(used.ru_utime) + seconds_of(used.ru_stime);
  // A child's peak starts from the size of its parent, here a copy of the harness.
  constexpr long kCountingErrorKilobytes = 4096;
  rusage own{};
  getrusage(RUSAGE_SELF, &own);
  if (used.ru_maxrss > own.ru_maxrss + kCountingErrorKilobytes) {
    exit.usage.resident_bytes = used.ru_maxrss * 1024;
  }
  return exit;
}

}  // namespace

void keep(const KeeperPlan& plan) {
  // In a session and under a name of its own, it outlives whatever is aimed at the harness.
  setsid();
  prctl(PR_SET_NAME, kKeeperName);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  keep_only(plan.descriptors);
  const int line = static_cast<int>(plan.descriptors.size()) - 1;
  fcntl(line, F_SETFD, FD_CLOEXEC);
  prepare(plan.command);
  // It changes files on the program's behalf, and so gets the same limits.
  const std::optional<Sandbox>& sandbox = plan.command.sandbox;
  const int error = sandbox && sandbox->confines && !restrict_files(*sandbox) ? errno : 0;
  Mailbox mailbox;

  sigset_t child_ended;
  sigemptyset(&child_ended);
  sigaddset(&child_ended, SIGCHLD);
  const int signals = signalfd(-1, &child_ended, SFD_CLOEXEC | SFD_NONBLOCK);
  Order order{};
  while (signals >= 0 && read(line, &order, sizeof order) == sizeof order) {
    if (order != Order::kStart) continue;
    const KeeperReport exit =
        error != 0 ? KeeperReport{.start_error = error} : run_once(plan, mailbox, line, signals);
    if (write(line, &exit, sizeof exit) != sizeof exit) break;
  }
  _exit(0);
}

}  // namespace sharkcheck
