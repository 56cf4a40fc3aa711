#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sharkcheck/game/board.h"

namespace sharkcheck {

/// A game tree cut down to what situations are measured on. It grows several times as fast as a
/// GameTree, from tables made out of the oracle's rules, and it never decides a verdict.
class Outline {
 public:
  /// The fish of a position, packed so that each part of their state compares in one step.
  struct School {
    uint64_t cells = 0;       ///< Four bits a fish: its cell, or 0 once it is eaten.
    uint64_t directions = 0;  ///< Four bits a fish: its direction, or 0 once it is eaten.
    uint64_t arrows = 0;      ///< Four bits a cell: the direction of the fish there, or 0.
  };

  static constexpr uint64_t kLowNibbleBits = 0x1111111111111111;

  /// One bite. Fields that GameTree::Node has too mean the same.
  struct Node {
    School bitten;
    School swum;          ///< Fish swim here even if the game is about to end.
    uint16_t living = 0;  ///< Bit n - 1 is fish n.
    Cell shark;
    Direction shark_direction = Direction::kNone;
    uint8_t eaten = 0;
    uint8_t score = 0;
    uint8_t value = 0;
    uint8_t bites = 0;  ///< The length of the route to here.
    /// How the shark came: a 1, then a bit for each cell passed, set if it held a fish. 0 at the
    /// root.
    uint8_t jump = 0;
    uint8_t child_count = 0;
    int parent = -1;
    int size = 1;
    int cousin = -1;  ///< The last node before this one with as many bites.
  };

  /// Replaces the tree, reusing its memory.
  void grow(const Case& start);

  /// Depth first, nearest bite first.
  std::span<const Node> nodes() const { return nodes_; }
  const Node& operator[](int index) const { return nodes_[index]; }
  int size() const { return static_cast<int>(nodes_.size()); }
  int answer() const { return nodes_[0].score + nodes_[0].value; }

  /// The last node with this many bites, or -1. Node::cousin leads on to the others.
  int last_with(int bites) const { return last_with_[bites]; }
  /// Bit d - 1 is set if a fish on `cell` ever turned away from direction d.
  uint8_t blocked(Cell cell) const { return blocked_[cell.index]; }
  /// Bit n is set if a fish ever turned exactly n times before a step.
  uint8_t turn_counts() const { return turn_counts_; }

 private:
  struct PackedState;
  PackedState swim(PackedState state, const Node& node);
  /// Completes the last node, whose fish these are, and adds its subtree.
  void expand(const PackedState& bitten);

  std::vector<Node> nodes_;
  std::array<int, kFishCount + 1> last_with_{};
  std::array<uint8_t, kCells> blocked_{};
  uint8_t turn_counts_ = 0;
};

}  // namespace sharkcheck
