// Situations that only a search would see: where the best route hides, and positions that look
// alike.

#include <fmt/format.h>

#include <algorithm>

#include "properties/search/definitions.h"

namespace sharkcheck {
namespace {

constexpr std::array<const char*, kOrders> kOrderNames = {"nearest", "farthest"};

/// A way for two positions to be nearly the same.
struct Likeness {
  TwinMoment moment;
  int parts;
  const char* name;
  const char* difference;
};

constexpr Likeness kLikenesses[] = {
    {kAfterBite, kSharkCell, "shark-cell", "the shark's cell"},
    {kAfterBite, kSharkDirection, "shark-direction", "the shark's direction"},
    {kAfterBite, kFishCells, "fish-cells", "the fish's cells"},
    {kAfterBite, kFishDirections, "fish-directions", "the fish's directions"},
    {kAfterBite, kFishNumbers, "fish-numbers", "the fish's numbers"},
    {kAfterBite, kSharkCell | kSharkDirection, "shark", "the shark's cell and direction"},
    {kAfterBite, kFishCells | kFishDirections, "fish", "the fish's cells and directions"},
    {kAfterBite, kSharkDirection | kFishDirections, "directions",
     "the directions of shark and fish"},
    {kAfterSwim, kSharkCell, "swum-shark-cell", "the shark's cell once the fish have swum"},
    {kAfterSwim, kSharkDirection, "swum-shark-direction",
     "the shark's direction once the fish have swum"},
    {kAfterSwim, kFishCells, "swum-fish-cells", "the fish's cells once they have swum"},
    {kAfterSwim, kFishDirections, "swum-fish-directions",
     "the fish's directions once they have swum"},
    {kAfterSwim, kFishNumbers, "swum-fish-numbers", "the fish's numbers once they have swum"},
    {kBeforeBite, kFishCells, "same-bite-fish-cells", "the fish's cells, after the same bite"},
    {kBeforeBite, kFishDirections, "same-bite-fish-directions",
     "the fish's directions, after the same bite"},
};

template <auto field>
Gauge by_order(int order) {
  return {[](const Survey& found, int which) -> uint32_t { return (found.*field)[which]; }, order};
}

template <auto field>
Gauge of_twins(int moment) {
  return {[](const Survey& found, int which) { return found.twins[which].*field; }, moment};
}

template <auto field>
Gauge of_twins(int moment, int order) {
  return {[](const Survey& found, int which) {
            return (found.twins[which / kOrders].*field)[which % kOrders];
          },
          moment * kOrders + order};
}

void define_rivals(Definitions& all) {
  define_steps(all, {"best-routes-{}+", "rivals", "{} routes or more tie for the best score"},
               kOfGame<&Survey::best_routes>, {2, 3, 4});
  all.push_back({{"wins-by-1", "rivals", "the best route wins by 1 point"},
                 kOfGame<&Survey::margin>,
                 Condition::exactly(1)});
  all.push_back({{"longest-not-best", "rivals", "the longest route is not the best"},
                 kOfGame<&Survey::longer_by>,
                 Condition::at_least(1)});
  define_steps(all,
               {"longest-longer-by-{}+", "rivals",
                "some route is {} bites or more longer than the best route"},
               kOfGame<&Survey::longer_by>, {2, 3, 4});
  all.push_back({{"greedy-fails", "rivals", "the best route passes up a bigger fish"},
                 kOfBest<&RouteTraits::sacrifices>,
                 Condition::at_least(1)});
  define_steps(
      all,
      {"best-sacrifices-{}+", "rivals", "the best route passes up a bigger fish {} times or more"},
      kOfBest<&RouteTraits::sacrifices>, {2, 4, 6, 8});
  define_steps(
      all, {"best-passes-{}+", "rivals", "the best route passes up a nearer fish {} times or more"},
      kOfBest<&RouteTraits::passes>, {2, 4, 6, 8});
  define_steps(all, {"best-forks-{}+", "rivals", "the best route has a choice {} times or more"},
               kOfBest<&RouteTraits::forks>, {4, 6, 8, 10, 11});
  define_steps(all,
               {"best-trails-{}+", "rivals", "the best route trails another for {} bites or more"},
               kOfBest<&RouteTraits::trailing>, {4, 8, 10, 12, 14});
  define_steps(all,
               {"best-deficit-{}+", "rivals", "the best route comes from {} points or more behind"},
               kOfBest<&RouteTraits::worst_deficit>, {10, 20, 30, 40, 45, 50});
  define_steps(
      all, {"best-rank-{}+", "rivals", "the best route is at some point behind {} others or more"},
      kOfBest<&RouteTraits::worst_rank>, {4, 8, 12, 16, 20, 25, 32, 40, 50});
}

}  // namespace

void define_steps(Definitions& all, const Situation& pattern, Gauge gauge,
                  std::initializer_list<int> steps) {
  for (const int step : steps) {
    all.push_back({{fmt::format(fmt::runtime(pattern.name), step), pattern.group,
                    fmt::format(fmt::runtime(pattern.description), step)},
                   gauge,
                   Condition::at_least(step),
                   step != std::max(steps)});
  }
}

void define_search_orders(Definitions& all) {
  for (int order = 0; order < kOrders; ++order) {
    all.push_back(
        {{order == kNearestFirst ? "best-comes-first" : "best-comes-last", "order",
          fmt::format("the only best route always takes the {} fish", kOrderNames[order])},
         by_order<&Survey::only_first_is_best>(order),
         Condition::exactly(1)});
  }
  define_rivals(all);
  define_steps(
      all, {"breadth-{}+", "trees", "{} positions or more lie equally many bites into the game"},
      kOfGame<&Survey::breadth>, {8, 16, 24, 32, 40, 50, 64});
  define_steps(all,
               {"pending-{}+", "trees", "{} choices or more wait at once in a depth-first search"},
               kOfGame<&Survey::pending>, {8, 10, 12, 13});
  for (int order = 0; order < kOrders; ++order) {
    const std::string name = kOrderNames[order];
    const std::string search = "a search that tries the " + name + " fish first ";
    define_steps(all,
                 {"best-after-{}-" + name, "order",
                  search + "makes {} bites or more before it finds the best route"},
                 by_order<&Survey::bites_before_best>(order),
                 {16, 32, 50, 64, 80, 100, 128, 150, 175, 200, 225, 256, 280, 300});
    define_steps(
        all,
        {"decoy-{}-" + name, "order", search + "scores {} or more before it finds the best route"},
        by_order<&Survey::score_before_best>(order), {64, 100, 110, 120, 128, 132, 135});
  }
}

void define_twins(Definitions& all) {
  const auto add_exact = [&](const char* name, const char* description, Gauge gauge) {
    all.push_back({{name, "transpositions", description}, gauge, Condition::bit(0)});
  };
  add_exact("transposition", "two routes reach the same position",
            of_twins<&Twins::any>(kAfterBite));
  add_exact("best-transposition", "two best routes reach the same position",
            of_twins<&Twins::on_best>(kAfterBite));
  define_steps(all,
               {"transpositions-{}+", "transpositions", "{} positions or more repeat earlier ones"},
               kOfGame<&Survey::transpositions>, {2, 4, 8});

  for (const Likeness& likeness : kLikenesses) {
    const auto add = [&](const std::string& suffix, const std::string& text, Gauge gauge) {
      all.push_back({{fmt::format("twins-{}{}", likeness.name, suffix), "near-transpositions",
                      fmt::format(fmt::runtime(text), likeness.difference)},
                     gauge,
                     Condition::bit(likeness.parts)});
    };
    add("", "two positions of different worth differ only in {}",
        of_twins<&Twins::unequal>(likeness.moment));
    for (int order = 0; order < kOrders; ++order) {
      const std::string name = kOrderNames[order];
      const std::string earlier =
          " differs only in {} from one that a " + name + "-first search meets earlier";
      add("-hide-" + name, "a position on the best route" + earlier,
          of_twins<&Twins::hiding>(likeness.moment, order));
      // Twins with the same fish have the same score, so neither can lift the other past the best.
      if (likeness.parts != kFishNumbers) continue;
      add("-inflate-" + name,
          "a position" + earlier + ", and with its worth would beat the best route",
          of_twins<&Twins::inflating>(likeness.moment, order));
    }
  }
}

}  // namespace sharkcheck
