#include "harness/programs/warm.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>

#include <cstring>

#include "game/writer.h"
#include "harness/process/captured.h"
#include "harness/programs/hosts/protocol.h"
#include "harness/programs/reply.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

static_assert(kBoardBytes == kBoardTextSize);

constexpr int kWatchMilliseconds = 20;
/// Long enough to hide a round trip, and too short for a leak to grow far.
constexpr double kBatchSeconds = 0.03;
constexpr double kStartSeconds = 10;
/// A board that takes more of the time limit than this is left to a fresh process.
constexpr double kPatience = 0.15;
constexpr uint64_t kBloatedBytes = 160 * kMegabyte;

Exchange* map_exchange(const Descriptor& file) {
  if (ftruncate(file.get(), sizeof(Exchange)) != 0) throw_errno("cannot size a file in memory");
  void* memory = mmap(nullptr, sizeof(Exchange), PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
  if (memory == MAP_FAILED) throw_errno("cannot share memory with the program");
  return static_cast<Exchange*>(memory);
}

void unmap_exchange(Exchange* exchange) { munmap(exchange, sizeof(Exchange)); }

/// A host's peak is not quite a fresh process's, so it must stay well under the limit.
uint64_t safe_memory(const Limits& limits) { return limits.resident_memory - limits.memory / 4; }

}  // namespace

WarmHost::WarmHost(const Recipe& recipe, const WarmMode& mode, const Limits& limits)
    : limits_(limits),
      folder_(recipe),
      exchange_file_(memory_file()),
      exchange_(map_exchange(exchange_file_), unmap_exchange) {
  exchange_->memory_limit = safe_memory(limits);
  const Descriptor input = memory_file();
  const Descriptor output = memory_file();
  fcntl(output.get(), F_SETFL, O_APPEND);
  const Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
  process_ = std::make_unique<Process>(
      command_for(recipe, mode.arguments, limits, folder_.path()),
      std::vector{input.get(), output.get(), nowhere.get(), exchange_file_.get(),
                  orders_.read_end.get(), answers_.write_end.get()});
  process_->start();
}

WarmHost::Batch WarmHost::run(std::span<const Board> boards, std::vector<Reply>& replies,
                              Deadline deadline) {
  if (!ready_) {
    Batch start = await_ready(kStartSeconds, deadline);
    if (start.end == End::kDied || start.end == End::kStalled) {
      return {End::kUnfit, "its host did not start"};
    }
    if (start.end != End::kDone) return start;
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
  Batch batch = await_ready(limits_.seconds * kPatience, deadline);
  const double fitting = static_cast<double>(count) * kBatchSeconds / stopwatch.seconds();
  batch_size_ = static_cast<size_t>(
      std::clamp<double>(fitting, 1, std::min<size_t>(kMostBoards, 4 * batch_size_)));

  const size_t done = std::min<size_t>(boards_done(), count);
  if (batch.end == End::kDone && done != count) batch.end = End::kDied;
  if (batch.end == End::kDied && done == count) batch = {End::kUnfit, "its host died"};
  check_memory(batch);
  if (batch.end == End::kUnfit) return batch;
  batch.program_seconds = static_cast<double>(exchange_->program_nanoseconds) * 1e-9;
  for (const HostOutput& output : std::span(exchange_->outputs, done)) {
    const size_t kept = std::min<size_t>(output.size, kKeptOutput);
    replies.push_back(
        output.size > limits_.output
            ? Reply{Ending::kExtraOutput}
            : read_output({output.end, kept}, kept < output.size, limits_.ignore_debug));
  }
  return batch;
}

uint32_t WarmHost::boards_done() const {
  return __atomic_load_n(&exchange_->done, __ATOMIC_ACQUIRE);
}

void WarmHost::check_memory(Batch& batch) {
  const uint64_t peak = process_->peak_resident_bytes();
  if (peak > safe_memory(limits_) && batch.end == End::kDone) {
    batch = {End::kUnfit, "the program came near the memory limit"};
  }
  const uint64_t bloat = std::min(kBloatedBytes, safe_memory(limits_) / 2);
  bloated_ = peak > bloat && process_->usage().resident_bytes > bloat;
}

WarmHost::Batch WarmHost::await_ready(double patience, Deadline deadline) {
  std::optional<uint32_t> watched_board;
  double cpu_before = 0;
  Stopwatch on_board;
  while (true) {
    std::array<pollfd, 2> events{
        {{answers_.read_end.get(), POLLIN, 0}, {process_->exit_descriptor(), POLLIN, 0}}};
    poll(events.data(), events.size(), kWatchMilliseconds);
    if (events[0].revents != 0) {
      std::array<char, 256> words;
      const ssize_t size = read(answers_.read_end.get(), words.data(), words.size());
      if (size == 1 && words[0] == kReady) return {End::kDone};
      if (size > 0) return {End::kUnfit, printable_line({words.data(), static_cast<size_t>(size)})};
    }
    if (events[1].revents != 0) return {End::kDied};
    if (deadline.passed()) return {End::kDeadline};

    const Usage usage = process_->usage();
    if (usage.resident_bytes > limits_.resident_memory) return {End::kDied};
    if (watched_board != boards_done()) {
      watched_board = boards_done();
      cpu_before = usage.cpu_seconds;
      on_board = {};
    } else if (is_overdue(patience, usage.cpu_seconds - cpu_before, on_board.seconds())) {
      return {End::kStalled};
    }
  }
}

}  // namespace sharkcheck
