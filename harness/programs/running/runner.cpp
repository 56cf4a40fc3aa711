#include "harness/programs/running/runner.h"

#include "game/writer.h"
#include "oracle/game_tree.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using End = WarmHost::End;

/// A host is replaced after this much work, so that all it has seen can soon be given to another.
constexpr size_t kMostBoardsInHost = 100'000;
constexpr double kMostSecondsInHost = 5;

/// Faults that may be slow to reach, so that nobody wants a whole batch of them.
bool ends_batch(const Reply& reply) {
  return reply.fault && reply.fault != Kind::kNoAnswer && reply.fault != Kind::kExtraOutput;
}

bool is_answered(const Reply& reply) { return !reply.fault; }

Message in_brief(const Reply& reply) {
  return is_answered(reply) ? std::to_string(*reply.answer) : say("no answer");
}

}  // namespace

Runner::Runner(std::shared_ptr<const Recipe> recipe, const RunOptions& options)
    : recipe_(std::move(recipe)), limits_(*recipe_, options), fresh_(*recipe_, limits_) {
  if (options.fresh) return;
  modes_ = recipe_->warm;
  notes_ = recipe_->notes;
}

std::optional<Reply> Runner::run_fresh(const Board& board, Deadline deadline, uint32_t hash_seed) {
  const std::optional<Seen> timeout = std::exchange(last_timeout_, std::nullopt);
  if (timeout && timeout->board == board) return timeout->reply;
  return fresh_.run(board, deadline, hash_seed != 0 ? hash_seed : next_hash_seed());
}

std::vector<Reply> Runner::run(std::span<const Board> boards, Deadline deadline) {
  if (host_ && (history_.size() - host_starts_.back() > kMostBoardsInHost ||
                host_seconds_ > kMostSecondsInHost)) {
    host_.reset();
  }
  history_.erase(history_.begin(), host_ ? history_.begin() + host_starts_.back() : history_.end());
  host_starts_.assign(1, 0);
  run_start_ = history_.size();
  mismatches_.clear();
  std::vector<Reply> replies;
  replies.reserve(boards.size());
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
  if (!replies.empty() && replies.back().fault == Kind::kTimeout && !replies.back().warm) {
    last_timeout_ = {boards[replies.size() - 1], replies.back()};
  }
  return replies;
}

bool Runner::blame_mode(size_t index, const Reply& reply, Deadline deadline) {
  const size_t at = run_start_ + index;
  const size_t start = *std::prev(std::upper_bound(host_starts_.begin(), host_starts_.end(), at));
  const auto boards = std::span(history_).subspan(start, at + 1 - start);
  if (reply.hash_seed != 0) {
    const std::optional<Reply> alike = fresh_.run(boards.back(), deadline, reply.hash_seed);
    if (!alike || in_brief(*alike) == in_brief(reply)) return false;
  }
  std::vector<Reply> replies;
  End end = End::kStopped;
  for (int tries = 0; tries < kTriesIfDisturbed && end == End::kStopped; ++tries) {
    WarmHost host(*recipe_, modes_.front(), limits_, reply.hash_seed);
    replies.clear();
    do {
      end = host.run(boards.subspan(replies.size()), replies, deadline).end;
    } while (end == End::kDone && replies.size() < boards.size());
  }
  const bool repeats = replies.size() == boards.size() &&
                       in_brief(replies.back()) == in_brief(reply) && end != End::kStopped;
  // Leaks do not fill a host on quite the same board each time.
  if (!repeats && end != End::kUnfit && end != End::kSwollen) return false;
  step_down(
      say("the program gave {answer} in it every time, and never in a fresh process, on {board}",
          {{"answer", in_brief(reply)},
           {"board", replaced(trim(to_text(boards.back())), "\n", " / ")}}));
  return true;
}

void Runner::step_down(const Message& reason) {
  if (modes_.empty()) return;
  notes_.push_back(
      say("The {mode} mode was given up: {reason}.", {{"mode", mode()}, {"reason", reason}}));
  modes_ = modes_.subspan(1);
  host_.reset();
  checks_ = {};
  history_.clear();
  host_starts_.clear();
  stalls_ = warm_boards_ = run_start_ = 0;
}

