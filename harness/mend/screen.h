#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/mend/edits/edit.h"
#include "sharkcheck/game/board.h"

namespace sharkcheck::mending {

/// A board with what the rules make of it.
struct SolvedBoard {
  explicit SolvedBoard(const Board& solved);

  Board board;
  int answer;
  int bites;
};

/// One character for each board run: '+' for the right answer, '!' for a run that met its limit,
/// and '-' for any other.
using Marks = std::string;

/// Some edited copies of a program, built together, that can be run on boards quickly. Its limits
/// are tight and its runs are not isolated, so it only ever picks what is worth a full check.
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

  /// The marks of each of `candidates`, or of those that were run by the deadline.
  std::vector<Marks> run(std::span<const size_t> candidates, std::span<const SolvedBoard> boards,
                         int misses_allowed) const;

 private:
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
};

}  // namespace sharkcheck::mending
