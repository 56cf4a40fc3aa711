#pragma once

#include <optional>
#include <string>
#include <vector>

#include "oracle/outcome.h"
#include "oracle/reference.h"
#include "sharkcheck/solvers/observer.h"

namespace sharkcheck {

/// The first point at which a solver's own states leave the rules.
struct WrongState {
  Kind kind;
  std::string text;
  Moment moment;
  Route route;
  int fish = 0;  ///< Whose turn it was, at kStepped.
  /// For an illegal bite, the rules' state before it.
  Snapshot expected;
  /// For a missed bite, the state that the solver chose from.
  Snapshot actual;

  /// Such as "after the swim on route (0,0) (1,1)".
  std::string where() const;
};

/// Follows a solver through a case, holding each state against the invariants and the rules.
class Watcher : public Observer {
 public:
  /// `reference` must outlive the watching. With `steps`, each fish's turn is compared too.
  void start(const Reference& reference, bool steps);

  bool wants_steps() const override { return steps_; }
  void see(const Event& event) override;

  /// Call it once the solver has returned. A solver that showed nothing departs nowhere.
  std::optional<WrongState> finish();

 private:
  enum class Visit : uint8_t { kNone, kEntered, kSkipped };

  void see_step(const Event& event, int node);
  void compare(const Event& event, int node, const Snapshot& expected);

  const Reference* reference_ = nullptr;
  bool steps_ = false;
  bool saw_any_ = false;
  std::vector<Visit> visits_;
  /// The last step that was compared, since the next one mostly follows from it.
  struct {
    int node = -1;
    int fish = 0;
    Position position;
  } step_;
  std::optional<WrongState> wrong_;
};

}  // namespace sharkcheck
