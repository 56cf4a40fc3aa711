#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/core/explain/explain.h"
#include "harness/core/explain/narration.h"
#include "harness/core/explain/scene.h"
#include "oracle/game_tree.h"
#include "support/message.h"

namespace sharkcheck::explain {

/// Where a solver or a trace parts from the rules, ready to be drawn in a terminal or a page.
struct DivergencePicture {
  enum class Kind {
    kNone,
    kStep,        ///< A bite, a turn, a swim or an undo breaks the rules.
    kMissed,      ///< A legal route is not searched.
    kMiscounted,  ///< A route is given the wrong worth.
    kClaim,       ///< The score is right; the route or the tree size that comes with it is not.
  };

  Kind kind = Kind::kNone;
  int node = 0;  ///< The place in the game tree.
  Message headline;
  std::optional<Scene> before;
  Message before_note;        ///< What the rules do from `before`.
  std::vector<Scene> scenes;  ///< At most two: the rules' side, then the other.
  Messages notes;

  /// The step of `node` that goes wrong. Choosing a bite and backtracking count as kSwum.
  Moment moment = Moment::kSwum;
  int fish = 0;  ///< Whose turn it is, at kStepped.
  /// The child of `node` that is never tried.
  std::optional<int> untried;
};

/// The first step at which a solver or one of its variants leaves the rules, or else the route that
/// it misses or miscounts. Runs it in this process. Throws InputError if it does not take the case.
DivergencePicture find_divergence(const GameTree& tree, const SolverInfo& solver);

/// Sets what came before: the bite that leads to `node`.
void show_bite(DivergencePicture& divergence, const GameTree& tree, int node);

/// The turn of one fish in the swim that follows `divergence.node`.
void show_turn(DivergencePicture& divergence, const FishTurn& turn);

/// The first line of someone's own trace that the rules cannot produce, or else the first bite
/// that it leaves out. Throws InputError if the text is not a trace.
DivergencePicture follow_trace(const GameTree& tree, std::string_view bytes,
                               const std::string& name);

/// As explain_route(). Its node is the last that the route reaches, legal or not.
DivergencePicture follow_route(const GameTree& tree, std::string_view route_text);

Explanation draw(const DivergencePicture& divergence, Style style);

}  // namespace sharkcheck::explain
