#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/repair/edits/edit.h"
#include "sharkcheck/game/board.h"

namespace sharkcheck::repairing {

/// A board with what the rules make of it.
struct SolvedBoard {
  explicit SolvedBoard(const Board& solved);

  Board board;
  int answer;
  int bites;
};

/// One character for each board run: '+' for the right answer, '!' for a run that met its limit,
/// and '-' for any other. A candidate that stops its host has the one mark '?' if it hung, or else
/// '!'.
using Marks = std::string;

/// How a search runs its screens, and the work that it has done. The work is worked out from what
/// was built and run, and so is the same on any machine and for any number of jobs.
struct Effort {
  int jobs = 1;
  double most_work = 0;
  double work = 0;
  /// How many edited programs were run.
  size_t tried = 0;

  bool is_spent() const { return work >= most_work; }
};

/// As misses allowed, it has every board run.
inline constexpr int kAnyMisses = 10000;

/// Some edited copies of a program, built together, that can be run on boards quickly. Its limits,
/// which are in steps, are tight and its runs are not isolated, so it only ever picks what is worth
/// a full check.
///
/// A host reads the misses allowed, a line of candidates' numbers, and a line for each board: the
/// answer, the bites, and the text with commas for line feeds. For each candidate it prints "=" and
/// the marks. A '-' is one miss and a '!' four, and the marks end when no more are allowed.
class Screen {
 public:
  /// Candidate N has the edit at N - 1, and candidate 0 has none. In a compiled language, an edit
  /// that is not switchable must be the only one, and then there is no candidate 0.
  Screen(const Workshop& workshop, const SyntaxTree& tree, std::vector<const Edit*> edits);

  /// The candidates that compiled, without 0.
  std::vector<size_t> candidates() const;
  const Edit& edit_of(size_t candidate) const { return *edits_[candidate - 1]; }
  bool is_built() const { return !command_.empty(); }
  double work_to_build() const { return builds_ * workshop_.prices().build; }

  /// The marks of each of `candidates`, or none if the deadline came first.
  std::vector<Marks> run(std::span<const size_t> candidates, std::span<const SolvedBoard> boards,
                         int misses_allowed, Effort& effort) const;

 private:
  std::vector<Marks> run_host(std::span<const size_t> candidates,
                              std::span<const SolvedBoard> boards, int misses_allowed) const;
  void write_scripts();
  void build_schema();
  /// Sets the command if it succeeds.
  ToolOutput compile(const std::string& text);
  /// Leaves out the edits that may have caused an error at `offset`. False if there are none.
  bool drop_edits_near(size_t offset);

  const Workshop& workshop_;
  const SyntaxTree& tree_;
  /// Null for those that were dropped.
  std::vector<const Edit*> edits_;
  fs::path folder_;
  /// The name of the file that is compiled.
  std::string copy_;
  Words command_;
  int builds_ = 0;
};

}  // namespace sharkcheck::repairing
