#pragma once

#include "harness/programs/repair/edits/proposals.h"

namespace sharkcheck::repairing {

/// Expressions that copy `value`, the program's own ways first. None in C and C++. They use only
/// what a judge has: Node 16 lacks structuredClone.
std::vector<std::string> copies_of(const Proposals& out, const Sort& sort,
                                   const std::string& value);

/// Adds the import of Python's deepcopy, if `edit` needs it and the program lacks it.
void add_import(const Proposals& out, Edit& edit);

}  // namespace sharkcheck::repairing
