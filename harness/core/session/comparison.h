#pragma once

#include <map>

#include "harness/core/store/finding.h"
#include "support/message.h"

namespace sharkcheck {

/// How a subject compares with its earlier version.
struct Comparison {
  /// Boards on which the two answered in one way. The old version gets those that the subject
  /// fails, and the corpus.
  struct Group {
    uint64_t count = 0;
    std::vector<Board> simplest;  ///< Up to twenty of the first thousand, the simplest first.

    void add(const Board& board);
  };

  std::string baseline;
  uint64_t boards = 0;  ///< The sum of the three groups.
  Group broken;
  Group mended;
  Group both_wrong;
  /// Findings that the old version has too. They do not fail the run.
  std::vector<Finding> known;
  /// How many known failures took a run of their own to tell. It is not reported.
  std::map<Kind, uint64_t> known_one_by_one;
};

/// The counts.
Message compare_in_words(const Comparison& comparison);
/// The same and the cases, as indented lines for under a subject's result.
std::string describe_baseline(const Comparison& comparison);

}  // namespace sharkcheck
