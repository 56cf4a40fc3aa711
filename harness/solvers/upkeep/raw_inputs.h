#pragma once

#include "harness/solvers/upkeep/upkeep.h"

namespace sharkcheck {

/// Removes those of a campaign's raw inputs that both builds of their fuzz target run to the end,
/// and that add no coverage in either. One that is only named like ours is moved to the subfolder
/// `.removed`. Other files, and whatever is linked, stay.
Changes minimize_raw_inputs(const fs::path& folder);

}  // namespace sharkcheck
