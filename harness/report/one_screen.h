#pragma once

#include "harness/core/explain/explain.h"
#include "harness/core/session/report.h"

// The failure of one program in 32 lines, for its author. Only warnings and a program's own long
// messages can make it longer. Its three parts are printed in order, each as soon as it is known.

namespace sharkcheck {

/// Whether the report is one failure of `check` and nothing else, so that a screen can tell it.
bool fits_one_screen(const Report& report);

/// The warnings, the verdict and the board.
std::string screen_opening(const Report& report, Style style);
/// The mistake and the picture. `inspection` may be null.
std::string screen_cause(const Report& report, const Inspection* inspection, Style style);
/// The line, as much of the patch as there is room for, and the next command.
std::string screen_closing(const Report& report, Style style);

}  // namespace sharkcheck
