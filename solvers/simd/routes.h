#pragma once

#include "sharkcheck/game/route.h"
#include "sharkcheck/solvers/observer.h"
#include "solvers/simd/kernel.h"

namespace sharkcheck::simd {

/// The cells of a route, four bits each, the last bite lowest. Its length is kept elsewhere. A
/// board's first bite is at cell 0, so every case starts with the trail 0.
using Trail = uint64_t;

inline void append_trail(Trail trail, int length, Route& route) {
  for (int left = length - 1; left >= 0; --left) route.push_back(Cell::of(trail >> 4 * left & 15));
}

/// The best route so far. Ties go to the longer route and then to the greater trail, so that it
/// depends neither on the number of lanes nor on the other cases of the batch.
class BestRoute {
 public:
  BestRoute() = default;
  BestRoute(Bite last, Trail trail) : rank_(last.score << 8 | last.depth()), trail_(trail) {}

  /// Has no branch, as the outcome is hard to predict.
  void keep_better(BestRoute other) {
    const bool better = other.rank_ + (other.trail_ > trail_ ? 1 : 0) > rank_;
    trail_ ^= (trail_ ^ other.trail_) & -static_cast<Trail>(better);
    rank_ = std::max(rank_, other.rank_);
  }
  void append_to(Route& route) const { append_trail(trail_, rank_ & 0xff, route); }

 private:
  int rank_ = 0;
  Trail trail_ = 0;
};

/// Follows a search, keeping the trail of each position on the stack.
class RouteKeeper {
 public:
  /// `best` has an entry for each case, which starts as the route to its first position.
  explicit RouteKeeper(BestRoute* best) : best_(best) {}

  void pushed_start(int slot) { trails_[slot] = 0; }
  static Steps* steps() { return nullptr; }
  /// `bottom` is where lane 0 lay on the stack.
  void played(const Round& round, int lanes, int bottom);

 protected:
  Trail trail_at(int slot) const { return trails_[slot]; }

 private:
  BestRoute* best_;
  std::array<Trail, Stack::kCapacity> trails_;
};

/// Also shows an observer what the kernel computes.
class Reporter : public RouteKeeper {
 public:
  Reporter(BestRoute* best, Observer& observer) : RouteKeeper(best), observer_(observer) {}

  Steps* steps() { return &steps_; }
  void played(const Round& round, int lanes, int bottom);
  /// Shows a bite after which the shark faces a wall: the kernel never loads its position.
  void show_last_bite(School school, Bite bite, Trail trail);

 private:
  void show(Moment moment, const School& school, Bite bite, const Route& route, int fish = 0);

  Observer& observer_;
  Steps steps_;
};

}  // namespace sharkcheck::simd
