#include "harness/core/process/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <atomic>
#include <csignal>

#include "harness/core/process/keeper.h"
#include "harness/core/process/process_table.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using Excess = Exit::Excess;

constexpr int kWatchMilliseconds = 10;
/// A longer pause between two looks means that the harness was busy or suspended.
constexpr double kLongestWatchedPause = 0.1;

std::atomic<uint64_t> disturbances{0};

std::vector<char*> pointers_to(const Words& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

Words environment_with(const Words& settings) {
  Words environment;
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const auto replaces = [&](const std::string& setting) {
      const size_t end = setting.find_first_of("=*");
      const bool is_prefix = end != std::string::npos && setting[end] == '*';
      return std::string_view(*inherited)
          .starts_with(setting.substr(0, end) + (is_prefix ? "" : "="));
    };
    if (std::none_of(settings.begin(), settings.end(), replaces))
      environment.emplace_back(*inherited);
  }
  std::copy_if(settings.begin(), settings.end(), std::back_inserter(environment),
               [](const std::string& setting) { return contains(setting, '='); });
  return environment;
}

void send_order(const Descriptor& line, Order order) {
  while (send(line.get(), &order, sizeof order, MSG_NOSIGNAL) < 0 && errno == EINTR) continue;
}

bool becomes_readable(const Descriptor& descriptor, int milliseconds) {
  pollfd request{descriptor.get(), POLLIN, 0};
  return poll(&request, 1, milliseconds) > 0;
}

/// Calls `visit` for each process of the keeper's session but the keeper.
template <class Visit>
void for_each_kept(pid_t keeper, Visit visit) {
  NumberedEntries processes("/proc");
  while (const auto process = processes.next()) {
    if (*process != keeper && getsid(*process) == keeper) visit(*process);
  }
}

ProcessStatus status_of_kept(pid_t keeper) {
  ProcessStatus total;
  for_each_kept(keeper, [&](pid_t process) {
    const ProcessStatus status = status_of(process).value_or(ProcessStatus{});
    total.stopped = total.stopped || status.stopped;
    total.usage.cpu_seconds += status.usage.cpu_seconds;
    // Until its exec, the memory of a keeper's child is the harness's.
    if (!status.has_keepers_name) total.usage.resident_bytes += status.usage.resident_bytes;
  });
  return total;
}

/// A child that is stopped before its exec holds up the keeper too, which waits for it in vfork().
void await_report(const Descriptor& line, pid_t keeper) {
  while (!becomes_readable(line, kWatchMilliseconds)) {
    kill(keeper, SIGCONT);
    for_each_kept(keeper, [](pid_t process) { kill(process, SIGCONT); });
  }
}

Excess excess_of(const Usage& usage, const Stream& out, const Allowance& allowance) {
  if (usage.resident_bytes > allowance.resident_bytes) return Excess::kMemory;
  if (out.size > allowance.output_bytes) return Excess::kOutput;
  return usage.cpu_seconds > allowance.cpu_seconds ? Excess::kCpuTime : Excess::kNone;
}

}  // namespace

uint64_t disturbed_processes() { return disturbances; }

Process::Process(const Command& command, std::map<int, int> descriptors)
    : kept_output_(command.kept_output), enforcer_(command.enforcer) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_errno(say("cannot make a socket pair"));
  }
  line_ = Descriptor(ends[0]);
  const Descriptor far_end(ends[1]);
  for (const Pipe* pipe : {&out_, &err_}) fcntl(pipe->read_end.get(), F_SETFL, O_NONBLOCK);
  descriptors.insert({{0, input_.get()}, {1, out_.write_end.get()}, {2, err_.write_end.get()}});
  std::vector<int> kept;
  kept.reserve(descriptors.size() + 1);
  for (const auto& entry : descriptors) kept.push_back(entry.second);
  kept.push_back(far_end.get());
  const Words settings = environment_with(command.environment);
  const std::vector<char*> arguments = pointers_to(command.arguments);
  const std::vector<char*> environment = pointers_to(settings);

  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  keeper_ = fork();
  if (keeper_ == 0) keep({command, arguments.data(), environment.data(), kept, enforcer_.get()});
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (keeper_ < 0) throw_errno(say("cannot start a process"));
}

Process::~Process() {
  if (running_) {
    send_order(line_, Order::kStop);
    await_report(line_, keeper_);
  }
  shutdown(line_.get(), SHUT_RDWR);
  int status = 0;
  while (waitpid(keeper_, &status, WUNTRACED) < 0 ? errno == EINTR : WIFSTOPPED(status)) {
    kill(keeper_, SIGCONT);
  }
  // A keeper that was killed has not cleared up.
  if (WIFSIGNALED(status)) for_each_kept(keeper_, [](pid_t process) { kill(process, SIGKILL); });
}

