#include "harness/explain/narration.h"

#include <fmt/format.h>

#include "game/writer.h"
#include "oracle/rules.h"
#include "support/text.h"

namespace sharkcheck::explain {
namespace {

std::string turn_text(int fish, const rules::Turn& turn, const Route& bitten) {
  std::string text = fmt::format("Fish {} at {} faces {}", fish, to_text(turn.from),
                                 direction_text(turn.first_direction));
  int eighths = 0;
  int edges = 0;
  for (Direction tried = turn.first_direction; tried != turn.direction; ++eighths) {
    edges += rules::ahead(turn.from, tried) ? 0 : 1;
    tried = rules::turned(tried);
  }
  if (eighths > 0) {
    const char* obstacle = edges == eighths ? "the edge"
                           : edges == 0     ? "the shark"
                                            : "the edge and the shark";
    text += fmt::format(". Blocked by {}, it makes {} to {}", obstacle, counted(eighths, "turn"),
                        direction_text(turn.direction));
  }
  if (turn.traded_with != 0) {
    return text + fmt::format(" and trades places with fish {} at {}.", turn.traded_with,
                              to_text(turn.to));
  }
  return text + fmt::format(" and moves to the empty cell {}{}.", to_text(turn.to),
                            marks_of(bitten)[turn.to.index] ? ", where the shark has been" : "");
}

}  // namespace

Route cells_ahead(const Position& position) {
  Route cells;
  const Direction direction = position.shark_direction;
  for (auto cell = rules::ahead(position.shark, direction); cell;
       cell = rules::ahead(*cell, direction)) {
    cells.push_back(*cell);
  }
  return cells;
}

std::vector<FishTurn> turns_of(const GameTree::Node& node) {
  std::vector<FishTurn> turns;
  Position position = node.position;
  for (int fish = 1; fish <= kFishCount; ++fish) {
    const std::optional<Cell> cell = rules::find_fish(position.grid, fish);
    if (!cell) continue;
    const Position before = position;
    const rules::Turn turn = rules::take_turn(position, *cell);
    turns.push_back({fish, before, position, marks_of({turn.from, turn.to}),
                     turn_text(fish, turn, node.route)});
  }
  return turns;
}

std::string bite_text(const GameTree::Node& node) {
  const std::string cell = to_text(node.position.shark);
  const std::string direction = direction_text(node.position.shark_direction);
  if (node.route.empty()) {
    return fmt::format("Start: the shark is at {} and faces {}. Score 0.", cell, direction);
  }
  return fmt::format("Bite {}: the shark eats fish {} at {} and faces {}. Score {}.",
                     node.route.size(), node.eaten, cell, direction, node.score);
}

std::string choices_text(const GameTree::Node& node) {
  std::vector<std::string> choices;
  for (const Cell cell : rules::choices(node.swum)) {
    choices.push_back(fmt::format("fish {} at {}", node.swum.grid[cell].fish, to_text(cell)));
  }
  if (!choices.empty()) return "The shark may bite " + join(choices, " or ") + ".";
  if (node.swum.grid.fish_count() == 0) return "No fish is left, so the game ends.";
  const Route ahead = cells_ahead(node.swum);
  if (ahead.empty()) return "The shark faces the edge, so the game ends.";
  return fmt::format("The shark has only {} ahead, so the game ends.",
                     counted(ahead.size(), "empty cell"));
}

std::string jump_text(const Position& swum, Cell cell) {
  std::vector<std::string> passed;
  for (const Cell between : cells_ahead(swum)) {
    if (between == cell) break;
    const int fish = swum.grid[between].fish;
    passed.push_back(fish == 0 ? "an empty cell" : fmt::format("fish {}", fish));
  }
  return fmt::format("Fish {} is {} ahead{}{}.", swum.grid[cell].fish,
                     counted(passed.size() + 1, "cell"), passed.empty() ? "" : ", beyond ",
                     join(passed, " and "));
}

std::string why_illegal(const Position& swum, Cell cell) {
  if (cell == swum.shark) return "the shark is already there";
  if (marks_of(cells_ahead(swum))[cell.index]) return "that cell is empty once the fish have swum";
  return fmt::format("the shark at {} faces {}, and that cell is not in its line",
                     to_text(swum.shark), direction_text(swum.shark_direction));
}

std::string place_text(const GameTree::Node& node) {
  return node.route.empty() ? "at the start" : "on route " + to_text(node.route);
}

std::string route_text(const GameTree& tree, int node) {
  std::vector<std::string> eaten;
  for (const int step : path_to(tree, node)) {
    if (tree[step].eaten != 0) eaten.push_back(std::to_string(tree[step].eaten));
  }
  if (eaten.empty()) return "no bite at all, which scores 0";
  return fmt::format("{}, which eats {}{}", to_text(tree[node].route), join(eaten, " + "),
                     eaten.size() > 1 ? fmt::format(" = {}", tree[node].score) : "");
}

std::vector<int> path_to(const GameTree& tree, int node) {
  std::vector<int> path;
  for (; node >= 0; node = tree[node].parent) path.push_back(node);
  std::reverse(path.begin(), path.end());
  return path;
}

int best_leaf_below(const GameTree& tree, int node) {
  int best = node;
  for (int below = node; below < node + tree[node].size; ++below) {
    if (tree[below].score > tree[best].score) best = below;
  }
  return best;
}

}  // namespace sharkcheck::explain
