#pragma once

#include "harness/core/explain/explain.h"
#include "harness/programs/repair/inspection.h"
#include "support/message.h"

// A look inside a program, in a compiler's manner: the place, the reason and the source line.

namespace sharkcheck {

/// How much of the program's own state is drawn.
enum class Pictures { kDivergence, kWithTurnBefore, kEveryTurn };

/// One part, to be shown as soon as it is known. It ends in an empty line, unless it is empty.
std::string describe_part(const Inspection& inspection, Inspection::Part part, Style style,
                          Pictures pictures = Pictures::kDivergence);

/// All of it at once, with the suspects as they are ranked in the end.
std::string describe_inspection(const Inspection& inspection);

/// The sentence and the picture. Empty if no divergence was seen.
std::string draw_divergence(const Inspection& inspection, Style style,
                            Pictures pictures = Pictures::kDivergence);

/// The likeliest line, or else why there is none.
std::string describe_first_suspect(const Inspection& inspection, Style style);

/// What the patch has passed, and its diff. That loses its context if it would take more than
/// `most_lines`, and is left out if it still would.
std::string describe_patch(const Inspection& inspection, Style style,
                           ptrdiff_t most_lines = PTRDIFF_MAX);

/// Why no line is named, and what to do then. Empty if the program's state points at one.
Message why_no_line(const Inspection& inspection);

/// What a patch has passed, and why there is none or no diff of it.
Message describe_repair(const Inspection& inspection);

}  // namespace sharkcheck
