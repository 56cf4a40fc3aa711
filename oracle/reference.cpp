#include "oracle/reference.h"

#include "game/writer.h"
#include "oracle/invariants.h"
#include "support/errors.h"

namespace sharkcheck {

void Reference::reset(const Case& start) {
  tree_.grow(start);
  total_ = grid_of(start).fish_total();
  states_.clear();
  states_.reserve(tree_.size());
  for (const GameTree::Node& node : tree_.nodes()) {
    const States states{Snapshot::of(node.position, node.score),
                        Snapshot::of(node.swum, node.score)};
    auto breach = check_state(states.bitten, total_);
    if (!breach) breach = check_state(states.swum, total_);
    if (!breach) breach = check_swim(states.bitten, states.swum);
    if (!breach && node.parent >= 0) breach = check_bite(swum(node.parent), states.bitten);
    if (breach) {
      throw HarnessError("the oracle broke an invariant (" + breach->text + ") on\n" +
                         to_text(start));
    }
    states_.push_back(states);
  }
}

}  // namespace sharkcheck
