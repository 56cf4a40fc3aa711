#include "harness/subjects/worker.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdio>

#include "harness/subjects/child.h"
#include "support/errors.h"

namespace sharkcheck {
namespace {

constexpr int kPollMilliseconds = 10;
constexpr size_t kKeptLog = 1 << 15;
constexpr double kSleepAllowance = 5;
/// A longer pause between two checks means that the supervisor was busy or suspended.
constexpr double kLongestWatchedPause = 0.1;

/// Appends what is there to be read, and closes `pipe` at its end.
void drain(Descriptor& pipe, std::string& into) {
  std::array<char, 1 << 16> block;
  for (int round = 0; pipe && round < 16; ++round) {
    const ssize_t count = read(pipe.get(), block.data(), block.size());
    if (count < 0) return;
    if (count == 0) pipe.close();
    into.append(block.data(), count);
  }
}

double processor_time(pid_t pid) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &time) != 0) return 0;
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

/// Leaves out pages of files. Those that a forked worker shares with its parent are included.
uint64_t resident_bytes(pid_t pid) {
  const Descriptor file(open(fmt::format("/proc/{}/statm", pid).c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 128> text{};
  unsigned long pages = 0;
  unsigned long shared = 0;
  if (!file || read(file.get(), text.data(), text.size() - 1) <= 0 ||
      std::sscanf(text.data(), "%*u %lu %lu", &pages, &shared) != 2) {
    return 0;
  }
  return (pages - std::min(pages, shared)) * sysconf(_SC_PAGESIZE);
}

}  // namespace

Worker::Worker(const Work& work, WorkerLimits limits, const Retired& retired)
    : limits_(limits), executed_(std::holds_alternative<WorkerCommand>(work)) {
  const Descriptor memory(memfd_create("sharkcheck-beacon", MFD_CLOEXEC));
  if (!memory || ftruncate(memory.get(), sizeof(Beacon)) != 0) throw_errno("cannot make a worker");
  Pipe messages;
  Pipe log;
  beacon_ = new (map_beacon(memory.get())) Beacon;
  for (int subject = 0; subject < kMostSubjects; ++subject) {
    beacon_->retired[subject] = retired[subject];
  }
  if (!executed_) limits_.memory += resident_bytes(getpid());
  const ChildSetup setup{getpid(), beacon_, memory.get(), messages.write_end.get(),
                         log.write_end.get()};
  pid_ = fork();
  if (pid_ < 0) throw_errno("cannot start a worker");
  if (pid_ == 0) become_worker(work, setup);
  messages_ = std::move(messages.read_end);
  log_pipe_ = std::move(log.read_end);
  for (const int fd : {messages_.get(), log_pipe_.get()}) fcntl(fd, F_SETFL, O_NONBLOCK);
}

Worker::~Worker() {
  reap();
  munmap(beacon_, sizeof(Beacon));
}

void Worker::wait_for_any(std::span<Worker* const> workers) {
  std::vector<pollfd> pipes;
  for (const Worker* worker : workers) {
    if (worker->ended()) return;
    if (!worker->messages_) {  // It is exiting.
      usleep(50);
      return;
    }
    pipes.push_back({worker->messages_.get(), POLLIN, 0});
    pipes.push_back({worker->log_pipe_.get(), POLLIN, 0});
  }
  poll(pipes.data(), pipes.size(), kPollMilliseconds);
}

void Worker::read_pipes() {
  drain(log_pipe_, log_);
  if (log_.size() > 2 * kKeptLog) log_.erase(0, log_.size() - kKeptLog);
  drain(messages_, unframed_);
  while (const auto message = unframe(unframed_)) {
    if (message->type == Message::Type::kError) throw HarnessError(message->payload);
    if (message->type == Message::Type::kResult) {
      results_.push_back(message->payload);
    } else {
      sightings_.push_back(unpack_sighting(message->payload));
    }
  }
}

std::optional<Failure> Worker::check_limits() {
  const double pause = now() - last_check_;
  if (pause < kPollMilliseconds * 0.5e-3) return std::nullopt;
  last_check_ += pause;
  if (resident_bytes(pid_) > limits_.memory) {
    return Failure{Verdict::kMemory, "memory", "", "It went over the memory limit."};
  }
  const double used = processor_time(pid_);
  if (beacon_->running == kHarness || beacon_->pulse != last_pulse_) {
    last_pulse_ = beacon_->pulse;
    processor_time_at_pulse_ = used;
    watched_since_pulse_ = seconds_in_call_ = 0;
    return std::nullopt;
  }
  watched_since_pulse_ += std::min(pause, kLongestWatchedPause);
  seconds_in_call_ = used - processor_time_at_pulse_;
  if (seconds_in_call_ < limits_.seconds &&
      watched_since_pulse_ < kSleepAllowance * limits_.seconds) {
    return std::nullopt;
  }
  return Failure{Verdict::kTimeout, "timeout", "",
                 fmt::format("It gave no answer within {:g} s.", limits_.seconds)};
}

bool Worker::is_stuck() const { return !ended() && watched_since_pulse_ > 0; }

void Worker::update() {
  if (ended()) return;
  read_pipes();
  int status = 0;
  if (waitpid(pid_, &status, WNOHANG) == pid_) {
    kill(-std::exchange(pid_, -1), SIGKILL);
    read_pipes();
    // Exit status 0 proves nothing: a solver can call exit(0), and UBSan can report and carry on.
    finished_ = status == 0 && !has_sanitizer_report(log_) &&
                (executed_ ? beacon_->running == kHarness : beacon_->finished.load());
    if (!finished_) note_accident(explain_death(status, log_));
  } else if (const auto excess = check_limits()) {
    reap();
    read_pipes();
    note_accident(has_sanitizer_report(log_) ? explain_death(0, log_) : *excess);
  }
}

void Worker::stop() {
  update();
  if (ended()) return;
  reap();
  read_pipes();
  if (has_sanitizer_report(log_)) note_accident(explain_death(0, log_));
}

void Worker::run_until(Deadline deadline) {
  const std::array<Worker*, 1> self{this};
  while (!ended() && !deadline.passed()) {
    wait_for_any(self);
    update();
  }
  stop();
}

void Worker::reap() {
  if (ended()) return;
  kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);
  while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
  }
  pid_ = -1;
}

void Worker::note_accident(Failure failure) {
  const auto cases =
      std::span(beacon_->cases).first(std::min(beacon_->case_count, Beacon::kMostCases));
  const auto bytes =
      std::span(beacon_->bytes).first(std::min(beacon_->byte_count, Beacon::kMostBytes));
  sightings_.push_back({beacon_->running,
                        {cases.begin(), cases.end()},
                        {bytes.begin(), bytes.end()},
                        std::move(failure)});
}

}  // namespace sharkcheck
