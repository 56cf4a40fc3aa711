#pragma once

#include "harness/locate/locate.h"
#include "harness/locate/recording.h"

namespace sharkcheck::follow {

/// Follows `run`, which was on `board`, against the rules. `calibration` is a run of the same
/// program on calibration_board(), from which the layouts of its variables are learnt.
Location follow(const Source& source, const Recording& calibration, const Recording& run,
                const Board& board);

}  // namespace sharkcheck::follow
