#include "harness/process/process.h"

#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "harness/process/keeper.h"
#include "harness/process/process_table.h"
#include "support/errors.h"

namespace sharkcheck {
namespace {

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  return pointers;
}

std::vector<char*> environment_with(const std::vector<std::string>& settings) {
  std::vector<char*> environment = pointers_to(settings);
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const std::string_view entry = *inherited;
    const std::string_view name = entry.substr(0, entry.find('=') + 1);
    const auto replaces = [&](const std::string& setting) { return setting.starts_with(name); };
    if (std::none_of(settings.begin(), settings.end(), replaces)) environment.push_back(*inherited);
  }
  return environment;
}

void send_order(const Descriptor& line, Order order) {
  while (send(line.get(), &order, sizeof order, MSG_NOSIGNAL) < 0 && errno == EINTR) continue;
}

/// Calls `visit` for each process of the keeper's session but the keeper.
template <class Visit>
void for_each_kept(pid_t keeper, Visit visit) {
  NumberedEntries processes("/proc");
  while (const auto process = processes.next()) {
    if (*process != keeper && getsid(*process) == keeper) visit(*process);
  }
}

}  // namespace

Process::Process(const Command& command, const std::vector<int>& descriptors) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_errno("cannot make a socket pair");
  }
  line_ = Descriptor(ends[0]);
  const Descriptor far_end(ends[1]);
  std::vector<int> kept = descriptors;
  kept.push_back(far_end.get());
  std::vector<char*> arguments = pointers_to(command.arguments);
  arguments.push_back(nullptr);
  std::vector<char*> environment = environment_with(command.environment);
  environment.push_back(nullptr);

  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  keeper_ = fork();
  if (keeper_ == 0) keep({command, arguments.data(), environment.data(), kept});
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (keeper_ < 0) throw_errno("cannot start a process");
}

Process::~Process() {
  shutdown(line_.get(), SHUT_RDWR);
  while (waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) continue;
}

void Process::start() { send_order(line_, Order::kStart); }

Exit Process::wait() {
  Exit exit;
  ssize_t size = 0;
  while ((size = read(line_.get(), &exit, sizeof exit)) < 0 && errno == EINTR) continue;
  if (size != sizeof exit) throw HarnessError("the process that watches the program was killed");
  return exit;
}

Exit Process::stop() {
  send_order(line_, Order::kStop);
  return wait();
}

Usage Process::usage() const {
  Usage total;
  for_each_kept(keeper_, [&](pid_t process) {
    const Usage usage = status_of(process).value_or(ProcessStatus{}).usage;
    total.cpu_seconds += usage.cpu_seconds;
    total.resident_bytes += usage.resident_bytes;
  });
  return total;
}

uint64_t Process::peak_resident_bytes() const {
  uint64_t peak = 0;
  for_each_kept(keeper_, [&](pid_t each) { peak = std::max(peak, peak_resident_bytes_of(each)); });
  return peak;
}

}  // namespace sharkcheck
