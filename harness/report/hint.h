#pragma once

#include "harness/core/session/report.h"
#include "support/message.h"

namespace sharkcheck {

/// Takes out of a report all that its hint does not give, so that no form of it can tell more.
/// Without a hint it does nothing. Call it on a fresh inspection only once.
void keep_to_hint(Report& report);

/// How to get the hint after this one.
Message describe_next_hint(Hint hint);

}  // namespace sharkcheck
