#pragma once

// Runs of many cases that need no RapidCheck, so that the sanitized build can make them too.

#include "properties/driver/driver.h"

namespace sharkcheck {

/// Every check on each of `cases`.
void check_stored(Driver& driver, std::span<const Case> cases);

/// A stretch of boards for one solver, on which only what solve() gives is checked.
struct Volume {
  int subject = 0;
  uint64_t seed = 0;
  uint64_t boards = 0;
};

/// Fragile boards take most of the work. The rest are `mixed` and `live` ones.
void check_volume(Driver& driver, const Volume& volume);

}  // namespace sharkcheck
