#include "harness/repair/attempt.h"

#include <algorithm>
#include <array>

#include "harness/repair/schemata.h"
#include "properties/search/generator.h"
#include "support/parallel.h"

namespace sharkcheck::repairing {
namespace {

constexpr size_t kMostGiven = 6;
constexpr size_t kMostDrawn = 4000;
constexpr size_t kWrongBoards = 10;
/// A candidate is given up after this many of them.
constexpr int kMissesAllowed = 3;
/// An edit that is less likely than this is given up at the first.
constexpr double kLeastOddsForMisses = 0.25;
/// Of those in a batch that mend only some of them, so many are run on the whole sample.
constexpr size_t kPartlyRightKept = 8;
/// An edit gets a build of its own once it is this much likelier than the next that shares one.
constexpr double kCostOfBuild = 4;
/// More in a round would reach the unlikely edits before a second edit is thought of.
constexpr size_t kBatchesInRound = 2;

struct BatchSizes {
  /// Edits that are built together.
  size_t switchable;
  /// Edits built one by one in about the time of a round.
  size_t alone;
  /// Candidates run before the search looks whether one is a cure.
  size_t run;
};

BatchSizes batch_sizes(Language language) {
  if (language == Language::kC) return {500, 8, 100};
  if (language == Language::kCxx) return {500, 2, 100};
  return language == Language::kJava ? BatchSizes{500, 2, 250} : BatchSizes{250, 0, 125};
}

size_t hits_in(const Marks& marks) { return std::count(marks.begin(), marks.end(), '+'); }

}  // namespace

Boards::Boards(std::span<const Board> failing) {
  for (const Board& board : failing.first(std::min(failing.size(), kMostGiven)))
    sample.emplace_back(board);
  // Games are taken by their number of bites, since the short ones cost a candidate least.
  struct Share {
    int most_bites;
    size_t wanted;
    std::vector<SolvedBoard>& destination;
    std::vector<SolvedBoard> found;
  };
  std::array shares = {Share{4, 10, sample}, Share{7, 14, sample}, Share{14, 12, sample},
                       Share{24, 30, larger}, Share{80, 10, larger}};
  const auto is_full = [](const Share& share) { return share.found.size() == share.wanted; };
  std::vector<Board> drawn(kMostDrawn);
  find_profile("live").make(1)->fill(drawn, Deadline());
  for (size_t at = 0; at < drawn.size() && !std::ranges::all_of(shares, is_full); ++at) {
    const SolvedBoard solved(drawn[at]);
    const auto share = std::ranges::lower_bound(shares, solved.bites, {}, &Share::most_bites);
    if (share != shares.end() && !is_full(*share)) share->found.push_back(solved);
  }
  for (const Share& share : shares)
    share.destination.insert(share.destination.end(), share.found.begin(), share.found.end());
}

Attempt::Attempt(const Workshop& workshop, const Boards& boards, Effort& effort, std::string text,
                 std::span<const int> lines)
    : workshop_(workshop),
      boards_(boards),
      effort_(effort),
      tree_(workshop.parse(std::move(text))),
      edits_(propose_edits(tree_, lines, workshop.deadline())) {
  effort_.work += workshop.prices().reading;
  for (const Edit& edit : edits_) {
    const bool shares = !is_compiled(tree_.dialect()) || is_switchable(tree_, edit);
    (shares ? switchable_ : alone_).push_back(&edit);
  }
}

void Attempt::plan_round() {
  const BatchSizes sizes = batch_sizes(tree_.dialect());
  const auto is_alone_next = [&] {
    return unedited_ && !alone_.empty() &&
           (switchable_.empty() || alone_.front()->odds > kCostOfBuild * switchable_.front()->odds);
  };
  for (; is_alone_next() && round_.size() < sizes.alone; alone_.pop_front()) {
    round_.push_back({{alone_.front()}});
  }
  if (!round_.empty()) return;
  while (round_.size() < kBatchesInRound && !switchable_.empty()) {
    const auto end = switchable_.begin() +
                     static_cast<ptrdiff_t>(std::min(switchable_.size(), sizes.switchable));
    round_.push_back({{switchable_.begin(), end}});
    switchable_.erase(switchable_.begin(), end);
  }
}

void Attempt::build_ahead() {
  parallel_for(std::min<size_t>(effort_.jobs, round_.size()), effort_.jobs, [&](size_t index) {
    round_[index].screen = std::make_shared<const Screen>(workshop_, tree_, round_[index].edits);
  });
}

void Attempt::find_wrong_boards(const std::shared_ptr<const Screen>& screen) {
  const std::vector<Marks> runs =
      screen->run(std::array<size_t, 1>{0}, boards_.sample, kAnyMisses, effort_);
  if (runs.empty() || runs[0].size() != boards_.sample.size()) return;
  unedited_ = screen;
  for (size_t at = 0; at < runs[0].size(); ++at) {
    if (runs[0][at] != '+') wrong_.push_back(boards_.sample[at]);
  }
  misses_ = wrong_.size();
  if (wrong_.empty()) {
    throw Obstacle(
        "No patch was searched for: the program is right on the failing board when it is built and "
        "run in the search's way. Look for undefined behaviour, or for what else it prints.");
  }
  std::stable_sort(
      wrong_.begin(), wrong_.end(),
      [](const SolvedBoard& left, const SolvedBoard& right) { return left.bites < right.bites; });
  wrong_.erase(wrong_.begin() + static_cast<ptrdiff_t>(std::min(misses_, kWrongBoards)),
               wrong_.end());
}

std::vector<Improvement> Attempt::run_on_sample(const Batch& batch,
                                                std::span<const size_t> candidates,
                                                int misses_allowed) const {
  std::vector<Improvement> improvements;
  const std::vector<Marks> runs =
      batch.screen->run(candidates, boards_.sample, misses_allowed, effort_);
  for (size_t at = 0; at < runs.size(); ++at) {
    const size_t misses = boards_.sample.size() - hits_in(runs[at]);
    if (runs[at].size() == boards_.sample.size() && misses < misses_) {
      const size_t wrong = misses == 0 ? 0 : runs[at].find_first_not_of('+');
      improvements.push_back({batch.screen, candidates[at], misses, boards_.sample[wrong].board});
    }
  }
  return improvements;
}

std::vector<Improvement> Attempt::find_cures(Batch& batch) {
  const std::vector<size_t> built = batch.screen->candidates();
  while (batch.done < built.size() && !effort_.is_spent() && !workshop_.deadline().passed()) {
    const std::span<const size_t> candidates = std::span(built).subspan(
        batch.done, std::min(built.size() - batch.done, batch_sizes(tree_.dialect()).run));
    batch.done += candidates.size();
    const bool is_likely = batch.screen->edit_of(candidates[0]).odds >= kLeastOddsForMisses;
    const std::vector<Marks> marks =
        batch.screen->run(candidates, wrong_, is_likely ? kMissesAllowed : 1, effort_);
    effort_.tried += marks.size();
    std::vector<size_t> right;
    for (size_t at = 0; at < marks.size(); ++at) {
      const size_t hits = hits_in(marks[at]);
      if (hits == wrong_.size()) right.push_back(candidates[at]);
      if (hits > 0) batch.partly_right.emplace_back(wrong_.size() - hits, candidates[at]);
    }
    std::vector<Improvement> cures = run_on_sample(batch, right, 1);
    std::erase_if(cures, [](const Improvement& each) { return each.misses > 0; });
    if (!cures.empty()) return cures;
  }
  return {};
}

std::vector<Improvement> Attempt::try_more() {
  if (round_.empty()) plan_round();
  std::vector<Improvement> improvements;
  for (; !round_.empty() && !effort_.is_spent(); round_.pop_front()) {
    Batch& batch = round_.front();
    if (!batch.screen) build_ahead();
    if (batch.done == 0) effort_.work += batch.screen->work_to_build();
    if (batch.screen->is_built() && !unedited_) find_wrong_boards(batch.screen);
    if (!unedited_) continue;
    const std::vector<Improvement> cures = find_cures(batch);
    improvements.insert(improvements.end(), cures.begin(), cures.end());
    if (!cures.empty()) break;
    std::ranges::sort(batch.partly_right);
    std::vector<size_t> best;
    for (const auto& [left, candidate] : batch.partly_right) {
      if (best.size() < kPartlyRightKept) best.push_back(candidate);
    }
    for (Improvement& each : run_on_sample(batch, best, static_cast<int>(misses_))) {
      if (each.misses > 0) improvements.push_back(std::move(each));
    }
  }
  if (!unedited_ && !effort_.is_spent() && !workshop_.deadline().passed()) {
    throw Obstacle(
        "No patch was searched for: the program cannot be built or run with edits in it.");
  }
  // Of equals, one that removes the fault comes before one that makes up for it.
  std::ranges::stable_sort(improvements, {}, [](const Improvement& each) {
    return std::tuple(each.misses, each.edit().is_workaround, -each.edit().odds);
  });
  return improvements;
}

}  // namespace sharkcheck::repairing
