#include <fmt/core.h>

#include "harness/programs/fresh.h"
#include "harness/programs/program.h"
#include "harness/programs/spot_checks.h"
#include "harness/programs/warm.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using End = WarmHost::End;

/// Endings that may be slow to reach, so that nobody wants a whole batch of them.
bool ends_batch(const Reply& reply) {
  if (reply.ending == Ending::kExtraOutput) return !reply.answer;
  return reply.ending != Ending::kAnswered && reply.ending != Ending::kNoAnswer;
}

bool is_answered(const Reply& reply) { return reply.ending == Ending::kAnswered; }

std::string in_brief(const Reply& reply) {
  return is_answered(reply) ? fmt::format("answered {}", *reply.answer) : "failed";
}

}  // namespace

class Runner::State {
 public:
  State(std::shared_ptr<const Program> program, const RunOptions& options)
      : program_(std::move(program)),
        limits_(program_->recipe(), options),
        fresh_(program_->recipe(), limits_) {
    if (options.fresh) return;
    modes_ = program_->recipe().warm;
    notes_ = program_->recipe().notes;
  }

  std::optional<Reply> run_fresh(const Board& board, Deadline deadline) {
    const std::optional<Seen> timeout = std::exchange(last_timeout_, std::nullopt);
    if (timeout && timeout->board == board) return timeout->reply;
    return fresh_.run(board, deadline);
  }

  std::vector<Reply> run(std::span<const Board> boards, Deadline deadline) {
    std::vector<Reply> replies;
    replies.reserve(boards.size());
    mismatches_.clear();
    while (replies.size() < boards.size() && !deadline.passed()) {
      const size_t modes_before = modes_.size();
      const size_t first = replies.size();
      if (!modes_.empty()) {
        run_warm(boards, replies, deadline);
      } else if (auto reply = ask_fresh(boards[first], deadline)) {
        replies.push_back(std::move(*reply));
      }
      if (modes_.size() != modes_before) {
        replies.clear();
        continue;
      }
      const auto last = std::find_if(replies.begin() + first, replies.end(), ends_batch);
      if (last != replies.end()) {
        replies.erase(last + 1, replies.end());
        break;
      }
    }
    if (!replies.empty() && replies.back().ending == Ending::kTimedOut) {
      last_timeout_ = {boards[replies.size() - 1], replies.back()};
    }
    return replies;
  }

  void step_down(std::string_view reason) {
    if (modes_.empty()) return;
    notes_.push_back(fmt::format("The {} mode was given up: {}.", modes_.front().name, reason));
    modes_ = modes_.subspan(1);
    host_.reset();
    checks_ = {};
    stalls_ = 0;
    warm_boards_ = 0;
  }

  std::string_view mode() const { return modes_.empty() ? "fresh" : modes_.front().name; }
  const std::vector<std::string>& notes() const { return notes_; }
  double time_limit() const { return limits_.seconds; }
  double program_seconds() const { return program_seconds_; }

 private:
  struct Seen {
    Board board;
    Reply reply;
  };

  const Reply* mismatch_on(const Board& board) const {
    for (const Seen& seen : mismatches_) {
      if (seen.board == board) return &seen.reply;
    }
    return nullptr;
  }

  /// A failure that showed up a warm mode stands, even if the program would not repeat it.
  std::optional<Reply> ask_fresh(const Board& board, Deadline deadline) {
    const Reply* known = mismatch_on(board);
    return known != nullptr ? *known : fresh_.run(board, deadline);
  }

  /// Steps down unless the two replies say the same.
  bool agree(const Board& board, const Reply& warm, const Reply& fresh) {
    if (in_brief(warm) == in_brief(fresh)) return true;
    mismatches_.push_back({board, fresh});
    step_down(fmt::format("the program {} in it, but {} in a fresh process", in_brief(warm),
                          in_brief(fresh)));
    return false;
  }

