#pragma once

#include <string>

#include "harness/core/session/session.h"

namespace sharkcheck {

/// Turns progress into text for stderr: a bar that redraws itself on a terminal, and a plain line
/// now and then in a log.
class ProgressDisplay {
 public:
  /// `columns` is the terminal's width, or 0 for a log.
  explicit ProgressDisplay(int columns) : columns_(columns) {}

  /// What to write now, which is mostly nothing.
  std::string update(const Progress& progress);
  /// The same for work that runs no cases. A log gets a line every few seconds.
  std::string update(std::string_view activity);
  /// What to write to take the bar away.
  std::string clear();

 private:
  int columns_;
  double last_shown_ = 0;
  std::optional<Stopwatch> since_activity_;
  bool on_screen_ = false;
};

}  // namespace sharkcheck
