#pragma once

#include <bitset>

#include "harness/programs/running/reply.h"
#include "support/random.h"

namespace sharkcheck {

/// A spot check has a fresh process repeat a warm reply. This decides which: some at the start, to
/// calibrate, and then as many as fit in a small share of the time.
class SpotChecks {
 public:
  void add_warm_time(double seconds) { warm_seconds_ += seconds; }
  void add_check(double seconds);

  bool is_due() const;
  bool any_made() const { return made_ > 0; }

  /// An index into `replies`, which must not be empty. In turn: the highest answer not checked
  /// before, as it comes from a deep tree; any reply; and the lowest not checked before.
  size_t choose(std::span<const Reply> replies);

 private:
  bool is_calibrating() const;

  double warm_seconds_ = 0;
  double fresh_seconds_ = 0;
  int made_ = 0;
  std::bitset<kFullScore + 1> checked_answers_;
  Random random_{0};
};

}  // namespace sharkcheck
