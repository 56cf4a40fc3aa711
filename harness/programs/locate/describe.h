#pragma once

#include "harness/programs/locate/divergence/divergence.h"
#include "harness/programs/locate/locate.h"
#include "harness/programs/locate/tracers/program_text.h"
#include "support/message.h"

namespace sharkcheck::locating {

/// Sets the `picture`, `observations` and `replay` of `location`. This is the one place that says
/// what the program does. The divergence only tells it where to look: each value is read from the
/// trace, and a route that the program's objects do not show, or a mark that may be the program's
/// own way, is worded as a suspicion.
void describe(const Timeline& run, const Divergence& divergence, std::optional<int64_t> answer,
              const ProgramText& text, Location& location);

/// "line 7", or "line 7 of sea.py" if the program has several files.
Message line_text(int line, const ProgramText& text);

}  // namespace sharkcheck::locating
