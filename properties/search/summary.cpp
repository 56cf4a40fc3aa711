// The trees of many cases grow together, one bite at a time. A turn depends on the turn before it,
// so taking the same turn in many positions keeps the processor busy where one swim would stall.

#include "properties/search/summary.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "oracle/rules.h"

namespace sharkcheck {
namespace {

/// So that a level of the trees stays in the nearest cache.
constexpr size_t kCasesAtOnce = 32;

/// A position whose shark does not face the edge. Fish 0 stands for every empty cell.
struct alignas(64) Node {
  std::array<uint8_t, kCells> fish_on;
  std::array<Cell, kFishCount + 1> cell_of;
  std::array<Direction, kFishCount + 1> direction_of;
  Cell shark;
  Direction shark_direction;
  uint8_t score;
  uint8_t bites;
  uint8_t owner;     ///< Which case it belongs to.
  uint16_t living;   ///< Bit n - 1 is fish n.
  uint16_t waiting;  ///< The same, for those that have yet to swim.
};

Node root_of(const Case& start, uint8_t owner, Summary& summary) {
  const Position position = rules::opening(start);
  Node root{.shark = position.shark, .shark_direction = position.shark_direction, .owner = owner};
  for (const Cell cell : kAllCells) {
    const Square square = position.grid[cell];
    root.fish_on[cell.index] = square.fish;
    root.cell_of[square.fish] = cell;
    root.direction_of[square.fish] = square.direction;
    root.living |= (1U << square.fish) >> 1;
  }
  root.waiting = root.living;
  root.bites = is_board(start) ? 1 : 0;
  root.score = is_board(start) ? grid_of(start)[rules::kFirstBite].fish : 0;
  summary = {root.score, root.bites, 1};
  return root;
}

bool can_go_on(Cell shark, Direction direction) {
  return !rules::line_ahead(shark, direction).empty();
}

void swim(std::span<Node> level) {
  for (bool more = true; more;) {
    unsigned still_waiting = 0;
    for (Node& node : level) {
      const unsigned waiting = node.waiting;
      if (waiting == 0) continue;
      const size_t fish = std::countr_zero(waiting) + 1;
      const Cell from = node.cell_of[fish];
      const rules::Move move = rules::move_of(node.shark, from, node.direction_of[fish]);
      const uint8_t other = node.fish_on[move.to.index];
      node.fish_on[from.index] = other;
      node.fish_on[move.to.index] = fish;
      node.cell_of[other] = from;
      node.cell_of[fish] = move.to;
      node.direction_of[fish] = move.direction;
      still_waiting |= node.waiting = waiting & (waiting - 1);
    }
    more = still_waiting != 0;
  }
}

/// Counts every bite after `level`'s swim, writes those that can go on to `next`, and says how
/// many. Whether a cell holds a fish is a coin toss, so nothing branches on it.
size_t bite(std::span<const Node> level, Node* next, Summary* summaries) {
  size_t count = 0;
  for (const Node& node : level) {
    const Route& line = rules::line_ahead(node.shark, node.shark_direction);
    unsigned bites = 0;
    unsigned largest = 0;
    for (int distance = 0; distance < kSide - 1; ++distance) {
      const Cell cell = line[distance];
      const unsigned fish = node.fish_on[cell.index] & -unsigned{distance < line.size()};
      const Direction direction = node.direction_of[fish];
      Node& child = next[count] = node;
      child.fish_on[cell.index] = 0;
      child.shark = cell;
      child.shark_direction = direction;
      child.score = node.score + fish;
      child.bites = node.bites + 1;
      child.waiting = child.living = node.living ^ (1U << fish) >> 1;
      count += can_go_on(cell, direction) ? 1 : 0;  // Fish 0 has no direction.
      bites += fish != 0 ? 1 : 0;
      largest = std::max(largest, fish);
    }
    Summary& summary = summaries[node.owner];
    summary.score = std::max<unsigned>(summary.score, node.score + largest);
    summary.longest_route = std::max<unsigned>(summary.longest_route, node.bites + (bites != 0));
    summary.tree_size += bites;
  }
  return count;
}

template <class Start>
void summarize_all(std::span<const Start> starts, std::span<Summary> summaries) {
  thread_local std::vector<Node> level(kCasesAtOnce);
  thread_local std::vector<Node> next(kCasesAtOnce);
  for (size_t first = 0; first < starts.size(); first += kCasesAtOnce) {
    size_t count = 0;
    for (size_t at = first; at < std::min(starts.size(), first + kCasesAtOnce); ++at) {
      const Node& root = level[count] = root_of(starts[at], at - first, summaries[at]);
      count += can_go_on(root.shark, root.shark_direction) ? 1 : 0;
    }
    while (count > 0) {
      next.resize(std::max(next.size(), count * (kSide - 1)));
      swim({level.data(), count});
      count = bite({level.data(), count}, next.data(), &summaries[first]);
      level.swap(next);
    }
  }
}

}  // namespace

void summarize(std::span<const Board> boards, std::span<Summary> summaries) {
  summarize_all(boards, summaries);
}

void summarize(std::span<const Case> starts, std::span<Summary> summaries) {
  summarize_all(starts, summaries);
}

}  // namespace sharkcheck