  /// Appends the replies of one batch of the host's, or steps down.
  void run_warm(std::span<const Board> boards, std::vector<Reply>& replies, Deadline deadline) {
    const Stopwatch stopwatch;
    const size_t first = replies.size();
    if (!host_) host_.emplace(program_->recipe(), modes_.front(), limits_);
    const WarmHost::Batch batch = host_->run(boards.subspan(first), replies, deadline);
    if (batch.end != End::kDone || host_->is_bloated()) host_.reset();
    checks_.add_warm_time(stopwatch.seconds());
    program_seconds_ += batch.program_seconds;
    warm_boards_ += replies.size() - first;
    if (batch.end == End::kUnfit) return step_down(batch.objection);
    if (batch.end == End::kDied) replies.push_back({Ending::kCrashed});
    if (batch.end == End::kStalled && replies.size() < boards.size()) {
      replies.push_back({Ending::kTimedOut});
    }

    if (!settle_failures(boards, replies, first, deadline)) return;
    spot_check(boards.subspan(first), std::span(replies).subspan(first), deadline);
    if (!checks_.any_made() && deadline.passed()) replies.resize(first);
  }

  /// Puts a fresh reply in place of each warm one that is no answer. False if it stepped down.
  bool settle_failures(std::span<const Board> boards, std::vector<Reply>& replies, size_t first,
                       Deadline deadline) {
    for (size_t at = first; at < replies.size(); ++at) {
      if (is_answered(replies[at]) && mismatch_on(boards[at]) == nullptr) continue;
      std::optional<Reply> fresh = ask_fresh(boards[at], deadline);
      if (!fresh) {
        replies.resize(at);
        break;
      }
      if (replies[at].ending != Ending::kTimedOut) {
        if (!agree(boards[at], replies[at], *fresh)) return false;
      } else if (is_answered(*fresh) && ++stalls_ > 1 + warm_boards_ / 1000) {
        step_down("the program is too slow to gain from it");
        return false;
      }
      replies[at] = std::move(*fresh);
      if (ends_batch(replies[at])) replies.resize(at + 1);
    }
    return true;
  }

  void spot_check(std::span<const Board> boards, std::span<const Reply> replies,
                  Deadline deadline) {
    for (size_t made = 0; made < replies.size() && checks_.is_due(); ++made) {
      const size_t at = checks_.choose(replies);
      if (!is_answered(replies[at])) continue;
      const Stopwatch stopwatch;
      const std::optional<Reply> fresh = fresh_.run(boards[at], deadline);
      if (!fresh || !agree(boards[at], replies[at], *fresh)) return;
      checks_.add_check(stopwatch.seconds());
    }
  }

  std::shared_ptr<const Program> program_;
  Limits limits_;
  /// Those still trusted. The first is in use.
  std::span<const WarmMode> modes_;
  std::vector<std::string> notes_;
  double program_seconds_ = 0;
  FreshRunner fresh_;
  std::optional<WarmHost> host_;
  SpotChecks checks_;
  uint64_t warm_boards_ = 0;
  uint64_t stalls_ = 0;
  /// The fresh replies that made the present call of run() step down.
  std::vector<Seen> mismatches_;
  std::optional<Seen> last_timeout_;
};

Runner::Runner(std::shared_ptr<const Program> program, RunOptions options)
    : state_(std::make_unique<State>(std::move(program), options)) {}
Runner::~Runner() = default;
Runner::Runner(Runner&&) noexcept = default;
Runner& Runner::operator=(Runner&&) noexcept = default;

std::optional<Reply> Runner::run_fresh(const Board& board, Deadline deadline) {
  return state_->run_fresh(board, deadline);
}

std::vector<Reply> Runner::run(std::span<const Board> boards, Deadline deadline) {
  return state_->run(boards, deadline);
}

void Runner::step_down(std::string_view reason) { state_->step_down(printable_line(reason)); }

std::string Runner::mode() const { return std::string(state_->mode()); }

std::vector<std::string> Runner::notes() const { return state_->notes(); }
double Runner::time_limit() const { return state_->time_limit(); }
double Runner::program_seconds() const { return state_->program_seconds(); }

}  // namespace sharkcheck
