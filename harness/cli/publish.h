#pragma once

#include <functional>

#include "harness/cli/arguments.h"
#include "harness/report/report.h"

namespace sharkcheck {

/// Calls `run`, writes every report that the options and the environment ask for, and gives the
/// exit status. Bad input leaves a failing JUnit file too, so that an earlier green one cannot
/// linger.
int publish(const Arguments& arguments, const std::string& command,
            const std::function<Report()>& run);

}  // namespace sharkcheck
