#pragma once

#include "harness/locate/inquiry.h"

namespace sharkcheck::follow {

/// Sets the `picture`, `observations` and `replay` of `location`. This is the one place that says
/// what the program does. The inquiry only tells it where to look: each value is read from the
/// trace, and a route is named only if the program's objects or frames show that it is on it.
void describe_divergence(const Inquiry& inquiry, Location& location);

}  // namespace sharkcheck::follow
