#include <fmt/format.h>

#include <charconv>

#include "game/writer.h"
#include "harness/core/explain/divergence.h"
#include "harness/core/explain/drawing.h"
#include "harness/core/explain/explain.h"
#include "harness/core/explain/narration.h"
#include "oracle/rules.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using namespace explain;

/// A cell as the user wrote it, which may be off the grid.
struct Spot {
  int row;
  int column;
};

std::vector<Spot> parse_route(std::string_view text) {
  const auto reject = [&](const Message& cause) {
    return InputError(
        say("'{text}' is not a route: {cause}. Give the row and column of each bite, as in \"0,0 "
            "2,2\".",
            {{"text", printable_line(tail(text, 120))}, {"cause", cause}}));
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
        throw reject(say("expected a row or column at '{text}'",
                         {{"text", printable_line(rest.substr(0, 12))}}));
      }
      length = parsed.ptr - rest.data();
    }
    rest.remove_prefix(length);
  }
  if (numbers.empty()) throw reject(say("it names no cell"));
  if (numbers.size() % 2 != 0) throw reject(say("its last row has no column"));
  std::vector<Spot> spots;
  for (size_t at = 0; at < numbers.size(); at += 2) spots.push_back({numbers[at], numbers[at + 1]});
  return spots;
}

/// `taken` is the child that the route goes on to, or -1.
std::string list_choices(const GameTree& tree, const GameTree::Node& node, int taken) {
  std::string text = paragraph(say("Its choices:"));
  for (const int index : node.children()) {
    const GameTree::Node& child = tree[index];
    const bool best = child.eaten + child.value == node.value;
    const Message row = say("fish {fish} at {cell}   score {score}  at best {total} in the end",
                            {{"fish", fmt::format("{:<2}", child.eaten)},
                             {"cell", to_text(child.position.shark)},
                             {"score", fmt::format("{:<3}", child.score)},
                             {"total", fmt::format("{:>3}", child.score + child.value)}});
    text += (index == taken ? "  > " : "    ") +
            joined({row, best ? say("(best)") : ""}, "   ").text() + "\n";
  }
  return text;
}

std::string play(const GameTree& tree, int last, Style style, bool steps) {
  std::string text = draw_with_note({"", as_given(tree.start())},
                                    say("Each fish has its number and direction, and S is the "
                                        "shark. Cells are (row,column), both from 0."),
                                    style);
  const std::vector<int> path = path_to(tree, last);
  for (size_t at = 0; at < path.size(); ++at) {
    const GameTree::Node& node = tree[path[at]];
    const Scene bitten{node.route.empty() ? say("at the start") : say("after the bite"),
                       node.position};
    const Scene swum{say("after the swim"), node.swum, marks_of(rules::choices(node.swum))};
    text += "\n" + heading(bite_text(node), style);
    if (steps) {
      text += draw({bitten}, style);
      for (const FishTurn& turn : turns_of(node)) {
        text += draw_with_note({"", turn.after, turn.cells}, turn.text, style);
      }
    }
    text += steps ? draw({swum}, style) : draw({bitten, swum}, style);
    text += node.child_count == 0
                ? paragraph(choices_text(node))
                : list_choices(tree, node, at + 1 < path.size() ? path[at + 1] : -1);
  }
  return text + '\n';
}

Message best_route_text(const GameTree& tree) {
  return say("The best route is {route}.", {{"route", route_text(tree, tree.best_leaf())}});
}

Message compare_with_best(const GameTree& tree, int last) {
  const Message legal =
      say("The route is legal: {route}.", {{"route", route_text(tree, last)}}) + "\n";
  if (tree[last].score == tree.answer()) return legal + say("No route scores more.");
  Message loss = say("It stops while the shark can still bite.");
  for (const int index : path_to(tree, last)) {
    const GameTree::Node& node = tree[index];
    if (node.score + node.value == tree.answer()) continue;
    loss = say("Step {step}, to {cell}, is where it gives up the best total.",
               {{"step", node.route.size()}, {"cell", to_text(node.position.shark)}});
    break;
  }
  const Message gap =
      say("That is {points} short.", {{"points", tree.answer() - tree[last].score}});
  return legal + gap + " " + loss + "\n" + best_route_text(tree);
}

}  // namespace

Explanation explain_best_route(const Case& start, Style style, bool steps) {
  const GameTree tree(start);
  return {play(tree, tree.best_leaf(), style, steps) + paragraph(best_route_text(tree)) +
          heading(say("Total: {total}", {{"total", tree.answer()}}), style)};
}

DivergencePicture explain::follow_route(const GameTree& tree, std::string_view route_text) {
  Route route;
  std::optional<int> reached = tree.find(route);  // Nothing before a board's first bite.
  for (const Spot spot : parse_route(route_text)) {
    const bool on_grid =
        std::min(spot.row, spot.column) >= 0 && std::max(spot.row, spot.column) < kSide;
    const Cell cell = on_grid ? Cell::at(spot.row, spot.column) : kNowhere;
    const Position& swum = tree[reached.value_or(0)].swum;
    const Route choices = reached ? rules::choices(swum) : Route{rules::kFirstBite};
    if (std::ranges::count(choices, cell) == 0) {
      const Message reason =
          !reached && on_grid ? say("the first bite is always at (0,0)") : why_illegal(swum, cell);
      return {.kind = DivergencePicture::Kind::kStep,
              .node = reached.value_or(0),
              .headline = say("Step {step}, to ({row},{column}), is illegal: {reason}.",
                              {{"step", route.size() + 1},
                               {"row", spot.row},
                               {"column", spot.column},
                               {"reason", reason}}),
              .moment = reached ? Moment::kSwum : Moment::kBitten};
    }
    route.push_back(cell);
    reached = tree.find(route);
  }
  return {DivergencePicture::Kind::kNone, reached.value(),
          compare_with_best(tree, reached.value())};
}

Explanation explain_route(const Case& start, std::string_view route_text, Style style, bool steps) {
  const GameTree tree(start);
  const DivergencePicture end = follow_route(tree, route_text);
  const std::string game =
      end.moment == Moment::kBitten ? draw_case(start, style) : play(tree, end.node, style, steps);
  if (end.kind == DivergencePicture::Kind::kNone) return {game + paragraph(end.headline)};
  return {game + heading(end.headline, style), true};
}

}  // namespace sharkcheck
