#pragma once

// Runs of many cases that need no RapidCheck, so that the sanitized build can make them too.

#include "properties/driver/driver.h"

namespace sharkcheck {

/// Fragile boards take most of the work. The rest are `mixed` and `live` ones.
void check_volume(Driver& driver, const Volume& volume);

/// Does what `request` asks. `look_for_leaks` may end the process.
void serve(
    Driver& driver, const Request& request, const std::function<void()>& look_for_leaks = [] {});

}  // namespace sharkcheck
