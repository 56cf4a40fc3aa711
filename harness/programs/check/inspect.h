#pragma once

#include "harness/programs/check/check.h"
#include "harness/programs/repair/inspection.h"

// From a board that a program gets wrong to the faulty line, and on to a checked patch.

namespace sharkcheck {

/// Is called as soon as a part of an inspection is known.
using OnPart = std::function<void(const Inspection&, Inspection::Part)>;

enum class PatchSearch { kNever, kIfItDiverges, kAlways };

/// Follows `program` on the first of `boards`, and asks the sanitizers. A patch must pass a check
/// with `session` and `options`.
Inspection inspect(const ProgramSource& program, const std::vector<Board>& boards,
                   PatchSearch search, const SessionOptions& session, const CheckOptions& options,
                   const OnPart& on_part);

/// Inspects `program` on its first finding, in what is left of the time. `report` is of `check`,
/// and of no other program. Under a hint no patch is saved.
void inspect_failure(Report& report, const ProgramSource& program, SessionOptions session,
                     const CheckOptions& options, const OnPart& on_part);

}  // namespace sharkcheck
