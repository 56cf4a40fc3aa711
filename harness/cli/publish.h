#pragma once

#include <functional>
#include <map>

#include "harness/core/session/report.h"

namespace sharkcheck {

/// The options that the user typed, and no default. Each has its last value as it was spelled.
using GivenOptions = std::map<std::string, std::string>;

/// A report, and work that adds to it once its failures have been printed.
struct Draft {
  using Show = std::function<void(std::string_view text)>;

  Report report;
  /// Optional. What it shows is printed under the failures.
  std::function<void(Report&, const Show&)> finish;
  /// The terminal gets one screen, whose middle part `finish` shows.
  bool is_brief = false;
  /// The terminal gets a table, which `finish` shows, failures or none.
  bool is_class = false;
};

/// Calls `run`, writes every report that the options and the environment ask for, and gives the
/// exit status. Bad input leaves a failing JUnit file too, so that an earlier green one cannot
/// linger.
int publish(const GivenOptions& given, const std::string& command,
            const std::function<Draft()>& run);

}  // namespace sharkcheck
