#include "harness/process/captured.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>

#include <array>

#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using Excess = Outcome::Excess;

constexpr int kWatchMilliseconds = 10;

/// False if the pipe held nothing.
bool read_some(const Pipe& pipe, Stream& stream) {
  std::array<char, 65536> block;
  const ssize_t size = read(pipe.read_end.get(), block.data(), block.size());
  if (size > 0) stream.append({block.data(), static_cast<size_t>(size)});
  return size > 0;
}

Excess excess_of(const Usage& usage, const Stream& out, const Allowance& allowance) {
  if (usage.resident_bytes > allowance.resident_bytes) return Excess::kMemory;
  if (out.size > allowance.output_bytes) return Excess::kOutput;
  return usage.cpu_seconds > allowance.cpu_seconds ? Excess::kCpuTime : Excess::kNone;
}

}  // namespace

Descriptor memory_file() {
  Descriptor file(memfd_create("sharkcheck", MFD_CLOEXEC));
  if (!file) throw_errno("cannot make a file in memory");
  return file;
}

void Stream::append(std::string_view bytes) {
  size += bytes.size();
  end += bytes;
  if (end.size() <= 2 * kKept) return;
  const size_t lost = end.size() - kKept;
  lost_text = lost_text || !trim(std::string_view(end).substr(0, lost)).empty();
  end.erase(0, lost);
}

CapturedProcess::CapturedProcess(const Command& command)
    : input_(memory_file()),
      process_(command, {input_.get(), out_.write_end.get(), err_.write_end.get()}) {
  fcntl(out_.read_end.get(), F_SETFL, O_NONBLOCK);
  fcntl(err_.read_end.get(), F_SETFL, O_NONBLOCK);
}

Outcome CapturedProcess::run(std::string_view input, const Allowance& allowance,
                             Deadline deadline) {
  const auto size = static_cast<ssize_t>(input.size());
  if (pwrite(input_.get(), input.data(), size, 0) != size || ftruncate(input_.get(), size) != 0) {
    throw_errno("cannot write the program's input");
  }
  Outcome outcome;
  process_.start();
  outcome.excess = watch(outcome, allowance, deadline);
  outcome.exit = outcome.excess == Excess::kNone ? process_.wait() : process_.stop();
  while (read_some(out_, outcome.out)) continue;
  while (read_some(err_, outcome.err)) continue;
  if (outcome.excess == Excess::kNone) {
    outcome.excess = excess_of(outcome.exit.usage, outcome.out, allowance);
  }
  return outcome;
}

Excess CapturedProcess::watch(Outcome& outcome, const Allowance& allowance, Deadline deadline) {
  const Stopwatch since_start;
  Stopwatch since_look;
  Usage usage;
  while (true) {
    std::array<pollfd, 3> events{{{process_.exit_descriptor(), POLLIN, 0},
                                  {out_.read_end.get(), POLLIN, 0},
                                  {err_.read_end.get(), POLLIN, 0}}};
    poll(events.data(), events.size(), kWatchMilliseconds);
    if (events[0].revents != 0) return Excess::kNone;
    if (events[1].revents != 0) read_some(out_, outcome.out);
    if (events[2].revents != 0) read_some(err_, outcome.err);
    if (since_look.seconds() * 1000 >= kWatchMilliseconds) {
      usage = process_.usage();
      since_look = {};
    }
    const Excess excess = excess_of(usage, outcome.out, allowance);
    if (excess != Excess::kNone) return excess;
    if (is_overdue(allowance.cpu_seconds, usage.cpu_seconds, since_start.seconds())) {
      return Excess::kWallTime;
    }
    if (deadline.passed()) return Excess::kDeadline;
  }
}

}  // namespace sharkcheck
