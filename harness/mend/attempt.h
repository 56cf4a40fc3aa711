#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>

#include "harness/mend/screen.h"

namespace sharkcheck::mending {

/// The boards on which candidates are screened.
struct Boards {
  explicit Boards(std::span<const Board> failing);

  /// Those known to fail, and then small ones. A candidate's worth is how many it gets right.
  std::vector<SolvedBoard> sample;
  /// What is right on all of the sample is run on these two before it is checked.
  std::vector<SolvedBoard> counterexamples;
  std::vector<SolvedBoard> larger;
};

/// An edit that makes the program right on more of the sample.
struct Improvement {
  std::shared_ptr<const Screen> screen;
  size_t candidate;
  /// How many boards of the sample are still wrong.
  size_t misses;
  /// The first of them, if there are any.
  Board wrong;

  const Edit& edit() const { return screen->edit_of(candidate); }
};

/// The search among the single edits of one text, the likeliest first.
class Attempt {
 public:
  Attempt(const Workshop& workshop, const Boards& boards, std::string text,
          std::span<const int> lines);

  const SyntaxTree& tree() const { return tree_; }
  bool is_exhausted() const { return switchable_.empty() && alone_.empty() && unfinished_.empty(); }
  /// How many boards of the sample the text itself gets wrong, once some edits have been tried.
  size_t misses() const { return misses_; }

  /// Screens a batch of edits on each of `jobs` threads, and tells `count` how many each held.
  /// Throws an Obstacle if the text itself cannot be screened, or shows no fault there.
  std::vector<Improvement> try_more(int jobs, const std::function<void(size_t)>& count);

 private:
  /// Edits that share a screen.
  struct Batch {
    std::vector<const Edit*> edits;
    /// Null until it is built.
    std::shared_ptr<const Screen> screen;
    /// The candidates that have not been run.
    std::deque<size_t> left;
  };

  std::vector<Batch> next_batches(int jobs);
  /// Runs the text itself on the sample, once. False if it could not be run.
  bool find_wrong_boards(const Screen& screen);
  std::vector<Improvement> screen_batch(Batch& batch, const std::function<void(size_t)>& count);
  std::vector<Improvement> run_on_sample(const Batch& batch, std::span<const size_t> candidates,
                                         int misses_allowed) const;

  const Workshop& workshop_;
  const Boards& boards_;
  SyntaxTree tree_;
  std::vector<Edit> edits_;
  /// Those not yet tried: the ones that share a build, and the ones that need their own.
  std::deque<const Edit*> switchable_;
  std::deque<const Edit*> alone_;

  /// Those that were left off because a cure seemed to be found.
  std::vector<Batch> unfinished_;
  std::atomic<bool> has_cure_ = false;

  std::mutex mutex_;
  size_t misses_ = 0;
  /// The first few of the sample that the text gets wrong.
  std::vector<SolvedBoard> wrong_;
};

}  // namespace sharkcheck::mending
