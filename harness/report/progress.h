#pragma once

#include <string>

#include "harness/campaign/session.h"

namespace sharkcheck {

/// Turns progress into text for stderr: a bar that redraws itself on a terminal, and a plain line
/// now and then in a log.
class ProgressDisplay {
 public:
  /// `columns` is the terminal's width, or 0 for a log.
  explicit ProgressDisplay(int columns) : columns_(columns) {}

  /// What to write now, which is mostly nothing.
  std::string update(const Progress& progress);
  /// What to write to take the bar away.
  std::string clear();

 private:
  int columns_;
  double last_shown_ = 0;
  bool on_screen_ = false;
};

}  // namespace sharkcheck
