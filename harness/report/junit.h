#pragma once

#include <string>

#include "harness/core/session/report.h"

namespace sharkcheck {

/// A test case for each finding, and one for each subject that has none. A failed or interrupted
/// run is a test case too, so that it never looks green.
std::string junit_report(const Report& report);

}  // namespace sharkcheck
