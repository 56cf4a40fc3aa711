#include <fmt/format.h>

#include <charconv>

#include "game/writer.h"
#include "harness/explain/divergence.h"
#include "harness/explain/drawing.h"
#include "harness/explain/explain.h"
#include "harness/explain/narration.h"
#include "oracle/rules.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using namespace explain;
using namespace fmt::literals;

/// A cell as the user wrote it, which may be off the grid.
struct Spot {
  int row;
  int column;
};

std::vector<Spot> parse_route(std::string_view text) {
  const auto reject = [&](const std::string& cause) {
    return InputError(
        fmt::format("'{text}' is not a route: {cause}. Give the row and column of each bite, as in "
                    "\"0,0 2,2\".",
                    "text"_a = printable_line(tail(text, 120)), "cause"_a = cause));
  };
  std::vector<int> numbers;
  for (std::string_view rest = text; !rest.empty();) {
    size_t length = std::string_view(" \t\r\n,;()[]>").find(rest[0]) != std::string_view::npos;
    for (const std::string_view arrow : {"->", "=>", "→"}) {
      if (rest.starts_with(arrow)) length = arrow.size();
    }
    if (length == 0) {
      const auto parsed =
          std::from_chars(rest.data(), rest.data() + rest.size(), numbers.emplace_back());
      if (parsed.ec != std::errc{}) {
        throw reject(fmt::format("expected a row or column at '{text}'",
                                 "text"_a = printable_line(rest.substr(0, 12))));
      }
      length = parsed.ptr - rest.data();
    }
    rest.remove_prefix(length);
  }
  if (numbers.empty()) throw reject("it names no cell");
  if (numbers.size() % 2 != 0) throw reject("its last row has no column");
  std::vector<Spot> spots;
  for (size_t at = 0; at < numbers.size(); at += 2) spots.push_back({numbers[at], numbers[at + 1]});
  return spots;
}

/// `taken` is the child that the route goes on to, or -1.
std::string list_choices(const GameTree& tree, const GameTree::Node& node, int taken) {
  std::string text = "Its choices:\n";
  for (const int index : node.children()) {
    const GameTree::Node& child = tree[index];
    const bool best = child.eaten + child.value == node.value;
    const std::string row =
        fmt::format("fish {fish:<2} at {cell}   score {score:<3}  at best {total:>3} in the end",
                    "fish"_a = child.eaten, "cell"_a = to_text(child.position.shark),
                    "score"_a = child.score, "total"_a = child.score + child.value);
    text += (index == taken ? "  > " : "    ") + row + (best ? "   (best)\n" : "\n");
  }
  return text;
}

std::string play(const GameTree& tree, int last, Style style, bool steps) {
  std::string text = draw_with_note(
      {"", as_given(tree.start())},
      "Each fish has its number and direction, and S is the shark. Cells are (row,column), both "
      "from 0.",
      style);
  const std::vector<int> path = path_to(tree, last);
  for (size_t at = 0; at < path.size(); ++at) {
    const GameTree::Node& node = tree[path[at]];
    const Scene bitten{node.route.empty() ? "at the start" : "after the bite", node.position};
    const Scene swum{"after the swim", node.swum, marks_of(rules::choices(node.swum))};
    text += '\n' + heading(bite_text(node), style);
    if (steps) {
      text += draw({bitten}, style);
      for (const FishTurn& turn : turns_of(node)) {
        text += draw_with_note({"", turn.after, turn.cells}, turn.text, style);
      }
    }
    text += steps ? draw({swum}, style) : draw({bitten, swum}, style);
    text += node.child_count == 0
                ? paragraph(choices_text(node), style)
                : list_choices(tree, node, at + 1 < path.size() ? path[at + 1] : -1);
  }
  return text + '\n';
}

std::string best_route_text(const GameTree& tree) {
  return fmt::format("The best route is {route}.", "route"_a = route_text(tree, tree.best_leaf()));
}

std::string compare_with_best(const GameTree& tree, int last) {
  const std::string legal =
      fmt::format("The route is legal: {route}.\n", "route"_a = route_text(tree, last));
  if (tree[last].score == tree.answer()) return legal + "No route scores more.";
  std::string loss = "It stops while the shark can still bite.";
  for (const int index : path_to(tree, last)) {
    const GameTree::Node& node = tree[index];
    if (node.score + node.value == tree.answer()) continue;
    loss = fmt::format("Step {step}, to {cell}, is where it gives up the best total.",
                       "step"_a = node.route.size(), "cell"_a = to_text(node.position.shark));
    break;
  }
  const std::string gap =
      fmt::format("That is {points} short.", "points"_a = tree.answer() - tree[last].score);
  return legal + gap + ' ' + loss + '\n' + best_route_text(tree);
}

}  // namespace

Explanation explain_best_route(const Case& start, Style style, bool steps) {
  const GameTree tree(start);
  return {play(tree, tree.best_leaf(), style, steps) + paragraph(best_route_text(tree), style) +
          heading(fmt::format("Total: {total}", "total"_a = tree.answer()), style)};
}

Divergence explain::follow_route(const GameTree& tree, std::string_view route_text) {
  Route route;
  std::optional<int> reached = tree.find(route);  // Nothing before a board's first bite.
  for (const Spot spot : parse_route(route_text)) {
    const bool on_grid =
        std::min(spot.row, spot.column) >= 0 && std::max(spot.row, spot.column) < kSide;
    const Cell cell = on_grid ? Cell::at(spot.row, spot.column) : kNowhere;
    const Position& swum = tree[reached.value_or(0)].swum;
    const Route choices = reached ? rules::choices(swum) : Route{rules::kFirstBite};
    if (std::ranges::count(choices, cell) == 0) {
      const std::string reason =
          !reached && on_grid ? "the first bite is always at (0,0)" : why_illegal(swum, cell);
      return {.kind = Divergence::Kind::kStep,
              .node = reached.value_or(0),
              .headline = fmt::format("Step {step}, to ({row},{column}), is illegal: {reason}.",
                                      "step"_a = route.size() + 1, "row"_a = spot.row,
                                      "column"_a = spot.column, "reason"_a = reason),
              .moment = reached ? Moment::kSwum : Moment::kBitten};
    }
    route.push_back(cell);
    reached = tree.find(route);
  }
  return {Divergence::Kind::kNone, reached.value(), compare_with_best(tree, reached.value())};
}

Explanation explain_route(const Case& start, std::string_view route_text, Style style, bool steps) {
  const GameTree tree(start);
  const Divergence end = follow_route(tree, route_text);
  const std::string game =
      end.moment == Moment::kBitten ? draw_case(start, style) : play(tree, end.node, style, steps);
  if (end.kind == Divergence::Kind::kNone) return {game + paragraph(end.headline, style)};
  return {game + heading(end.headline, style), true};
}

}  // namespace sharkcheck
