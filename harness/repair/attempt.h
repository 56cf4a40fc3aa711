#pragma once

#include <deque>
#include <memory>

#include "harness/repair/screen.h"

namespace sharkcheck::repairing {

/// The boards on which candidates are screened.
struct Boards {
  explicit Boards(std::span<const Board> failing);

  /// Those known to fail, and then small ones. A candidate's worth is how many it gets right.
  std::vector<SolvedBoard> sample;
  /// What is right on all of the sample is run on these too before it is checked.
  std::vector<SolvedBoard> larger;

  std::vector<SolvedBoard> all() const {
    std::vector<SolvedBoard> boards = sample;
    boards.insert(boards.end(), larger.begin(), larger.end());
    return boards;
  }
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

/// The search among the single edits of one text, the likeliest first. More jobs only build ahead
/// and share out the runs, so what is found does not depend on them.
class Attempt {
 public:
  Attempt(const Workshop& workshop, const Boards& boards, Effort& effort, std::string text,
          std::span<const int> lines);

  const SyntaxTree& tree() const { return tree_; }
  bool is_exhausted() const { return switchable_.empty() && alone_.empty() && round_.empty(); }
  /// How many boards of the sample the text itself gets wrong, once some edits have been tried.
  size_t misses() const { return misses_; }
  /// A screen whose candidate 0 is the text itself, once some edits have been tried.
  const Screen& unedited() const { return *unedited_; }

  /// Screens a round of batches, or up to the first cures in it. Throws an Obstacle if the text
  /// itself cannot be screened, or shows no fault there.
  std::vector<Improvement> try_more();

 private:
  /// Edits that share a screen.
  struct Batch {
    std::vector<const Edit*> edits;
    /// Null until it is built.
    std::shared_ptr<const Screen> screen;
    /// How many of its candidates have been run.
    size_t done = 0;
    /// Each candidate that mends some of the wrong boards, after how many it leaves.
    std::vector<std::pair<size_t, size_t>> partly_right;
  };

  void plan_round();
  /// Builds the first batch of the round, and as many more as there are jobs for.
  void build_ahead();
  /// Runs the text itself on the sample.
  void find_wrong_boards(const std::shared_ptr<const Screen>& screen);
  /// Runs candidates until some are right on the whole sample, and gives those.
  std::vector<Improvement> find_cures(Batch& batch);
  std::vector<Improvement> run_on_sample(const Batch& batch, std::span<const size_t> candidates,
                                         int misses_allowed) const;

  const Workshop& workshop_;
  const Boards& boards_;
  Effort& effort_;
  SyntaxTree tree_;
  std::vector<Edit> edits_;
  /// Those not yet tried: the ones that share a build, and the ones that need their own.
  std::deque<const Edit*> switchable_;
  std::deque<const Edit*> alone_;
  /// What is left of this round.
  std::deque<Batch> round_;

  std::shared_ptr<const Screen> unedited_;
  size_t misses_ = 0;
  /// The first few of the sample that the text gets wrong.
  std::vector<SolvedBoard> wrong_;
};

}  // namespace sharkcheck::repairing
