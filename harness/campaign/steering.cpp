#include "harness/campaign/steering.h"

#include <cstring>

#include "harness/programs/hosts/probe.h"
#include "oracle/game_tree.h"
#include "properties/search/edits.h"

namespace sharkcheck {
namespace {

/// Few enough that a step forward is soon built on.
constexpr size_t kBoardsInRound = 128;
constexpr size_t kDirectedInRound = 24;
constexpr size_t kOffspring = 8;
/// A single board for each goal gets stuck on a local peak, so the search starts afresh.
constexpr uint32_t kBoardsInLife = 60'000;

std::shared_ptr<const Program> build_copy(const fs::path& source, BuildOptions options) {
  options.probe = options.warm = true;
  auto copy = Program::build(source, options);
  if (copy->recipe().warm.empty()) throw BuildError("it cannot be kept warm");
  return copy;
}

std::vector<Candidate> summarized(std::span<const Board> boards) {
  std::vector<Summary> summaries(boards.size());
  summarize(boards, summaries);
  std::vector<Candidate> candidates;
  for (size_t at = 0; at < boards.size(); ++at) candidates.push_back({boards[at], summaries[at]});
  return candidates;
}

}  // namespace

Steering::Steering(const fs::path& source, BuildOptions build, const RunOptions& run, uint64_t seed)
    : copy_(build_copy(source, std::move(build))),
      limits_(copy_->recipe(), run),
      probe_(std::static_pointer_cast<ProbeFile>(map_shared(probe_file_.get(), sizeof(ProbeFile)))),
      random_(seed),
      directed_(find_profile("mixed").make(random_.next())) {}

std::vector<Board> Steering::advance(Deadline deadline) {
  if (probe_->boards > kBoardsInLife) {
    std::memset(probe_.get(), 0, sizeof(ProbeFile));
    holders_.clear();
  }
  if (!host_)
    host_.emplace(copy_->recipe(), copy_->recipe().warm.front(), limits_, probe_file_.get());
  if (waiting_.empty()) waiting_ = breed();
  std::vector<Board> boards;
  for (const Candidate& candidate : waiting_) boards.push_back(candidate.board);

  const uint32_t first = probe_->boards;
  std::vector<Reply> replies;
  const WarmHost::Batch batch = host_->run(boards, replies, deadline);
  if (batch.end == WarmHost::End::kUnfit) throw BuildError(batch.objection);
  if (batch.end != WarmHost::End::kDone || host_->is_bloated()) host_.reset();

  std::vector<Board> suggested;
  for (size_t at = 0; at < replies.size(); ++at) {
    if (replies[at].ending != Ending::kAnswered || replies[at].answer != waiting_[at].summary.score)
      suggested.push_back(boards[at]);
  }
  // It may have been hanging.
  if (batch.end == WarmHost::End::kDeadline && replies.size() < boards.size())
    suggested.push_back(boards[replies.size()]);
  keep_holders(std::span(waiting_).first(replies.size()), first, suggested);
  waiting_.erase(waiting_.begin(), waiting_.begin() + std::ssize(replies));
  boards_ += replies.size();
  return suggested;
}

void Steering::keep_holders(std::span<const Candidate> run, uint32_t first,
                            std::vector<Board>& suggested) {
  std::vector<bool> advanced(run.size());
  for (size_t index = 0; index < size_t{kProbeLengths} * kProbeGoals; ++index) {
    const ProbeGoal goal = probe_->goals[index / kProbeGoals][index % kProbeGoals];
    // The program can write anywhere, so nothing in the file is trusted.
    if (goal.holder <= first || goal.holder - first > run.size()) continue;
    const size_t at = goal.holder - first - 1;
    Holder& holder = holders_[index];
    if (goal.best != holder.progress) {
      advanced[at] = true;
      if (holder.progress <= 0) holder.picks = 0;
    }
    holder.candidate = run[at];
    holder.progress = goal.best;
  }
  for (size_t at = 0; at < run.size(); ++at) {
    if (advanced[at]) suggested.push_back(run[at].board);
  }
}

std::vector<Candidate> Steering::breed() {
  std::vector<Board> boards(holders_.empty() ? kBoardsInRound : kDirectedInRound);
  boards.resize(directed_->fill(boards, {}));
  std::vector<Candidate> round = summarized(boards);
  probe_->last_sample = probe_->boards + round.size();
  if (holders_.empty()) return round;

  // What most boards reach, or miss by as little, is either ordinary or impossible. Either way its
  // weight soon vanishes, and the rest share the work.
  std::vector<Holder*> holders;
  std::vector<double> weight_up_to;
  for (auto& [goal, holder] : holders_) {
    const size_t length = goal / kProbeGoals;
    const double frequency =
        (1.0 + probe_->goals[length][goal % kProbeGoals].samples) / (1.0 + probe_->samples[length]);
    const double effort = 16 + frequency * probe_->boards + static_cast<double>(holder.picks);
    holders.push_back(&holder);
    weight_up_to.push_back((holders.size() > 1 ? weight_up_to.back() : 0) + 1 / (effort * effort));
  }
  std::vector<Summary> parents;
  boards.clear();
  while (boards.size() < 2 * kBoardsInRound) {
    const auto weighted = std::lower_bound(weight_up_to.begin(), weight_up_to.end(),
                                           random_.fraction() * weight_up_to.back());
    // Now and then any goal, since a counter may overflow with no comparison to say so.
    Holder& holder = *holders[random_.one_in(8) ? random_.below(holders.size())
                                                : weighted - weight_up_to.begin()];
    ++holder.picks;
    for (size_t child = 0; child < kOffspring; ++child) {
      nudge(boards.emplace_back(holder.candidate.board), random_);
      parents.push_back(holder.candidate.summary);
    }
  }
  // Most changes wreck the game, and a summary tells so far sooner than the copy does.
  const std::vector<Candidate> children = summarized(boards);
  for (size_t at = 0; at < children.size(); ++at) {
    if (children[at].summary.tree_size * 2 >= parents[at].tree_size) round.push_back(children[at]);
  }
  return round;
}

}  // namespace sharkcheck
