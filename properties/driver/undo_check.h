#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "oracle/experiment.h"
#include "oracle/outcome.h"
#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {

inline constexpr uint8_t kUndoStep = 3;

/// The copying model that an UndoMachine is held against: every state so far, kept whole.
class UndoModel {
 public:
  explicit UndoModel(const Position& start) : history_{{start, 0}} {}

  bool can_undo() const { return history_.size() > 1; }
  bool must_swim() const { return history_.size() % 2 == 1; }
  /// Empty while the fish have yet to swim.
  Route choices() const;
  Snapshot state() const { return Snapshot::of(history_.back().position, history_.back().score); }

  /// Does one step of a script, here and on `machine` if that is not null. True if it was an undo.
  bool step(uint8_t code, UndoMachine* machine);

 private:
  struct ScoredPosition {
    Position position;
    int score;
  };
  std::vector<ScoredPosition> history_;
};

/// Does one step on both, and says how the machine then differs from the model.
std::optional<Failure> check_step(uint8_t code, UndoModel& model, UndoMachine& machine);

/// Runs `script` on a machine that is at the opening of `start`, then undoes what is left.
std::optional<Failure> check_script(UndoMachine& machine, const Case& start,
                                    std::span<const uint8_t> script);

}  // namespace sharkcheck
