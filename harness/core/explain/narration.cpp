#include "harness/core/explain/narration.h"

#include "game/writer.h"
#include "oracle/rules.h"
#include "support/text.h"

namespace sharkcheck::explain {
namespace {

Message turn_text(int fish, const rules::Turn& turn, const Route& bitten) {
  int eighths = 0;
  int edges = 0;
  for (Direction tried = turn.first_direction; tried != turn.direction; ++eighths) {
    edges += rules::ahead(turn.from, tried) ? 0 : 1;
    tried = rules::turned(tried);
  }
  const NamedValues values = {{"fish", fish},
                              {"from", to_text(turn.from)},
                              {"to", to_text(turn.to)},
                              {"first", direction_text(turn.first_direction)},
                              {"last", direction_text(turn.direction)},
                              {"other", turn.traded_with},
                              {"degrees", 45 * eighths}};
  const char* turning =
      edges == eighths ? marked("Blocked by the edge, it turns {degrees} degrees to {last}.")
      : edges == 0
          ? marked("Blocked by the shark, it turns {degrees} degrees to {last}.")
          : marked("Blocked by the edge and the shark, it turns {degrees} degrees to {last}.");
  const char* moving = turn.traded_with != 0 ? marked("It trades places with fish {other} at {to}.")
                       : marks_of(bitten)[turn.to.index]
                           ? marked("It moves to the empty cell {to}, where the shark has been.")
                           : marked("It moves to the empty cell {to}.");
  return joined({say("Fish {fish} at {from} faces {first}.", values),
                 eighths > 0 ? say(turning, values) : "", say(moving, values)});
}

/// `pair` joins the last of `items` to the others.
Message listed(Messages items, const char* pair) {
  if (items.size() < 2) return joined(items);
  const Message last = items.back();
  items.pop_back();
  return say(pair, {{"others", joined(items, ", ")}, {"last", last}});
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

Message bite_text(const GameTree::Node& node) {
  const char* sentence =
      node.route.empty() ? marked("Start: the shark is at {cell} and faces {direction}. Score 0.")
                         : marked(
                               "Bite {bite}: the shark eats fish {fish} at {cell} and faces "
                               "{direction}. Score {score}.");
  return say(sentence, {{"bite", node.route.size()},
                        {"fish", node.eaten},
                        {"score", node.score},
                        {"cell", to_text(node.position.shark)},
                        {"direction", direction_text(node.position.shark_direction)}});
}

Message choices_text(const GameTree::Node& node) {
  Messages choices;
  for (const Cell cell : rules::choices(node.swum)) {
    choices.push_back(say("fish {fish} at {cell}",
                          {{"fish", node.swum.grid[cell].fish}, {"cell", to_text(cell)}}));
  }
  if (!choices.empty())
    return say("The shark may bite {choices}.",
               {{"choices", listed(choices, marked("{others} or {last}"))}});
  if (node.swum.grid.fish_count() == 0) return say("No fish is left, so the game ends.");
  const Route ahead = cells_ahead(node.swum);
  if (ahead.empty()) return say("The shark faces the edge, so the game ends.");
  return say_counted("The shark has only {count} empty cell ahead, so the game ends.",
                     "The shark has only {count} empty cells ahead, so the game ends.",
                     ahead.size());
}

Message jump_text(const Position& swum, Cell cell) {
  Messages passed;
  for (const Cell between : cells_ahead(swum)) {
    if (between == cell) break;
    const int fish = swum.grid[between].fish;
    passed.push_back(fish == 0 ? say("an empty cell") : say("fish {fish}", {{"fish", fish}}));
  }
  const char* sentence = passed.empty()
                             ? marked("Fish {fish} is 1 cell ahead.")
                             : marked("Fish {fish} is {count} cells ahead, beyond {passed}.");
  return say(sentence, {{"fish", swum.grid[cell].fish},
                        {"count", passed.size() + 1},
                        {"passed", listed(passed, marked("{others} and {last}"))}});
}

Message why_illegal(const Position& swum, Cell cell) {
  if (cell.index >= kCells)
    return say("it is off the grid, whose rows and columns run from 0 to 3");
  if (swum.grid.fish_count() == 0) return say("every fish has been eaten");
  if (cell == swum.shark) return say("the shark is already there");
  if (marks_of(cells_ahead(swum))[cell.index])
    return say("that cell is empty once the fish have swum");
  return say("the shark at {cell} faces {direction}, and that cell is not in its line",
             {{"cell", to_text(swum.shark)}, {"direction", direction_text(swum.shark_direction)}});
}

Message place_text(const GameTree::Node& node) {
  if (node.route.empty()) return say("at the start");
  return say("on route {route}", {{"route", to_text(node.route)}});
}

Message route_text(const GameTree& tree, int node) {
  std::vector<std::string> eaten;
  for (const int step : path_to(tree, node)) {
    if (tree[step].eaten != 0) eaten.push_back(std::to_string(tree[step].eaten));
  }
  if (eaten.empty()) return say("no bite at all, which scores 0");
  const char* phrase = eaten.size() > 1 ? marked("{route}, which eats {fish} = {score}")
                                        : marked("{route}, which eats {fish}");
  return say(phrase, {{"route", to_text(tree[node].route)},
                      {"fish", join(eaten, " + ")},
                      {"score", tree[node].score}});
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