Exit Process::run(std::string_view input, const Allowance& allowance, Deadline deadline) {
  for (int tries = 1;; ++tries) {
    start(input);
    do {
      if (deadline.passed()) stop();
      wait_for_any({{this}});
    } while (watch(allowance));
    if (exit_.excess == Excess::kNone) exit_.excess = excess_of(exit_.usage, exit_.out, allowance);
    if (!exit_.disturbed() || tries == kTriesIfDisturbed) return exit_;
  }
}

void Process::start(std::string_view input) {
  const auto size = static_cast<ssize_t>(input.size());
  if (pwrite(input_.get(), input.data(), size, 0) != size || ftruncate(input_.get(), size) != 0) {
    throw_errno(say("cannot write a process's input"));
  }
  exit_ = {};
  exit_.out.kept = exit_.err.kept = kept_output_;
  usage_ = {};
  cpu_at_renewal_ = wall_seconds_ = 0;
  last_look_ = now();
  running_ = true;
  send_order(line_, Order::kStart);
}

bool Process::wait_for_any(std::span<Process* const> processes, int other) {
  std::vector<pollfd> events{{other, POLLIN, 0}};
  int milliseconds = kWatchMilliseconds;
  for (const Process* process : processes) {
    if (!process->running_) milliseconds = 0;
    for (const Descriptor* each :
         {&process->line_, &process->out_.read_end, &process->err_.read_end})
      events.push_back({each->get(), POLLIN, 0});
  }
  poll(events.data(), events.size(), milliseconds);
  return events[0].revents != 0;
}

bool Process::watch(const Allowance& allowance) {
  if (running_ && becomes_readable(line_, 0)) collect_exit();
  if (!running_) return false;
  read_output();
  if ((now() - last_look_) * 1000 >= kWatchMilliseconds) look();
  const double cpu = cpu_seconds();
  Excess excess = excess_of({cpu, usage_.resident_bytes}, exit_.out, allowance);
  // One that has a tenth of a core, on a loaded machine, never gets here by the wall clock.
  if (!renewed_ && wall_seconds_ > 2 * allowance.cpu_seconds + 1 + 10 * cpu)
    excess = Excess::kWallTime;
  if (excess != Excess::kNone) stop(excess);
  return running_;
}

void Process::look() {
  const double pause = now() - last_look_;
  last_look_ += pause;
  kill(keeper_, SIGCONT);
  const ProcessStatus status = status_of_kept(keeper_);
  usage_ = status.usage;
  wall_seconds_ += std::min(pause, kLongestWatchedPause);
  if (std::exchange(renewed_, false)) {
    cpu_at_renewal_ = usage_.cpu_seconds;
    wall_seconds_ = 0;
  }
  // Left as it is, a stopped process would look like a hang.
  if (status.stopped) stop(Excess::kNone);
}

void Process::read_output() {
  std::array<char, 65536> block;  // All that a pipe holds.
  for (const auto& [pipe, stream] : {std::pair(&out_, &exit_.out), std::pair(&err_, &exit_.err)}) {
    const ssize_t size = read(pipe->read_end.get(), block.data(), block.size());
    if (size > 0) stream->append({block.data(), static_cast<size_t>(size)});
  }
}

void Process::stop(Excess reason) {
  if (!running_) return;
  exit_.excess = reason;
  send_order(line_, Order::kStop);
  collect_exit();
}

void Process::collect_exit() {
  running_ = false;
  await_report(line_, keeper_);
  KeeperReport report;
  if (read(line_.get(), &report, sizeof report) != sizeof report) {
    throw HarnessError(say("the process that watches the program was killed"));
  }
  do {
    read_output();
  } while (becomes_readable(out_.read_end, 0) || becomes_readable(err_.read_end, 0));
  exit_.status = report.status;
  exit_.usage = report.usage;
  if (enforcer_) exit_.refused = enforcer_->describe(report.refusal);
  // It may have come to its own end just before it was to be stopped.
  if (exit_.excess == Excess::kDeadline && report.status != SIGKILL) exit_.excess = Excess::kNone;
  errno = exit_.start_error = report.start_error;
  if (errno == EAGAIN || errno == ENOMEM || errno == EMFILE || errno == ENFILE) {
    throw_errno(say("cannot start a process"));
  }
  disturbances += exit_.disturbed() ? 1 : 0;
}

uint64_t Process::resident_bytes() const { return status_of_kept(keeper_).usage.resident_bytes; }

uint64_t Process::peak_resident_bytes() const {
  uint64_t peak = 0;
  for_each_kept(keeper_, [&](pid_t each) { peak = std::max(peak, peak_resident_bytes_of(each)); });
  return peak;
}

}  // namespace sharkcheck
