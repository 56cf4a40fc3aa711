#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sharkcheck/game/board.h"
#include "sharkcheck/game/route.h"

namespace sharkcheck {

/// The rules' answer, as GameTree::answer() gives it, without keeping the tree or allocating.
int answer_of(const Case& start);

/// Every way to play a case, by the rules.
class GameTree {
 public:
  static constexpr int kMostChoices = kSide - 1;

  /// One bite, and the position that it leads to.
  struct Node {
    Position position;  ///< Just after the bite.
    Position swum;      ///< The same once the fish have swum.
    Route route;        ///< From the start of the case to here.
    int parent = -1;
    int eaten = 0;  ///< The fish bitten; 0 at the root of a mid-game case.
    int score = 0;  ///< Eaten so far, this bite included.
    int value = 0;  ///< The most that can still be eaten.
    int size = 1;   ///< Nodes in the subtree, which follow this one without a gap.
    int child_count = 0;
    std::array<int, kMostChoices> child_slots{};

    /// Nearest bite first.
    std::span<const int> children() const { return {child_slots.data(), size_t(child_count)}; }
  };

  GameTree() = default;
  explicit GameTree(const Case& start) { grow(start); }

  /// Replaces the tree, reusing its memory.
  void grow(const Case& start);

  const Case& start() const { return start_; }
  /// Depth first, nearest bite first. The root is node 0.
  const std::vector<Node>& nodes() const { return nodes_; }
  const Node& operator[](int index) const { return nodes_[index]; }

  int answer() const { return nodes_[0].score + nodes_[0].value; }
  int size() const { return nodes_[0].size; }
  int longest_route() const { return longest_route_; }
  /// The last node of the first best route.
  int best_leaf() const { return best_leaf_; }
  const Route& best_route() const { return nodes_[best_leaf_].route; }

  /// The node that `route` leads to, or nothing if it is illegal.
  std::optional<int> find(const Route& route) const;

 private:
  void expand(int index);

  Case start_;
  std::vector<Node> nodes_;
  int longest_route_ = 0;
  int best_leaf_ = 0;
};

}  // namespace sharkcheck
