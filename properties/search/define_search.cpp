// Situations that only a search would see: where the best route hides, and positions that look
// alike.

#include <fmt/format.h>

#include "properties/search/definitions.h"

namespace sharkcheck {
namespace {

constexpr std::array<const char*, kOrders> kOrderNames = {marked("nearest"), marked("farthest")};

/// A way for two positions to be nearly the same.
struct TwinKind {
  TwinMoment moment;
  int parts;
  const char* name;
  const char* difference;
};

constexpr TwinKind kTwinKinds[] = {
    {kAfterBite, kSharkCell, "shark-cell", marked("the shark's cell")},
    {kAfterBite, kSharkDirection, "shark-direction", marked("the shark's direction")},
    {kAfterBite, kFishCells, "fish-cells", marked("the fish's cells")},
    {kAfterBite, kFishDirections, "fish-directions", marked("the fish's directions")},
    {kAfterBite, kFishNumbers, "fish-numbers", marked("the fish's numbers")},
    {kAfterBite, kSharkCell | kSharkDirection, "shark", marked("the shark's cell and direction")},
    {kAfterBite, kFishCells | kFishDirections, "fish", marked("the fish's cells and directions")},
    {kAfterBite, kSharkDirection | kFishDirections, "directions",
     marked("the directions of shark and fish")},
    {kAfterSwim, kSharkCell, "swum-shark-cell", marked("the shark's cell once the fish have swum")},
    {kAfterSwim, kSharkDirection, "swum-shark-direction",
     marked("the shark's direction once the fish have swum")},
    {kAfterSwim, kFishCells, "swum-fish-cells", marked("the fish's cells once they have swum")},
    {kAfterSwim, kFishDirections, "swum-fish-directions",
     marked("the fish's directions once they have swum")},
    {kAfterSwim, kFishNumbers, "swum-fish-numbers",
     marked("the fish's numbers once they have swum")},
    {kBeforeBite, kFishCells, "same-bite-fish-cells",
     marked("the fish's cells, after the same bite")},
    {kBeforeBite, kFishDirections, "same-bite-fish-directions",
     marked("the fish's directions, after the same bite")},
};

template <class ByOrder>
Measure by_order(ByOrder Survey::*field, int order) {
  return [=](const Survey& found) { return (found.*field)[order]; };
}

Measure of_twins(uint32_t Twins::*field, int moment) {
  return [=](const Survey& found) { return found.twins[moment].*field; };
}

Measure of_twins(std::array<uint32_t, kOrders> Twins::*field, int moment, int order) {
  return [=](const Survey& found) { return (found.twins[moment].*field)[order]; };
}

void define_rivals(Definitions& all) {
  define_steps(all, "best-routes-{}+", "rivals",
               marked("{step} routes or more tie for the best score"), &Survey::best_routes,
               {2, 3, 4});
  all.push_back({{"wins-by-1", "rivals", say("the best route wins by 1 point")},
                 &Survey::margin,
                 Condition::exactly(1)});
  all.push_back({{"longest-not-best", "rivals", say("the longest route is not the best")},
                 &Survey::longer_by,
                 Condition::at_least(1)});
  define_steps(all, "longest-longer-by-{}+", "rivals",
               marked("some route is {step} bites or more longer than the best route"),
               &Survey::longer_by, {2, 3, 4});
  all.push_back({{"greedy-fails", "rivals", say("the best route passes up a bigger fish")},
                 of_best(&RouteTraits::sacrifices),
                 Condition::at_least(1)});
  define_steps(all, "best-sacrifices-{}+", "rivals",
               marked("the best route passes up a bigger fish {step} times or more"),
               of_best(&RouteTraits::sacrifices), {2, 4, 6, 8});
  define_steps(all, "best-passes-{}+", "rivals",
               marked("the best route passes up a nearer fish {step} times or more"),
               of_best(&RouteTraits::passes), {2, 4, 6, 8});
  define_steps(all, "best-forks-{}+", "rivals",
               marked("the best route has a choice {step} times or more"),
               of_best(&RouteTraits::forks), {4, 6, 8, 10, 11});
  define_steps(all, "best-trails-{}+", "rivals",
               marked("the best route trails another for {step} bites or more"),
               of_best(&RouteTraits::trailing), {4, 8, 10, 12, 14});
  define_steps(all, "best-deficit-{}+", "rivals",
               marked("the best route comes from {step} points or more behind"),
               of_best(&RouteTraits::worst_deficit), {10, 20, 30, 40, 45, 50});
  define_steps(all, "best-rank-{}+", "rivals",
               marked("the best route is at some point behind {step} others or more"),
               of_best(&RouteTraits::worst_rank), {4, 8, 12, 16, 20, 25, 32, 40, 50});
}

}  // namespace

void define_steps(Definitions& all, const std::string& name, const char* group,
                  const char* description, const Measure& measure, std::initializer_list<int> steps,
                  const NamedValues& values) {
  for (const int step : steps) {
    NamedValues with_step = values;
    with_step.emplace_back("step", step);
    all.push_back({{fmt::format(fmt::runtime(name), step), group, say(description, with_step)},
                   measure,
                   Condition::at_least(step)});
  }
}

void define_search_orders(Definitions& all) {
  for (int order = 0; order < kOrders; ++order) {
    all.push_back({{order == kNearestFirst ? "best-comes-first" : "best-comes-last", "order",
                    say("the only best route always takes the {order} fish",
                        {{"order", say(kOrderNames[order])}})},
                   by_order(&Survey::only_first_is_best, order),
                   Condition::exactly(1)});
  }
  define_rivals(all);
  define_steps(all, "breadth-{}+", "trees",
               marked("{step} positions or more lie equally many bites into the game"),
               &Survey::breadth, {8, 16, 24, 32, 40, 50, 64});
  define_steps(all, "pending-{}+", "trees",
               marked("{step} choices or more wait at once in a depth-first search"),
               &Survey::pending, {8, 10, 12, 13});
  for (int order = 0; order < kOrders; ++order) {
    const std::string name = kOrderNames[order];
    const NamedValues values = {{"order", say(kOrderNames[order])}};
    define_steps(all, "best-after-{}-" + name, "order",
                 marked("a search that tries the {order} fish first makes {step} bites or more "
                        "before it finds the best route"),
                 by_order(&Survey::bites_before_best, order),
                 {16, 32, 50, 64, 80, 100, 128, 150, 175, 200, 225, 256, 280, 300}, values);
    define_steps(all, "decoy-{}-" + name, "order",
                 marked("a search that tries the {order} fish first scores {step} or more before "
                        "it finds the best route"),
                 by_order(&Survey::score_before_best, order), {64, 100, 110, 120, 128, 132, 135},
                 values);
  }
}

void define_twins(Definitions& all) {
  const auto add_exact = [&](const char* name, const Message& description, const Measure& measure) {
    all.push_back({{name, "transpositions", description}, measure, Condition::bit(0)});
  };
  add_exact("transposition", say("two routes reach the same position"),
            of_twins(&Twins::any, kAfterBite));
  add_exact("best-transposition", say("two best routes reach the same position"),
            of_twins(&Twins::on_best, kAfterBite));
  define_steps(all, "transpositions-{}+", "transpositions",
               marked("{step} positions or more repeat earlier ones"), &Survey::transpositions,
               {2, 4, 8});

  for (const TwinKind& kind : kTwinKinds) {
    const Message parts = say(kind.difference);
    const auto add = [&](const std::string& suffix, const Message& description,
                         const Measure& measure) {
      all.push_back(
          {{fmt::format("twins-{}{}", kind.name, suffix), "near-transpositions", description},
           measure,
           Condition::bit(kind.parts)});
    };
    add("", say("two positions of different worth differ only in {parts}", {{"parts", parts}}),
        of_twins(&Twins::unequal, kind.moment));
    for (int order = 0; order < kOrders; ++order) {
      const char* name = kOrderNames[order];
      add(std::string("-hide-") + name,
          say("a position on the best route differs only in {parts} from one that a {order}-first "
              "search meets earlier",
              {{"parts", parts}, {"order", say(name)}}),
          of_twins(&Twins::hiding, kind.moment, order));
      // Twins with the same fish have the same score, so neither can lift the other past the best.
      if (kind.parts != kFishNumbers) continue;
      add(std::string("-inflate-") + name,
          say("a position differs only in {parts} from one that a {order}-first search meets "
              "earlier, and with its worth would beat the best route",
              {{"parts", parts}, {"order", say(name)}}),
          of_twins(&Twins::inflating, kind.moment, order));
    }
  }
}

}  // namespace sharkcheck
