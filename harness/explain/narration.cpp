#include "harness/explain/narration.h"

#include <fmt/format.h>

#include "game/writer.h"
#include "oracle/rules.h"
#include "support/text.h"

namespace sharkcheck::explain {
namespace {

using namespace fmt::literals;

std::string turn_text(int fish, const rules::Turn& turn, const Route& bitten) {
  int eighths = 0;
  int edges = 0;
  for (Direction tried = turn.first_direction; tried != turn.direction; ++eighths) {
    edges += rules::ahead(turn.from, tried) ? 0 : 1;
    tried = rules::turned(tried);
  }
  std::vector<std::string> sentences = {"Fish {fish} at {from} faces {first}."};
  if (eighths > 0) {
    sentences.emplace_back(edges == eighths ? "Blocked by the edge, it makes {turns} to {last}."
                           : edges == 0
                               ? "Blocked by the shark, it makes {turns} to {last}."
                               : "Blocked by the edge and the shark, it makes {turns} to {last}.");
  }
  sentences.emplace_back(turn.traded_with != 0 ? "It trades places with fish {other} at {to}."
                         : marks_of(bitten)[turn.to.index]
                             ? "It moves to the empty cell {to}, where the shark has been."
                             : "It moves to the empty cell {to}.");
  return fmt::format(fmt::runtime(join(sentences, " ")), "fish"_a = fish,
                     "from"_a = to_text(turn.from), "to"_a = to_text(turn.to),
                     "first"_a = direction_text(turn.first_direction),
                     "last"_a = direction_text(turn.direction),
                     "turns"_a = counted(eighths, "turn"), "other"_a = turn.traded_with);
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
  const char* sentence = node.route.empty()
                             ? "Start: the shark is at {cell} and faces {direction}. Score 0."
                             : "Bite {bite}: the shark eats fish {fish} at {cell} and faces "
                               "{direction}. Score {score}.";
  return fmt::format(fmt::runtime(sentence), "bite"_a = node.route.size(), "fish"_a = node.eaten,
                     "score"_a = node.score, "cell"_a = to_text(node.position.shark),
                     "direction"_a = direction_text(node.position.shark_direction));
}

std::string choices_text(const GameTree::Node& node) {
  std::vector<std::string> choices;
  for (const Cell cell : rules::choices(node.swum)) {
    choices.push_back(fmt::format("fish {fish} at {cell}", "fish"_a = node.swum.grid[cell].fish,
                                  "cell"_a = to_text(cell)));
  }
  if (!choices.empty())
    return fmt::format("The shark may bite {choices}.", "choices"_a = join(choices, " or "));
  if (node.swum.grid.fish_count() == 0) return "No fish is left, so the game ends.";
  const Route ahead = cells_ahead(node.swum);
  if (ahead.empty()) return "The shark faces the edge, so the game ends.";
  return fmt::format("The shark has only {cells} ahead, so the game ends.",
                     "cells"_a = counted(ahead.size(), "empty cell"));
}

std::string jump_text(const Position& swum, Cell cell) {
  std::vector<std::string> passed;
  for (const Cell between : cells_ahead(swum)) {
    if (between == cell) break;
    const int fish = swum.grid[between].fish;
    passed.push_back(fish == 0 ? "an empty cell" : fmt::format("fish {fish}", "fish"_a = fish));
  }
  const char* sentence = passed.empty() ? "Fish {fish} is 1 cell ahead."
                                        : "Fish {fish} is {count} cells ahead, beyond {passed}.";
  return fmt::format(fmt::runtime(sentence), "fish"_a = swum.grid[cell].fish,
                     "count"_a = passed.size() + 1, "passed"_a = join(passed, " and "));
}

std::string why_illegal(const Position& swum, Cell cell) {
  if (cell.index >= kCells) return "it is off the grid, whose rows and columns run from 0 to 3";
  if (swum.grid.fish_count() == 0) return "every fish has been eaten";
  if (cell == swum.shark) return "the shark is already there";
  if (marks_of(cells_ahead(swum))[cell.index]) return "that cell is empty once the fish have swum";
  return fmt::format("the shark at {cell} faces {direction}, and that cell is not in its line",
                     "cell"_a = to_text(swum.shark),
                     "direction"_a = direction_text(swum.shark_direction));
}

std::string place_text(const GameTree::Node& node) {
  if (node.route.empty()) return "at the start";
  return fmt::format("on route {route}", "route"_a = to_text(node.route));
}

std::string route_text(const GameTree& tree, int node) {
  std::vector<std::string> eaten;
  for (const int step : path_to(tree, node)) {
    if (tree[step].eaten != 0) eaten.push_back(std::to_string(tree[step].eaten));
  }
  if (eaten.empty()) return "no bite at all, which scores 0";
  const char* phrase =
      eaten.size() > 1 ? "{route}, which eats {fish} = {score}" : "{route}, which eats {fish}";
  return fmt::format(fmt::runtime(phrase), "route"_a = to_text(tree[node].route),
                     "fish"_a = join(eaten, " + "), "score"_a = tree[node].score);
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
