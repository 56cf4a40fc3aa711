#pragma once

#include <functional>

#include "harness/programs/running/program_subject.h"

namespace sharkcheck {

/// Whether the reply to the board at this index would count against the program.
using IsCharge = std::function<bool(size_t, const Reply&)>;

/// The program's replies in its fastest mode, up to the first charge, the first timeout or the
/// deadline. That charge is evidence even if it never shows again: a warm mode that is to blame
/// has been given up, and the board asked again.
std::vector<Reply> quick_replies(ProgramSubject& program, std::span<const Board> boards,
                                 const IsCharge& is_charge, Deadline deadline);

}  // namespace sharkcheck
