#pragma once

#include <optional>
#include <set>
#include <vector>

#include "harness/programs/locate/align/views.h"
#include "harness/programs/locate/slice/code.h"

// A swim is one run of the loop that moves the fish, and a turn is one round of that loop. They are
// told by the program's own structure, so a swim is found whether or not it is played rightly.

namespace sharkcheck::locating {

/// The steps in [`from`, `until`].
struct Span {
  Time from = 0;
  Time until = -1;

  bool has(Time time) const { return from <= time && time <= until; }
};

/// One run of a loop, round by round. A line that calls a function again and again, as forEach
/// does, is a loop too.
using Rounds = std::vector<Span>;

/// The run of the loop on line `loop` that the step `time` of the same frame is in.
Rounds rounds_of(int loop, Time time, const Trace& trace, const Code& code);

/// The first lines of the loops that play a first turn rightly. A program may have several.
std::set<int> find_swim_loops(const Trace& trace, const Code& code, const Views& views,
                              const GameTree& tree);

/// The first line of the loop in which a fish first moves at all, or 0.
int find_first_loop(const Trace& trace, const Code& code, const Views& views, const GameTree& tree);

/// Every run of those loops, in order. A swim that recurses from fish to fish runs its loop once
/// for each, and those runs are joined.
std::vector<Rounds> find_swims(const std::set<int>& loops, const Trace& trace, const Code& code,
                               const Views& views);

}  // namespace sharkcheck::locating
