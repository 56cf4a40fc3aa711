#include "harness/core/process/keeper.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <cerrno>
#include <csignal>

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

/// Closes `start_errors` once the command runs. If it cannot, it writes the errno there.
[[noreturn]] void become_command(const KeeperPlan& plan, int start_errors) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  if (plan.command.function) {
    close(start_errors);
    prctl(PR_SET_NAME, "worker");
    plan.command.function();
    _exit(0);
  }
  if ((plan.command.folder.empty() || chdir(plan.command.folder.c_str()) == 0) &&
      (plan.enforcer == nullptr || plan.enforcer->confine_command())) {
    // A new executable is busy while another thread's fork() still holds it open for writing.
    for (int attempt = 0; attempt < 100; ++attempt) {
      execve(plan.arguments[0], plan.arguments, plan.environment);
      if (errno != ETXTBSY) break;
      poll(nullptr, 0, 10);
    }
  }
  const int error = errno;
  _exit(write(start_errors, &error, sizeof error) < 0 ? 126 : 127);
}

/// Returns once the child has become the command, or has failed to. A pipe tells which, since
/// sanitizers and emulators turn vfork() into a fork() that neither waits nor shares memory.
[[gnu::noinline]] pid_t spawn(const KeeperPlan& plan, int& error) {
  std::array<int, 2> ends{-1, -1};
  pid_t child = pipe2(ends.data(), O_CLOEXEC);
  if (child == 0) child = plan.command.function ? fork() : vfork();
  if (child == 0) become_command(plan, ends[1]);
  error = child < 0 ? errno : 0;
  close(ends[1]);
  if (child > 0 && read(ends[0], &error, sizeof error) < 0) error = errno;
  close(ends[0]);
  return child;
}

/// Returns when `child` has ended, leaving it unreaped, or when the harness speaks or dies.
void await_end(pid_t child, int line, int signals, Enforcer* enforcer) {
  int calls = enforcer != nullptr ? enforcer->begin_run() : -1;
  while (true) {
    std::array<pollfd, 3> events{{{line, POLLIN, 0}, {signals, POLLIN, 0}, {calls, POLLIN, 0}}};
    poll(events.data(), events.size(), -1);
    if (events[0].revents != 0) return;
    if (enforcer != nullptr && (events[2].revents & POLLIN) != 0) enforcer->answer_call();
    if ((events[2].revents & POLLHUP) != 0) calls = -1;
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

KeeperReport run_once(const KeeperPlan& plan, int line, int signals) {
  for (int descriptor = 0; descriptor < line; ++descriptor) {
    lseek(descriptor, 0, SEEK_SET);
    fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) & ~O_NONBLOCK);
  }
  KeeperReport exit;
  const pid_t child = spawn(plan, exit.start_error);
  if (child < 0) return exit;
  await_end(child, line, signals, plan.enforcer);
  kill(-child, SIGKILL);
  kill(child, SIGKILL);
  rusage used{};
  wait4(child, &exit.status, 0, &used);
  kill_orphans();
  if (plan.enforcer != nullptr) exit.refusal = plan.enforcer->end_run();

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
  const int error = plan.enforcer == nullptr || plan.enforcer->confine_keeper() ? 0 : errno;

  sigset_t child_ended;
  sigemptyset(&child_ended);
  sigaddset(&child_ended, SIGCHLD);
  const int signals = signalfd(-1, &child_ended, SFD_CLOEXEC | SFD_NONBLOCK);
  Order order{};
  while (signals >= 0 && read(line, &order, sizeof order) == sizeof order) {
    if (order != Order::kStart) continue;
    const KeeperReport exit =
        error != 0 ? KeeperReport{.start_error = error} : run_once(plan, line, signals);
    if (write(line, &exit, sizeof exit) != sizeof exit) break;
  }
  _exit(0);
}

}  // namespace sharkcheck
