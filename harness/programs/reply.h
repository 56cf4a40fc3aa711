#pragma once

#include "harness/process/captured.h"
#include "harness/programs/recipe.h"

namespace sharkcheck {

/// The reply of a program that ended well. `cut` says that more text came before `output`.
Reply read_output(std::string_view output, bool cut, bool ignore_debug);

/// The reply of a process that the deadline did not cut short.
Reply read_outcome(const Outcome& outcome, const Recipe& recipe, const Limits& limits);

}  // namespace sharkcheck
