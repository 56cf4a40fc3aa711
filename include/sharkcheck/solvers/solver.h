#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sharkcheck/game/board.h"
#include "sharkcheck/game/route.h"
#include "sharkcheck/solvers/observer.h"

namespace sharkcheck {

/// Only the score is required. Whatever else a solver gives is checked too.
struct Solution {
  int score = 0;
  /// Any route that earns the score. From a board it starts with (0,0).
  std::optional<Route> route;
  std::optional<int> tree_size;
  /// How many positions were answered from a memo table.
  int memo_hits = 0;
};

/// The mutable state of a solver that backtracks, opened up for do/undo testing. The caller
/// alternates swim() and a legal bite(), and never undoes more than it did.
class UndoMachine {
 public:
  virtual ~UndoMachine() = default;
  virtual void swim() = 0;
  virtual void bite(Cell cell) = 0;
  /// Takes back the latest swim or bite.
  virtual void undo() = 0;
  virtual Snapshot state() const = 0;
};

/// An instance is used by one thread, for many cases.
class Solver {
 public:
  virtual ~Solver() = default;

  virtual Solution solve(const Case& start) = 0;

  /// False if solve() must only be given boards.
  virtual bool takes_positions() const { return true; }

  /// As solve(), showing its states on the way.
  virtual Solution observe(const Case& start, Observer& /*observer*/) { return solve(start); }

  /// The spans are equally long, and may be empty.
  virtual void solve_batch(std::span<const Case> starts, std::span<Solution> solutions) {
    for (size_t at = 0; at < starts.size(); ++at) solutions[at] = solve(starts[at]);
  }

  /// Null if the solver does not backtrack.
  virtual std::unique_ptr<UndoMachine> undo_machine(const Position& /*start*/) { return nullptr; }
};

using SolverFactory = std::function<std::unique_ptr<Solver>()>;

/// The same solver set up in another way, which must not change any answer.
struct SolverVariant {
  std::string name;  ///< Such as "one slot" or "SSE4".
  SolverFactory make;
};

struct SolverInfo {
  std::string name;
  std::string description;
  SolverFactory make;
  std::vector<SolverVariant> variants = {};
};

}  // namespace sharkcheck
