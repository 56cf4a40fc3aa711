#pragma once

#include <algorithm>
#include <chrono>
#include <limits>

#include "support/interrupt.h"

namespace sharkcheck {

/// Seconds on a clock that never jumps and that all processes share.
inline double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

class Stopwatch {
 public:
  double seconds() const { return now() - start_; }

 private:
  double start_ = now();
};

/// When work must stop. An interrupt makes every deadline pass, the default "never" too.
class Deadline {
 public:
  Deadline() = default;
  static Deadline in(double seconds) { return Deadline(now() + seconds); }

  bool passed() const { return interrupted() || now() >= at_; }
  /// Infinite if there is no deadline.
  double seconds_left() const { return interrupted() ? 0 : std::max(0.0, at_ - now()); }
  /// This deadline, or `seconds` from now if that is sooner.
  Deadline at_most(double seconds) const { return Deadline(std::min(at_, now() + seconds)); }

 private:
  explicit Deadline(double at) : at_(at) {}
  double at_ = std::numeric_limits<double>::infinity();
};

}  // namespace sharkcheck
