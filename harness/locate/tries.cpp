#include "harness/locate/tries.h"

#include "oracle/rules.h"

namespace sharkcheck::follow {

Tries::Tries(Inquiry& inquiry, int node, int index, const TurnSpan& span)
    : in_(inquiry),
      node_(node),
      index_(index),
      turn_(inquiry.progress[node].turns[index]),
      span_(span),
      cell_(*rules::find_fish(turn_.before.grid, turn_.fish)),
      facing_(number_of(turn_.before.grid[cell_].direction)) {
  const Point target = point_of(*rules::find_fish(turn_.after.grid, turn_.fish));
  while (due_.empty() || due_.back() != target) {
    due_.push_back(point_ahead(cell_, facing_ + static_cast<int>(due_.size())));
  }
  constexpr size_t kMostProbes = 32;
  for (const Probe& probe : inquiry.probes.between(span.from - 1, span.move)) {
    const bool repeats = !seen_.empty() && probe.site != seen_.back()->site &&
                         (!probe.point || probe.point == seen_.back()->point);
    if (!repeats && seen_.size() < kMostProbes) seen_.push_back(&probe);
  }
}

bool Tries::is_own(const Probe& probe) const {
  if (probe.from) return probe.from == point_of(cell_);
  return probe.point && std::abs(probe.point->first - cell_.row()) <= 1 &&
         std::abs(probe.point->second - cell_.column()) <= 1;
}

bool Tries::starts_turn(const Probe& probe, const Probe& earlier) const {
  const std::vector<int> heads = fish_loops(earlier.start);
  for (Time time = earlier.end; time < probe.start && !heads.empty(); ++time) {
    if (in_.trace.line(time) == heads[0]) return true;
  }
  return false;
}

std::vector<int> Tries::fish_loops(Time time) const {
  std::vector<int> heads;
  for (Time at = time; at > 0 && heads.empty(); at = in_.trace.frame_at(at).start - 1) {
    for (Time before = at; before > std::max(in_.trace.frame_at(at).start, 0) && heads.empty();
         --before) {
      const int line = in_.trace.line(before);
      if (in_.trace.step(before).frame == in_.trace.step(at).frame && in_.listing.is_loop(line) &&
          line <= in_.trace.line(at) && !in_.listing.has(line, {"while", "4", "7", "8", "9"})) {
        heads.push_back(line);
      }
    }
  }
  return heads;
}

void Tries::charge_window(Time after, Time until, double suspiciousness) {
  for (Time time = after + 1; time <= until; ++time) in_.charge_at(time, suspiciousness);
}

}  // namespace sharkcheck::follow
