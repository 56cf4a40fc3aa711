#pragma once

#include "harness/repair/repair.h"

namespace sharkcheck::repairing {

/// The diffs from `source` to `patched`, which is its text with edits. Leaves `changes` empty.
/// They name the file from the current folder.
Patch patch_between(const Source& source, std::string_view patched);

}  // namespace sharkcheck::repairing