const Reply* Runner::mismatch_on(const Board& board) const {
  for (const Seen& seen : mismatches_) {
    if (seen.board == board) return &seen.reply;
  }
  return nullptr;
}

// A failure that showed up a warm mode stands, even if the program would not repeat it.
std::optional<Reply> Runner::ask_fresh(const Board& board, Deadline deadline) {
  const Reply* known = mismatch_on(board);
  return known != nullptr ? *known : fresh_.run(board, deadline, next_hash_seed());
}

// Appends the replies of one batch of the host's, or steps down.
void Runner::run_warm(std::span<const Board> boards, std::vector<Reply>& replies,
                      Deadline deadline) {
  const Stopwatch stopwatch;
  const size_t first = replies.size();
  if (!host_) {
    host_.emplace(*recipe_, modes_.front(), limits_, next_hash_seed());
    host_starts_.push_back(history_.size());
    host_seconds_ = 0;
  }
  // A hang shows as soon as a fresh process repeats it. If none does, the host gets its whole time.
  const auto is_worth_waiting = [&](size_t index) {
    const std::optional<Reply> fresh =
        fresh_.run(boards[first + index], deadline, next_hash_seed());
    if (fresh) mismatches_.push_back({boards[first + index], *fresh});
    stalls_ += fresh && is_answered(*fresh) ? 1 : 0;
    return fresh && is_answered(*fresh);
  };
  const WarmHost::Batch batch =
      host_->run(boards.subspan(first), replies, deadline, is_worth_waiting);
  if (batch.end != End::kDone || host_->is_bloated()) host_.reset();
  checks_.add_warm_time(stopwatch.seconds());
  host_seconds_ += stopwatch.seconds();
  program_seconds_ += batch.program_seconds;
  warm_boards_ += replies.size() - first;
  history_.insert(history_.end(), boards.begin() + first, boards.begin() + replies.size());
  if (batch.end == End::kUnfit) return step_down(batch.reason);

  for (size_t at = first; at < replies.size(); ++at) {
    const bool is_suspect = !is_answered(replies[at]) || mismatch_on(boards[at]) != nullptr;
    if (is_suspect && !settle(boards, replies, at, deadline)) return;
  }
  if (stalls_ > 1 + warm_boards_ / 1000 &&
      std::all_of(replies.begin() + first, replies.end(), is_answered)) {
    return step_down(say("the program is too slow to gain from it"));
  }
  for (size_t made = first; made < replies.size() && checks_.is_due(); ++made) {
    const size_t at = first + checks_.choose(std::span(replies).subspan(first));
    if (!is_answered(replies[at])) continue;
    const Stopwatch checking;
    if (!settle(boards, replies, at, deadline)) return;
    if (!replies[at].warm) checks_.add_check(checking.seconds());
  }
  if (!checks_.any_made() && deadline.passed()) {
    const auto is_unchecked = [](const Reply& reply) { return reply.warm; };
    if (std::all_of(replies.begin() + first, replies.end(), is_unchecked)) replies.resize(first);
  }
}

// Holds a warm reply against a fresh process, and keeps whichever shows more. False if it stepped
// down, or cut the replies short.
bool Runner::settle(std::span<const Board> boards, std::vector<Reply>& replies, size_t at,
                    Deadline deadline) {
  std::optional<Reply> fresh = ask_fresh(boards[at], deadline);
  const Reply& warm = replies[at];
  if (!fresh) {
    if (is_answered(warm)) return true;
    replies.resize(at);
    return false;
  }
  const bool was_stopped = warm.fault == Kind::kTimeout && warm.detail.empty();
  if (!was_stopped && in_brief(warm) != in_brief(*fresh)) {
    if (is_answered(*fresh) && fresh->answer == answer_of(boards[at])) {
      // The evidence is in hand, so weighing it may take longer than the search.
      return !blame_mode(at, warm, Deadline());
    }
    mismatches_.push_back({boards[at], *fresh});
    step_down(say("the program gave {warm} in it, but {fresh} in a fresh process",
                  {{"warm", in_brief(warm)}, {"fresh", in_brief(*fresh)}}));
    return false;
  }
  replies[at] = std::move(*fresh);
  if (ends_batch(replies[at])) replies.resize(at + 1);
  return true;
}

}  // namespace sharkcheck
