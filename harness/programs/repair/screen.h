#pragma once

#include <deque>
#include <span>

#include "harness/programs/locate/syntax/parser.h"
#include "harness/programs/repair/builder.h"
#include "harness/programs/repair/edits/edit.h"
#include "harness/programs/repair/test_boards.h"

namespace sharkcheck::repairing {

/// A scorecard has a mark for each board run: '+' for the right answer, '!' for a run that met its
/// limit of steps, and '-' for any other. A candidate that stops its host has the one mark '!', or
/// '?' if it hung.
using Scorecard = std::string;

/// Work is counted from what was built and run, so it is the same on any machine and for any jobs.
struct Budget {
  int jobs = 1;
  double work_left = 0;
};

/// Those of a program's files.
using Trees = std::deque<syntax::Tree>;

/// A screen is a batch of candidates of a program, each with one edit of the same file, that are
/// built together and run on boards quickly. Its limits are tight and its runs are not isolated, so
/// it only picks what to validate.
///
/// A host reads the misses allowed, a line of candidates' numbers, and a line for each board: the
/// answer, the bites, and the text with commas for line feeds. For each candidate it prints "=" and
/// the marks. A '-' is one miss and a '!' four, and the marks end when no more are allowed.
class Screen {
 public:
  /// Candidate N has the edit at N - 1, and candidate 0 has none. In a compiled language, an edit
  /// that is not switchable must be the only one, and then there is no candidate 0.
  Screen(const Builder& builder, const Trees& trees, size_t file, std::vector<Edit> edits);

  bool is_built() const { return !command_.empty(); }
  int builds() const { return builds_; }
  size_t file() const { return file_; }
  /// Those that compiled, without 0.
  std::vector<size_t> candidates() const;
  const Edit& edit_of(size_t candidate) const { return edits_[candidate - 1]; }

  /// The marks of each of `candidates`. They are empty for those that the deadline came before.
  std::vector<Scorecard> run(std::span<const size_t> candidates, std::span<const TestBoard> boards,
                             size_t misses_allowed, Budget& budget) const;

 private:
  void build_schema(const syntax::Tree& tree, Files files);
  /// Leaves out the edits that may have caused an error at `offset`. False if there are none.
  bool drop_edits_near(const syntax::Tree& tree, size_t offset);
  std::vector<Scorecard> run_host(std::span<const size_t> candidates,
                                  std::span<const TestBoard> boards, size_t misses_allowed) const;

  const Builder& builder_;
  size_t file_;
  std::vector<Edit> edits_;
  /// Each of `edits_`, or null if it does not compile.
  std::vector<const Edit*> kept_;
  Words command_;
  int builds_ = 1;
};

}  // namespace sharkcheck::repairing
