#include "harness/solvers/workers/worker.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <csignal>

#include "harness/core/process/process_table.h"
#include "support/coverage_profile.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using Excess = Exit::Excess;

constexpr size_t kShownOutput = 1200;
constexpr size_t kShownReportLines = 12;
constexpr size_t kLongestReportLine = 300;
/// For a sanitizer, and for the symbolizer that it starts to write a report.
constexpr WorkerLimits kSanitizerAllowance{2, uint64_t{512} << 20};

void work_in_fork(const std::function<void(const Channel&)>& work) {
  const Channel channel = Channel::to_supervisor();
  reset_coverage_counters();
  try {
    work(channel);
    channel.state->finished = true;
  } catch (const std::exception& error) {
    channel.send({Packet::Type::kError, error.what()});
  }
  write_coverage_profile();
}

std::string abridged(std::string_view report) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(report, '\n')) {
    if (contains(line, "sharkcheck::Driver") || lines.size() == kShownReportLines) break;
    if (contains(line, "/include/c++/")) continue;
    lines.emplace_back(line.substr(0, std::min(line.find(" (BuildId"), kLongestReportLine)));
  }
  return std::string(trim(join(lines, "\n")));
}

/// ASan reports an abort() only for the sake of its stack, which this returns without the frames of
/// the runtimes. It leaves `exit` as it would have been without that report.
std::string take_stack_of_abort(Exit& exit) {
  const std::string_view report = exit.sanitizer_report();
  if (report.substr(0, report.find('\n')).find("AddressSanitizer: ABRT") == report.npos) return "";
  std::string frames;
  for (const std::string_view line : split(report, '\n')) {
    const auto has = [&](const char* part) { return contains(line, part); };
    if (has(" in abort ")) {
      frames.clear();
    } else if (line.starts_with("    #") && !has("/libc.so") && !has("/libstdc++.so")) {
      frames.append(line).append("\n");
    }
  }
  std::string& errors = exit.err.end;
  errors.resize(
      std::min(errors.rfind("AddressSanitizer:DEADLYSIGNAL"), errors.size() - report.size()));
  exit.status = SIGABRT;
  exit.excess = Excess::kNone;
  return "\nIt was in:\n    " + abridged(frames);
}

}  // namespace

Worker::Worker(const Work& work, WorkerLimits limits, const Briefing& briefing)
    : limits_(limits), executed_(std::holds_alternative<WorkerCommand>(work)) {
  const std::shared_ptr<void> memory = map_shared(state_file_.get(), sizeof(WorkerState));
  state_ = {memory, new (memory.get()) WorkerState};
  state_->briefing = briefing;
  WorkerCommand start;
  if (executed_) {
    start = std::get<WorkerCommand>(work);
  } else {
    start.command.function = [&] { work_in_fork(std::get<0>(work)); };
    limits_.memory += status_of(getpid()).value_or(ProcessStatus{}).usage.resident_bytes;
  }
  sanitized_ = start.sanitized;
  process_.emplace(start.command, std::map<int, int>{{Channel::kStateFile, state_file_.get()},
                                                     {Channel::kMessageFile, message_file_.get()}});
  process_->start(start.input);
}

void Worker::update() {
  if (ended()) return;
  const uint64_t heartbeat = state_->heartbeat;
  if (std::exchange(last_heartbeat_, heartbeat) != heartbeat || state_->running == kHarness) {
    process_->renew_time();
  }
  const WorkerLimits more = sanitized_ ? kSanitizerAllowance : WorkerLimits{0, 0};
  process_->watch({limits_.seconds + more.seconds, limits_.memory + more.memory});
  collect();
}

void Worker::stop() {
  if (ended()) return;
  process_->stop();
  collect();
}

void Worker::run_until(Deadline deadline) {
  while (!ended() && !deadline.passed()) {
    Process::wait_for_any({{&*process_}});
    update();
  }
  stop();
}

void Worker::read_messages() {
  std::array<char, 1 << 16> block;
  for (ssize_t size = 0;
       (size = pread(message_file_.get(), block.data(), block.size(), message_bytes_read_)) > 0;) {
    unframed_.append(block.data(), size);
    message_bytes_read_ += size;
    while (const auto packet = unframe(unframed_)) {
      if (packet->type == Packet::Type::kError) throw HarnessError(packet->payload);
      if (packet->type == Packet::Type::kResult) {
        result_ = packet->payload;
      } else {
        leads_.push_back(unpack_lead(packet->payload));
        leads_.back().experiment.sanitized = sanitized_;
      }
    }
    // What has been read need not stay in memory.
    fallocate(message_file_.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0,
              message_bytes_read_);
  }
}

void Worker::collect() {
  read_messages();
  if (!ended()) return;
  // Exit status 0 proves nothing: a solver can call exit(0), and UBSan can report and carry on.
  const Exit& exit = process_->exit();
  finished_ = exit.succeeded() && exit.sanitizer_report().empty() &&
              (executed_ ? state_->running == kHarness : state_->finished.load());
  if (!finished_) death_ = explain_end();
  if (death_) death_->start = state_->current;
}

std::optional<Failure> Worker::explain_end() const {
  Exit exit = process_->exit();
  const std::string stack = take_stack_of_abort(exit);
  if (!exit.sanitizer_report().empty()) {
    // The sanitizers catch deadly signals too, but there is nothing to add to a plain crash.
    const bool signalled = contains(exit.err.end, "AddressSanitizer:DEADLYSIGNAL");
    return Failure{.kind = signalled ? Kind::kCrash : Kind::kSanitizer,
                   .detail = abridged(exit.sanitizer_report()),
                   .signature = exit.signature()};
  }
  if (exit.excess == Excess::kDeadline) return std::nullopt;
  if (exit.excess == Excess::kMemory)
    return Failure{Kind::kMemory, "", say("It went over the memory limit.")};
  if (exit.excess != Excess::kNone) {
    // If it got on in the moment before its end, then the supervisor was held up, and not it.
    if (state_->heartbeat != last_heartbeat_) return Failure{Kind::kKilled};
    return Failure{Kind::kTimeout, "",
                   say("It gave no answer within {seconds} s.",
                       {{"seconds", fmt::format("{:g}", limits_.seconds)}})};
  }
  Message detail = exit.start_error != 0 ? say("It cannot be started.") : exit.describe();
  const std::string output(trim(exit.out.end + exit.err.end));
  if (!output.empty()) detail += " " + say("Its last output:") + "\n" + tail(output, kShownOutput);
  return Failure{.kind = exit.disturbed() ? Kind::kKilled : Kind::kCrash,
                 .detail = detail + stack,
                 .signature = exit.signature()};
}

Lead Worker::suspect(int subject) const {
  return {subject,
          death_.value(),
          {state_->log.calls_of(subject), sanitized_},
          state_->tally.cases + 1};
}

}  // namespace sharkcheck
