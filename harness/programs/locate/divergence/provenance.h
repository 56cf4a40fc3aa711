#pragma once

#include "harness/programs/locate/align/timeline.h"

namespace sharkcheck::locating {

/// Where the value of an entry came from: the step that made it, and the copies that carried it.
struct Provenance {
  struct Copy {
    Time time;
    /// The view that gets the value.
    const View* view;
  };

  /// The oldest entry that is known to have had the value, and when it got it.
  Entry origin;
  Time written = 0;
  /// The last first.
  std::vector<Copy> copies;
};

/// A direction is also followed through the trades of places on the route to `node`.
Provenance provenance_of(const Timeline& run, const Entry& entry, int node);

/// Whether the step assigns to the entry, even if that changes nothing.
bool stores(const Timeline& run, Time time, const Entry& entry);

/// The steps of `span` in which a change that `counts` is made, the last first.
Steps changes_in(const Timeline& run, Span span,
                 const std::function<bool(const Views::Change&)>& counts);

}  // namespace sharkcheck::locating
