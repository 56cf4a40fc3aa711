#pragma once

#include "sharkcheck/game/route.h"
#include "sharkcheck/game/snapshot.h"

namespace sharkcheck {

enum class Moment : uint8_t {
  kBitten,    ///< Just after a bite; also the position that a case starts from.
  kStepped,   ///< One living fish has taken its turn. Only if the observer wants steps.
  kSwum,      ///< All fish have swum. May be left out where the shark faces a wall.
  kRestored,  ///< Back from a bite, and about to choose again: must equal the state at kSwum.
  kSkipped,   ///< After kBitten: the solver knows what lies below, or that it cannot win.
};

struct Event {
  Moment moment;
  /// The bites that lead to the position, as in Solution::route. It tells which position an
  /// event is about, so a solver may search in any order, if parents come before children.
  Route route;
  Snapshot state;
  int fish = 0;  ///< Whose turn it was, at kStepped.
};

/// Sees the states that a solver really passes through.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual bool wants_steps() const { return false; }
  virtual void see(const Event& event) = 0;
};

}  // namespace sharkcheck
