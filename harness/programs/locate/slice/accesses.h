#pragma once

#include <vector>

#include "harness/programs/locate/slice/code.h"
#include "harness/programs/locate/tracers/trace.h"

namespace sharkcheck::locating {

/// What one step of a run reads. A trace has only writes, so the line's expressions are worked out
/// on the values that it holds. All of the line counts, even a part that a test skipped.
struct Accesses {
  struct Read {
    const Trace::Write* write;
    /// It only tells where to read or write: it is an index, or leads to an item.
    bool is_address = false;
  };
  /// An argument, or the right side of an assignment, whose value could be worked out.
  struct Result {
    Value value;
    /// It was made from the reads in [`first_read`, `end_read`).
    size_t first_read;
    size_t end_read;
    bool is_constant = false;
    /// For an argument, how many follow it.
    int from_last = -1;
  };

  std::vector<Read> reads;
  std::vector<Result> results;
  /// The objects and indices of the items that it asks for and that are not there.
  std::vector<std::pair<int, Key>> missing;
  /// The items and fields that it assigns to, by object and key, even if that changes nothing.
  std::vector<std::pair<int, Key>> stores;
};

Accesses accesses_at(Time time, const Trace& trace, const Code& code);

}  // namespace sharkcheck::locating
