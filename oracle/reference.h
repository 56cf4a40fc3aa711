#pragma once

#include <vector>

#include "oracle/game_tree.h"
#include "sharkcheck/game/snapshot.h"

namespace sharkcheck {

/// A game tree together with the states that a solver must show at each node.
class Reference {
 public:
  Reference() = default;
  explicit Reference(const Case& start) { reset(start); }

  /// Throws HarnessError if the oracle's own states break an invariant.
  void reset(const Case& start);

  const GameTree& tree() const { return tree_; }
  const Snapshot& bitten(int node) const { return states_[node].bitten; }
  const Snapshot& swum(int node) const { return states_[node].swum; }
  /// What the score and the living fish always add up to.
  int total() const { return total_; }

 private:
  struct States {
    Snapshot bitten;
    Snapshot swum;
  };

  GameTree tree_;
  std::vector<States> states_;
  int total_ = 0;
};

}  // namespace sharkcheck
