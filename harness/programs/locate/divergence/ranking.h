#pragma once

#include "harness/programs/locate/divergence/divergence.h"

namespace sharkcheck::locating {

struct Ranking {
  /// Every line that ran, the most suspicious first.
  std::vector<int> lines;
  /// So many of them are in the slice.
  size_t in_slice = 0;
};

/// Ranks the lines of the divergence's slice by these keys, in order:
///
///   1. The criterion's first line leads.
///   2. If the fault lies within one turn, their Ochiai score over that and the right turns.
///   3. Their distance in the slice.
///
/// The other lines follow, those that ran last first.
Ranking rank_lines(const Timeline& run, const Divergence& divergence);

/// Adds the lines that ran by `time`, and then all the others that ran.
void add_lines_run(const Trace& trace, Time time, std::vector<int>& lines);

}  // namespace sharkcheck::locating
