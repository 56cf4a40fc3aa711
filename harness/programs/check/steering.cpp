#include "harness/programs/check/steering.h"

#include <algorithm>
#include <cmath>

#include "harness/programs/building/hosts/probe.h"
#include "harness/programs/running/fresh.h"
#include "oracle/game_tree.h"
#include "properties/search/edits.h"

namespace sharkcheck {
namespace {

/// Few enough that a step forward is soon built on.
constexpr size_t kBoardsInRound = 128;
constexpr size_t kDirectedInRound = 24;
constexpr size_t kFragileInRound = 24;
constexpr size_t kOffspring = 8;
/// A single board for each goal gets stuck on a local peak, so the search starts afresh.
constexpr uint32_t kBoardsInLife = 60'000;
/// A copy may lose its host this often, before it must have run some boards for each loss.
constexpr uint64_t kFreeLosses = 8;

std::vector<SummarizedBoard> summarized(std::span<const Board> boards) {
  std::vector<Summary> summaries(boards.size());
  summarize(boards, summaries);
  std::vector<SummarizedBoard> candidates;
  for (size_t at = 0; at < boards.size(); ++at) candidates.push_back({boards[at], summaries[at]});
  return candidates;
}

/// Whether it gets an ordinary board right.
bool works(const Recipe& copy, const RunOptions& run) {
  Random random(0);
  const Board board = random_live_board(random);
  const std::optional<Reply> reply = FreshRunner(copy, {copy, run}).run(board, {}, 0);
  return reply && reply->answer == answer_of(board);
}

std::shared_ptr<const Recipe> build_copy(const fs::path& source, BuildOptions options,
                                         const RunOptions& run, CopyKind kind) {
  options.copy = kind;
  options.warm = true;
  auto copy = Recipe::for_file(source, options);
  // PyPy lags behind the language, and lacks some modules.
  if (copy->language == "PyPy" && !options.pypy && !works(*copy, run)) {
    options.python = "python3";
    copy = Recipe::for_file(source, options);
  }
  if (copy->warm.empty()) throw BuildError(say("it cannot be kept warm"));
  return copy;
}

}  // namespace

Steering::Steering(const fs::path& source, BuildOptions build, const RunOptions& run, uint64_t seed,
                   CopyKind kind)
    : copy_(build_copy(source, std::move(build), run, kind)),
      kind_(kind),
      limits_(*copy_, run),
      probe_(std::static_pointer_cast<ProbeFile>(map_shared(probe_file_.get(), sizeof(ProbeFile)))),
      random_(seed),
      directed_(find_profile("mixed").make(random_.next())),
      live_(find_profile("live").make(random_.next())),
      fragile_(find_profile("fragile").make(random_.next())) {}

void Steering::start_from(std::span<const Board> boards) { waiting_ = summarized(boards); }

std::vector<Board> Steering::advance(Deadline deadline) {
  if (!host_) {
    if (lost_hosts_ > kFreeLosses + boards_ / 2) throw BuildError(say("its copy keeps failing"));
    const Recipe& recipe = *copy_;
    host_.emplace(recipe, recipe.warm.front(), limits_, draw_hash_seed(recipe, random_),
                  probe_file_.get());
  }
  if (waiting_.empty()) fill_round();
  std::vector<Board> boards;
  for (const SummarizedBoard& candidate : waiting_) boards.push_back(candidate.board);
  boards.resize(std::min<size_t>(boards.size(), kMostProbedBoards));

  probe_->entries = 0;
  std::vector<Reply> replies;
  const WarmHost::Batch batch = host_->run(boards, replies, deadline);
  if (batch.end == WarmHost::End::kUnfit) throw BuildError(batch.reason);
  lost_hosts_ += batch.end != WarmHost::End::kDone ? 1 : 0;
  if (batch.end != WarmHost::End::kDone || host_->is_bloated()) host_.reset();

  std::vector<Board> suggested;
  for (size_t at = 0; at < replies.size(); ++at) {
    if (replies[at].fault || replies[at].answer != waiting_[at].summary.score)
      suggested.push_back(boards[at]);
  }
  // It may have been hanging.
  if (batch.end == WarmHost::End::kDeadline && replies.size() < boards.size())
    suggested.push_back(boards[replies.size()]);
  read_log(std::span(waiting_).first(replies.size()), suggested);
  waiting_.erase(waiting_.begin(), waiting_.begin() + std::ssize(replies));
  samples_waiting_ -= std::min(samples_waiting_, replies.size());
  boards_ += replies.size();
  boards_in_life_ += replies.size();
  return suggested;
}

void Steering::read_log(std::span<const SummarizedBoard> run, std::vector<Board>& suggested) {
  // The program can write anywhere, so nothing in the file is trusted.
  const double logged = probe_->entries;
  if (!(logged > 0 && logged <= static_cast<double>(std::size(probe_->log)))) return;
  // Where the program is far slower than its copy, it gets only the greater steps.
  const Advance least = copy_->has_copy(CopyKind::kFast) ? Advance::kReached : Advance::kNearer;
  std::span<const ProbeEntry> log(probe_->log, static_cast<size_t>(logged));
  for (size_t at = 0; at < run.size(); ++at) {
    const auto end = std::ranges::find(log, double{kEndOfBoard}, &ProbeEntry::site);
    if (end == log.end()) return;
    if (record(run[at], {log.begin(), end}, at < samples_waiting_) >= least)
      suggested.push_back(run[at].board);
    log = {end + 1, log.end()};
  }
}

Steering::Advance Steering::record(const SummarizedBoard& candidate,
                                   std::span<const ProbeEntry> entries, bool is_sample) {
  double comparisons = 1;
  for (const ProbeEntry& entry : entries)
    comparisons += entry.counts[0] + entry.counts[1] + entry.counts[2];
  // Each length spans a factor of four, and the largest game is some 500 times the smallest.
  Length& length = lengths_[static_cast<size_t>(std::ilogb(comparisons)) / 2 % lengths_.size()];
  length.samples += is_sample ? 1 : 0;
  Advance advance = Advance::kNone;
  for (const ProbeEntry& entry : entries) {
    if (!(entry.site >= 0 && entry.site < double{kProbeSites})) continue;
    const auto [first, is_new] = length.first_goal_of_site.try_emplace(
        static_cast<uint32_t>(entry.site), length.goals.size());
    if (is_new) length.goals.resize(length.goals.size() + kProbeOutcomes, {-HUGE_VAL, candidate});
    const std::array misses = {entry.lowest, entry.nearest, -entry.highest};
    for (size_t outcome = 0; outcome < kProbeOutcomes; ++outcome) {
      ComparisonGoal& goal = length.goals[first->second + outcome];
      const double fitness = entry.counts[outcome] > 0 ? entry.counts[outcome] : -misses[outcome];
      if (fitness > goal.best) {
        const bool is_first = goal.best <= 0 && fitness > 0;
        advance = std::max(advance, is_first ? Advance::kReached : Advance::kNearer);
        if (goal.best <= 0) goal.picks = goal.samples = 0;
        goal.best = fitness;
      }
      if (is_sample && (fitness > 0 || fitness == goal.best)) ++goal.samples;
      if (fitness == goal.best) goal.holder = candidate;
    }
  }
  return advance;
}

void Steering::fill_round() {
  if (boards_in_life_ > kBoardsInLife) {
    lengths_ = {};
    boards_in_life_ = 0;
  }
  const bool has_goals =
      std::ranges::any_of(lengths_, [](const Length& length) { return !length.goals.empty(); });
  Generator* source = directed_.get();
  size_t count = has_goals ? kDirectedInRound : kBoardsInRound;
  if (kind_ == CopyKind::kFast && random_.one_in(3)) {
    source = live_.get();  // They are small, and give many more unrelated games.
  } else if (kind_ == CopyKind::kFast && random_.one_in(2)) {
    source = fragile_.get();  // They show a limit on work, or a short key.
    count = kFragileInRound;
  }
  std::vector<Board> boards(count);
  boards.resize(source->fill(boards, {}));
  waiting_ = summarized(boards);
  samples_waiting_ = waiting_.size();
  if (has_goals) breed();
}

void Steering::breed() {
  // What most boards reach, or miss by as little, is either ordinary or impossible. Either way its
  // weight soon vanishes, and the rest share the work.
  std::vector<ComparisonGoal*> goals;
  std::vector<double> weight_up_to;
  for (Length& length : lengths_) {
    for (ComparisonGoal& goal : length.goals) {
      const double frequency = (1.0 + goal.samples) / (1.0 + length.samples);
      const double effort =
          16 + frequency * static_cast<double>(boards_in_life_) + static_cast<double>(goal.picks);
      goals.push_back(&goal);
      weight_up_to.push_back((goals.size() > 1 ? weight_up_to.back() : 0) + 1 / (effort * effort));
    }
  }
  std::vector<Summary> parents;
  std::vector<Board> boards;
  while (boards.size() < 2 * kBoardsInRound) {
    const auto weighted = std::lower_bound(weight_up_to.begin(), weight_up_to.end(),
                                           random_.fraction() * weight_up_to.back());
    // Now and then any goal, since a counter may overflow with no comparison to say so.
    ComparisonGoal& goal =
        *goals[random_.one_in(8) ? random_.below(goals.size()) : weighted - weight_up_to.begin()];
    ++goal.picks;
    for (size_t child = 0; child < kOffspring; ++child) {
      nudge(boards.emplace_back(goal.holder.board), random_);
      parents.push_back(goal.holder.summary);
    }
  }
  // Most changes wreck the game, and a summary tells so far sooner than the copy does.
  const std::vector<SummarizedBoard> children = summarized(boards);
  for (size_t at = 0; at < children.size(); ++at) {
    if (children[at].summary.tree_size * 2 >= parents[at].tree_size)
      waiting_.push_back(children[at]);
  }
}

}  // namespace sharkcheck
