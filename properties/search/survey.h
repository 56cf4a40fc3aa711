#pragma once

// A survey is all the measures of a game tree from which its situations are read.

#include <array>
#include <cstdint>

#include "oracle/game_tree.h"

namespace sharkcheck {

/// The two usual orders of a depth-first search, as indices.
enum SearchOrder : uint8_t { kNearestFirst, kFarthestFirst, kOrders };

/// How a game ends, as bit numbers.
enum GameEnd : uint8_t { kFacingWall, kOneEmptyCell, kTwoEmptyCells, kThreeEmptyCells };

/// What two positions may differ in, as bits.
enum PositionPart : uint8_t {
  kSharkCell = 1,
  kSharkDirection = 2,
  kFishCells = 4,
  kFishDirections = 8,
  kFishNumbers = 16,  ///< Each cell has the same arrow, on another fish.
};

/// When a solver might look a position up, as indices.
enum TwinMoment : uint8_t {
  kAfterBite,
  kAfterSwim,
  kBeforeBite,  ///< As kAfterBite, and the fish bitten has the same number.
  kMoments,
};

/// Pairs of positions in one tree. In each mask, bit n is set if there is such a pair that differs
/// in exactly the PositionParts n. So bit 0 stands for transpositions.
struct Twins {
  uint32_t any = 0;
  uint32_t unequal = 0;  ///< Their values differ.
  uint32_t on_best = 0;  ///< One is on a best route.
  /// Their values differ, and every best route passes through the one that comes later.
  std::array<uint32_t, kOrders> hiding{};
  /// The later one would beat the best route if it had the value of the earlier one.
  std::array<uint32_t, kOrders> inflating{};
};

/// What one route does. The masks have a bit for each thing that happens.
struct RouteTraits {
  /// By how the shark comes to a bite: a 1, then a bit for each cell passed, set if it held a fish.
  uint32_t jumps = 0;
  uint32_t strides = 0;  ///< By (direction - 1) * 3 + distance - 1.
  uint32_t ending = 0;   ///< By GameEnd.
  uint32_t last_cell = 0;
  /// If one fish is left, where it ends up: bit n for the line n eighths to the shark's left, and
  /// bit 0 for no line at all.
  uint32_t bearing = 0;
  uint32_t finale = 0;  ///< If no fish is left: bit n for ending on fish n.
  int bites = 0;
  int fish_left = 0;
  int returns = 0;        ///< The most bites on one cell.
  int long_jumps = 0;     ///< Bites that are not on the next cell.
  int sacrifices = 0;     ///< Bites that pass up a bigger fish.
  int passes = 0;         ///< Bites that pass up a nearer fish.
  int forks = 0;          ///< Bites that had an alternative.
  int trailing = 0;       ///< Bites after which another route has eaten more.
  int worst_rank = 0;     ///< The most routes that are ever ahead of it.
  int worst_deficit = 0;  ///< The most points that it is ever behind.
};

struct Survey {
  int answer = 0;
  int tree_size = 0;
  int longest_route = 0;
  int routes = 0;   ///< Ways to play to the end.
  int breadth = 0;  ///< The most positions after equally many bites.
  int pending = 0;  ///< The most choices that wait at once in a depth-first search.

  int best_routes = 0;
  int margin = 0;          ///< Over the best lesser route; 0 if there is none.
  int longer_by = 0;       ///< How many bites the longest route has over every best route.
  Route best_route;        ///< The same as GameTree::best_route.
  RouteTraits best;        ///< What all best routes share: common bits, and the least counts.
  int most_fish_left = 0;  ///< By any best route.

  /// Bites that a search makes before the last bite of the first best route.
  std::array<int, kOrders> bites_before_best{};
  /// The highest score of a route that a search finishes before any best route.
  std::array<int, kOrders> score_before_best{};
  /// Whether the first route that a search finishes is the only best one, out of several.
  std::array<bool, kOrders> only_first_is_best{};

  uint32_t jumps = 0;        ///< As in RouteTraits, on any route.
  uint32_t endings = 0;      ///< As in RouteTraits, on any route.
  uint32_t turn_counts = 0;  ///< Bit n is set if a fish ever turns exactly n times before a step.
  /// By cell: bit d - 1 is set if a fish there ever turns away from direction d.
  std::array<uint8_t, kCells> blocked{};

  std::array<Twins, kMoments> twins;
  int transpositions = 0;  ///< Positions that repeat an earlier one.

  /// A hash of all routes. Boards that share it differ in little that a search could notice.
  uint64_t shape = 0;
};

// These are safe to call from any thread, and allocate only for its largest tree so far.
Survey survey(const GameTree& tree);
Survey survey(const Case& start);

}  // namespace sharkcheck
