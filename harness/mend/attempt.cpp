#include "harness/mend/attempt.h"

#include <algorithm>
#include <array>

#include "harness/mend/schemata.h"
#include "properties/search/generator.h"
#include "support/parallel.h"

namespace sharkcheck::mending {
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
constexpr int kAnyMisses = 1000;
/// An edit gets a build of its own once it is this much likelier than the next that shares one.
constexpr double kCostOfBuild = 4;
/// More at once would reach the unlikely edits before a second edit is thought of.
constexpr size_t kMostBatches = 8;

struct BatchSizes {
  /// Edits that are built together.
  size_t switchable;
  /// Edits built one by one in about the same time.
  size_t alone;
  /// Candidates run before the search looks whether one is a cure.
  size_t run;
};

BatchSizes batch_sizes(Language language) {
  if (language == Language::kC) return {500, 8, 50};
  if (language == Language::kCxx) return {500, 1, 50};
  return language == Language::kJava ? BatchSizes{400, 1, 134} : BatchSizes{250, 0, 125};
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

Attempt::Attempt(const Workshop& workshop, const Boards& boards, std::string text,
                 std::span<const int> lines)
    : workshop_(workshop),
      boards_(boards),
      tree_(workshop, std::move(text)),
      edits_(propose_edits(tree_, lines)) {
  for (const Edit& edit : edits_) {
    const bool shares = !is_compiled(tree_.language()) || is_switchable(tree_, edit);
    (shares ? switchable_ : alone_).push_back(&edit);
  }
}

std::vector<Attempt::Batch> Attempt::next_batches(int jobs) {
  if (!unfinished_.empty()) return std::exchange(unfinished_, {});
  const BatchSizes sizes = batch_sizes(tree_.language());
  std::vector<Batch> batches;
  const auto is_alone_next = [&] {
    return !wrong_.empty() && !alone_.empty() &&
           (switchable_.empty() || alone_.front()->odds > kCostOfBuild * switchable_.front()->odds);
  };
  for (; is_alone_next() && batches.size() < sizes.alone * jobs; alone_.pop_front()) {
    batches.push_back({{alone_.front()}});
  }
  if (!batches.empty()) return batches;
  // They are dealt in turn, so that every thread starts with the likeliest.
  batches.resize(std::min({static_cast<size_t>(jobs), kMostBatches, switchable_.size()}));
  for (size_t dealt = 0; dealt < sizes.switchable * batches.size() && !switchable_.empty();
       ++dealt) {
    batches[dealt % batches.size()].edits.push_back(switchable_.front());
    switchable_.pop_front();
  }
  return batches;
}

bool Attempt::find_wrong_boards(const Screen& screen) {
  const std::lock_guard lock(mutex_);
  if (!wrong_.empty()) return true;
  const std::vector<Marks> runs = screen.run(std::array<size_t, 1>{0}, boards_.sample, kAnyMisses);
  if (runs.empty() || runs[0].size() != boards_.sample.size()) return false;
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
  return true;
}

std::vector<Improvement> Attempt::run_on_sample(const Batch& batch,
                                                std::span<const size_t> candidates,
                                                int misses_allowed) const {
  std::vector<Improvement> improvements;
  const std::vector<Marks> runs = batch.screen->run(candidates, boards_.sample, misses_allowed);
  for (size_t at = 0; at < runs.size(); ++at) {
    const size_t misses = boards_.sample.size() - hits_in(runs[at]);
    if (runs[at].size() == boards_.sample.size() && misses < misses_) {
      const size_t wrong = misses == 0 ? 0 : runs[at].find_first_not_of('+');
      improvements.push_back({batch.screen, candidates[at], misses, boards_.sample[wrong].board});
    }
  }
  return improvements;
}

std::vector<Improvement> Attempt::screen_batch(Batch& batch,
                                               const std::function<void(size_t)>& count) {
  // Each candidate that mends some of the wrong boards, after how many it leaves.
  std::vector<std::pair<size_t, size_t>> partly_right;
  while (!batch.left.empty() && !workshop_.deadline().passed()) {
    if (has_cure_) return {};
    const auto end =
        batch.left.begin() +
        static_cast<ptrdiff_t>(std::min(batch.left.size(), batch_sizes(tree_.language()).run));
    const std::vector<size_t> candidates(batch.left.begin(), end);
    batch.left.erase(batch.left.begin(), end);
    const std::vector<Marks> marks = batch.screen->run(
        candidates, wrong_,
        batch.screen->edit_of(candidates[0]).odds < kLeastOddsForMisses ? 1 : kMissesAllowed);
    count(marks.size());
    std::vector<size_t> right;
    for (size_t at = 0; at < marks.size(); ++at) {
      const size_t hits = hits_in(marks[at]);
      if (hits == wrong_.size()) right.push_back(candidates[at]);
      if (hits > 0) partly_right.emplace_back(wrong_.size() - hits, candidates[at]);
    }
    std::vector<Improvement> cures = run_on_sample(batch, right, 1);
    std::erase_if(cures, [](const Improvement& each) { return each.misses > 0; });
    if (cures.empty()) continue;
    has_cure_ = true;
    return cures;
  }
  std::sort(partly_right.begin(), partly_right.end());
  partly_right.resize(has_cure_ ? 0 : std::min(partly_right.size(), kPartlyRightKept));
  std::vector<size_t> best;
  best.reserve(partly_right.size());
  for (const auto& [left, candidate] : partly_right) best.push_back(candidate);
  return run_on_sample(batch, best, static_cast<int>(misses_));
}

std::vector<Improvement> Attempt::try_more(int jobs, const std::function<void(size_t)>& count) {
  std::vector<Batch> batches = next_batches(jobs);
  std::vector<std::vector<Improvement>> found(batches.size());
  has_cure_ = false;
  parallel_for(batches.size(), jobs, [&](size_t index) {
    Batch& batch = batches[index];
    if (!batch.screen && !has_cure_) {
      batch.screen = std::make_shared<const Screen>(workshop_, tree_, batch.edits);
      const std::vector<size_t> built = batch.screen->candidates();
      batch.left.assign(built.begin(), built.end());
    }
    if (batch.left.empty()) return;
    if (find_wrong_boards(*batch.screen)) found[index] = screen_batch(batch, count);
  });
  std::copy_if(batches.begin(), batches.end(), std::back_inserter(unfinished_),
               [](const Batch& batch) { return !batch.screen || !batch.left.empty(); });
  if (wrong_.empty() && !workshop_.deadline().passed()) {
    throw Obstacle(
        "No patch was searched for: the program cannot be built or run with edits in it.");
  }
  std::vector<Improvement> improvements;
  for (const std::vector<Improvement>& some : found)
    improvements.insert(improvements.end(), some.begin(), some.end());
  std::stable_sort(improvements.begin(), improvements.end(),
                   [](const Improvement& left, const Improvement& right) {
                     return std::pair(left.misses, right.edit().odds) <
                            std::pair(right.misses, left.edit().odds);
                   });
  return improvements;
}

}  // namespace sharkcheck::mending
