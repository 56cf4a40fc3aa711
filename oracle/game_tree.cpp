#include "oracle/game_tree.h"

#include "oracle/rules.h"

namespace sharkcheck {
namespace {

/// The most that can still be eaten.
int value_of(const Position& position) {
  const Route& line = rules::line_ahead(position.shark, position.shark_direction);
  if (line.empty()) return 0;  // The shark faces the edge, wherever the fish swim.
  const Grid swum = rules::swim(position).grid;
  int best = 0;
  for (const Cell cell : line) {
    if (!swum[cell].has_fish()) continue;
    best = std::max(best, swum[cell].fish + value_of(rules::bite(swum, cell)));
  }
  return best;
}

}  // namespace

int answer_of(const Case& start) {
  const int first_bite = is_board(start) ? grid_of(start)[rules::kFirstBite].fish : 0;
  return first_bite + value_of(rules::opening(start));
}

void GameTree::grow(const Case& start) {
  start_ = start;
  longest_route_ = 0;
  best_leaf_ = 0;
  nodes_.clear();
  Node& root = nodes_.emplace_back();
  root.position = rules::opening(start);
  if (is_board(start)) {
    root.route.push_back(rules::kFirstBite);
    root.score = root.eaten = grid_of(start)[rules::kFirstBite].fish;
  }
  expand(0);
}

void GameTree::expand(int index) {
  longest_route_ = std::max(longest_route_, nodes_[index].route.size());
  if (nodes_[index].score > nodes_[best_leaf_].score) best_leaf_ = index;
  const Position swum = nodes_[index].swum = rules::swim(nodes_[index].position);

  for (const Cell cell : rules::choices(swum)) {
    const int child_index = static_cast<int>(nodes_.size());
    Node& child = nodes_.emplace_back();
    child.position = rules::bite(swum.grid, cell);
    child.route = nodes_[index].route;
    child.route.push_back(cell);
    child.parent = index;
    child.eaten = swum.grid[cell].fish;
    child.score = nodes_[index].score + child.eaten;
    expand(child_index);  // This may move the nodes, so `child` is not used again.

    Node& node = nodes_[index];
    const Node& expanded = nodes_[child_index];
    node.child_slots[node.child_count++] = child_index;
    node.value = std::max(node.value, expanded.eaten + expanded.value);
    node.size += expanded.size;
  }
}

std::optional<int> GameTree::find(const Route& route) const {
  const Route& opening = nodes_[0].route;
  if (!opening.empty() && (route.empty() || route[0] != opening[0])) return std::nullopt;
  int index = 0;
  for (int step = opening.size(); step < route.size(); ++step) {
    const auto children = nodes_[index].children();
    const auto child = std::find_if(children.begin(), children.end(), [&](int candidate) {
      return nodes_[candidate].position.shark == route[step];
    });
    if (child == children.end()) return std::nullopt;
    index = *child;
  }
  return index;
}

}  // namespace sharkcheck
