#pragma once

#include <functional>
#include <map>

#include "harness/report/report.h"

namespace sharkcheck {

/// The options that the user typed, and no default. Each has its last value as it was spelled.
using GivenOptions = std::map<std::string, std::string>;

/// Calls `run`, writes every report that the options and the environment ask for, and gives the
/// exit status. Bad input leaves a failing JUnit file too, so that an earlier green one cannot
/// linger.
int publish(const GivenOptions& given, const std::string& command,
            const std::function<Report()>& run);

}  // namespace sharkcheck
