#pragma once

#include <memory>

#include "harness/programs/building/work_folder.h"
#include "harness/programs/running/reply.h"
#include "support/message.h"

struct Exchange;

namespace sharkcheck {

/// A warm host is one process that runs a program again and again, a board at a time. Once a batch
/// ends in anything but kDone, the host is of no further use.
class WarmHost {
 public:
  enum class End {
    kDone,
    kDeadline,
    kDied,     ///< On the next board.
    kOverran,  ///< The next board took the whole time limit.
    kSwollen,  ///< On the next board it was over the memory limit.
    kStopped,  ///< On the next board, from outside or because `is_worth_waiting` said no.
    kUnfit,    ///< The mode does not suit the program, and no reply is to be trusted.
  };
  struct Batch {
    End end = End::kDone;
    Message reason;  ///< With kUnfit.
    double program_seconds = 0;
  };

  /// Asked about a board, by its index, that has taken a good part of the time limit.
  using IsWorthWaiting = std::function<bool(size_t)>;

  /// `probe` is the file of hosts/probe.h, for a program that was built to fill it.
  WarmHost(const Recipe& recipe, const WarmMode& mode, const Limits& limits, uint32_t hash_seed,
           int probe = -1);

  /// Runs a prefix of `boards`, as long as takes some hundredths of a second, and appends a reply
  /// for each board on which the program ended well, and for one on which the host ended.
  Batch run(std::span<const Board> boards, std::vector<Reply>& replies, Deadline deadline,
            const IsWorthWaiting& is_worth_waiting = nullptr);

  /// Whether leaks have piled up.
  bool is_bloated() const { return bloated_; }

 private:
  Batch await_ready(double seconds_a_board, Deadline deadline,
                    const IsWorthWaiting& is_worth_waiting);
  uint32_t boards_done() const;
  void check_memory(Batch& batch);

  Limits limits_;
  uint32_t hash_seed_;
  WorkFolder folder_;
  Descriptor exchange_file_ = memory_file();
  std::shared_ptr<Exchange> exchange_;
  Pipe orders_;
  Pipe answers_;
  std::optional<Process> process_;
  std::string text_;
  size_t batch_size_ = 16;
  bool ready_ = false;
  bool bloated_ = false;
};

}  // namespace sharkcheck
