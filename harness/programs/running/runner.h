#pragma once

#include "harness/programs/running/fresh.h"
#include "harness/programs/running/spot_checks.h"
#include "harness/programs/running/warm.h"
#include "support/message.h"

namespace sharkcheck {

/// A runner runs one program for one thread: warm for speed, and in fresh processes to check that.
/// Running throws BuildError if the program cannot be started at all.
class Runner {
 public:
  Runner(std::shared_ptr<const Recipe> recipe, const RunOptions& options);

  /// The plainly built program in a new process.
  /// Nothing if the deadline came before the program's end and before its own limit.
  /// If run() has just seen a fresh process time out on this board, that reply is given, once.
  /// A `hash_seed` of 0 stands for the next that is drawn.
  std::optional<Reply> run_fresh(const Board& board, Deadline deadline, uint32_t hash_seed = 0);

  /// Replies for a prefix of `boards`, in the fastest mode that is trusted. Stops at the deadline,
  /// and after the first crash, sanitizer report, timeout, flood or lack of memory. A reply with
  /// a fault is warm only if the program is flaky: neither a fresh process nor a new host
  /// repeats it. If mode() has changed afterwards, the replies of earlier calls are in doubt.
  std::vector<Reply> run(std::span<const Board> boards, Deadline deadline);

  /// For a warm reply of the last run() that a fresh process does not repeat. If a new host, given
  /// the same boards in the same order, does repeat it, and a fresh process with the host's hash
  /// seed does not, the mode is at fault and is given up. Otherwise the program is flaky, or the
  /// deadline has passed, and this is false.
  bool blame_mode(size_t index, const Reply& reply, Deadline deadline);
  /// Each process gets a hash seed of its own. From now on they are drawn from `seed`.
  void draw_hash_seeds_from(uint64_t seed) { hash_seeds_ = Random(seed); }
  /// The next boards go to a new host, which has other addresses and another hash seed.
  void replace_host() { host_.reset(); }
  void step_down(const Message& reason);

  /// "in-process", "fork-server" or "fresh".
  std::string mode() const { return std::string(modes_.empty() ? "fresh" : modes_.front().name); }
  /// Why faster modes are not in use, one printable sentence each.
  const Messages& notes() const { return notes_; }
  /// The time limit in force, in seconds.
  double time_limit() const { return limits_.seconds; }
  /// CPU seconds spent inside the program's own constructors, main and destructors. Only the
  /// in-process mode of C and C++ counts them. All CPU time of a Runner's processes shows in
  /// getrusage(RUSAGE_CHILDREN) once it is destroyed.
  double program_seconds() const { return program_seconds_; }

 private:
  struct Seen {
    Board board;
    Reply reply;
  };

  uint32_t next_hash_seed() { return draw_hash_seed(*recipe_, hash_seeds_); }
  const Reply* mismatch_on(const Board& board) const;
  std::optional<Reply> ask_fresh(const Board& board, Deadline deadline);
  void run_warm(std::span<const Board> boards, std::vector<Reply>& replies, Deadline deadline);
  bool settle(std::span<const Board> boards, std::vector<Reply>& replies, size_t at,
              Deadline deadline);

  std::shared_ptr<const Recipe> recipe_;
  Limits limits_;
  /// Those still trusted. The first is in use.
  std::span<const WarmMode> modes_;
  Messages notes_;
  double program_seconds_ = 0;
  FreshRunner fresh_;
  std::optional<WarmHost> host_;
  double host_seconds_ = 0;
  Random hash_seeds_{0};
  SpotChecks checks_;
  uint64_t warm_boards_ = 0;
  uint64_t stalls_ = 0;
  /// The boards that hosts have run, from the start of the host that the last run() began with.
  std::vector<Board> history_;
  std::vector<size_t> host_starts_;
  size_t run_start_ = 0;
  /// The fresh replies that the present call of run() has had to ask for, and must not lose.
  std::vector<Seen> mismatches_;
  std::optional<Seen> last_timeout_;
};

}  // namespace sharkcheck
