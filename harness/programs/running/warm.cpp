#include "harness/programs/running/warm.h"

#include <fcntl.h>

#include <cstring>

#include "game/writer.h"
#include "harness/programs/building/hosts/protocol.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

static_assert(kBoardBytes == kBoardTextSize);

/// Long enough to hide a round trip, and too short for a leak to grow far.
constexpr double kBatchSeconds = 0.03;
constexpr double kStartSeconds = 10;
/// A board that takes more of the time limit than this is also given to a fresh process.
constexpr double kWarmShareOfLimit = 0.15;
constexpr uint64_t kBloatedBytes = 160 * kMegabyte;

/// A host's peak is not quite a fresh process's, so it must stay well under the limit.
uint64_t safe_memory(const Limits& limits) { return limits.resident_memory - limits.memory / 4; }

/// For the board on which a host ended. One that was only stopped has no detail.
Reply reply_for(WarmHost::End end, const Exit& exit) {
  const auto reply = [](Kind fault, Message detail) {
    return Reply{.fault = fault, .detail = std::move(detail), .warm = true};
  };
  if (end == WarmHost::End::kDied) return reply(Kind::kCrash, exit.describe());
  if (end == WarmHost::End::kSwollen)
    return reply(Kind::kMemory, say("It went over the memory limit."));
  return reply(Kind::kTimeout,
               end == WarmHost::End::kOverran ? say("It ran past the time limit.") : "");
}

}  // namespace

WarmHost::WarmHost(const Recipe& recipe, const WarmMode& mode, const Limits& limits,
                   uint32_t hash_seed, int probe)
    : limits_(limits),
      hash_seed_(hash_seed),
      folder_(recipe),
      exchange_(
          std::static_pointer_cast<Exchange>(map_shared(exchange_file_.get(), sizeof(Exchange)))) {
  exchange_->memory_limit = safe_memory(limits);
  const Descriptor input = memory_file();
  const Descriptor output = memory_file();
  fcntl(output.get(), F_SETFL, O_APPEND);
  const Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
  process_.emplace(command_for(recipe, mode.arguments, limits, folder_, hash_seed),
                   std::map<int, int>{{0, input.get()},
                                      {1, output.get()},
                                      {2, nowhere.get()},
                                      {kExchangeFile, exchange_file_.get()},
                                      {kOrderPipe, orders_.read_end.get()},
                                      {kAnswerPipe, answers_.write_end.get()},
                                      {kProbeFile, probe < 0 ? nowhere.get() : probe}});
  process_->start();
}

WarmHost::Batch WarmHost::run(std::span<const Board> boards, std::vector<Reply>& replies,
                              Deadline deadline, const IsWorthWaiting& is_worth_waiting) {
  if (!ready_) {
    Batch start = await_ready(kStartSeconds, deadline, nullptr);
    if (start.end == End::kUnfit || start.end == End::kDeadline) return start;
    if (start.end != End::kDone) return {End::kUnfit, say("its host did not start")};
    ready_ = true;
  }
  const size_t count = std::min(boards.size(), batch_size_);
  text_.clear();
  for (const Board& board : boards.first(count)) append_text(board, text_);
  std::memcpy(exchange_->boards, text_.data(), text_.size());
  exchange_->count = count;
  exchange_->done = 0;
  exchange_->program_nanoseconds = 0;

  const Stopwatch stopwatch;
  write_all(orders_.write_end.get(), "!");
  Batch batch = await_ready(limits_.seconds, deadline, is_worth_waiting);
  const double fitting = static_cast<double>(count) * kBatchSeconds / stopwatch.seconds();
  batch_size_ = static_cast<size_t>(
      std::clamp<double>(fitting, 1, std::min<size_t>(kMostBoards, 4 * batch_size_)));

  const size_t done = std::min<size_t>(boards_done(), count);
  if (batch.end == End::kDone && done != count) batch.end = End::kDied;
  if (batch.end == End::kDied && done == count) batch = {End::kUnfit, say("its host died")};
  check_memory(batch);
  if (batch.end == End::kUnfit) return batch;
  batch.program_seconds = static_cast<double>(exchange_->program_nanoseconds) * 1e-9;
  for (const HostOutput& output : std::span(exchange_->outputs, done)) {
    const size_t kept = std::min<size_t>(output.size, kKeptOutput);
    replies.push_back(
        output.size > limits_.output
            ? Reply{Kind::kFlood}
            : read_output({output.end, kept}, kept < output.size, limits_.ignore_debug));
    replies.back().warm = true;
    replies.back().hash_seed = hash_seed_;
  }
  if (batch.end != End::kDeadline && done < count) {
    replies.push_back(reply_for(batch.end, process_->exit()));
    replies.back().hash_seed = hash_seed_;
  }
  return batch;
}

uint32_t WarmHost::boards_done() const {
  return __atomic_load_n(&exchange_->done, __ATOMIC_ACQUIRE);
}

void WarmHost::check_memory(Batch& batch) {
  const uint64_t peak = process_->peak_resident_bytes();
  if (peak > safe_memory(limits_) && batch.end == End::kDone) {
    batch = {End::kUnfit, say("the program came near the memory limit")};
  }
  const uint64_t bloat = std::min(kBloatedBytes, safe_memory(limits_) / 2);
  bloated_ = peak > bloat && process_->resident_bytes() > bloat;
}

WarmHost::Batch WarmHost::await_ready(double seconds_a_board, Deadline deadline,
                                      const IsWorthWaiting& is_worth_waiting) {
  std::optional<uint32_t> watched_board;
  std::optional<uint32_t> slow_board;
  // What it said last is read even once it has ended.
  for (bool running = true; !deadline.passed();) {
    const bool spoke = Process::wait_for_any({{&*process_}}, answers_.read_end.get());
    std::array<char, 256> words;
    const ssize_t size = spoke ? read(answers_.read_end.get(), words.data(), words.size()) : 0;
    if (size == 1 && words[0] == kReady) return {End::kDone};
    if (size > 0) return {End::kUnfit, printable_line({words.data(), static_cast<size_t>(size)})};
    if (!running) {
      const Exit& exit = process_->exit();
      if (exit.disturbed()) return {End::kStopped};
      if (exit.excess == Exit::Excess::kNone) return {End::kDied};
      return {exit.excess == Exit::Excess::kMemory ? End::kSwollen : End::kOverran};
    }
    if (std::exchange(watched_board, boards_done()) != boards_done()) process_->renew_time();
    running = process_->watch({seconds_a_board, limits_.resident_memory});
    const bool is_slow = running && process_->cpu_seconds() > kWarmShareOfLimit * seconds_a_board &&
                         watched_board == boards_done();
    if (is_slow && is_worth_waiting && std::exchange(slow_board, watched_board) != watched_board &&
        *slow_board < exchange_->count && !is_worth_waiting(*slow_board)) {
      process_->stop();
      return {End::kStopped};
    }
  }
  return {End::kDeadline};
}

}  // namespace sharkcheck
