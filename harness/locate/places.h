#pragma once

#include "harness/locate/locate.h"
#include "harness/locate/tracers/program_text.h"

namespace sharkcheck::follow {

/// Takes a `location` whose lines are those of `text` as a whole to the user's own files and lines,
/// and adds the definitions of the macros that its lines use.
Location placed(Location location, const ProgramText& text);

}  // namespace sharkcheck::follow
