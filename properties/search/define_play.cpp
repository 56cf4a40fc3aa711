// Situations that a player would see: how games turn out, and how the shark and the fish move.

#include <fmt/format.h>

#include "game/writer.h"
#include "oracle/rules.h"
#include "properties/search/definitions.h"

namespace sharkcheck {
namespace {

struct Words {
  const char* name;
  const char* text;
};

constexpr std::array<const char*, kDirections> kDirectionNames = {
    "up", "up-left", "left", "down-left", "down", "down-right", "right", "up-right"};

/// By GameEnd.
constexpr std::array<Words, 4> kEndings = {{{"wall", "the edge of the grid"},
                                            {"1-empty-cell", "one empty cell"},
                                            {"2-empty-cells", "two empty cells"},
                                            {"3-empty-cells", "three empty cells"}}};

/// By Outline::Node::jump, from 1.
constexpr std::array<Words, 7> kJumps = {
    {{"next-cell", "bites on the next cell"},
     {"over-gap", "jumps over one empty cell"},
     {"over-fish", "jumps over one fish"},
     {"over-2-gaps", "jumps over two empty cells"},
     {"over-gap-fish", "jumps over an empty cell, then a fish"},
     {"over-fish-gap", "jumps over a fish, then an empty cell"},
     {"over-2-fish", "jumps over two fish"}}};
constexpr uint32_t kJumpsOverGaps = 1 << 2 | 1 << 4 | 1 << 5 | 1 << 6;
constexpr uint32_t kJumpsOverFish = 1 << 3 | 1 << 5 | 1 << 6 | 1 << 7;
constexpr uint32_t kJumpsOfThree = 0xf0;

void define_scores(Definitions& all) {
  const Gauge answer = kOfGame<&Survey::answer>;
  all.push_back({{"score-1", "scores", "the answer is 1"}, answer, Condition::exactly(1)});
  define_steps(all, {"score-{}+", "scores", "the answer is {} or more"}, answer,
               {17, 32, 64, 100, 110, 120, 128, 132});
  for (const int score : {127, 128, 133, 134, 135}) {
    all.push_back(
        {{fmt::format("score-{}", score), "scores", fmt::format("the answer is exactly {}", score)},
         answer,
         Condition::exactly(score)});
  }
}

void define_endings(Definitions& all) {
  for (int ending = 0; ending < int{kEndings.size()}; ++ending) {
    all.push_back({{fmt::format("ends-at-{}", kEndings[ending].name), "endings",
                    fmt::format("a route ends with the shark facing {}", kEndings[ending].text)},
                   kOfGame<&Survey::endings>,
                   Condition::bit(ending)});
  }
  for (int ending = 0; ending < int{kEndings.size()}; ++ending) {
    all.push_back(
        {{fmt::format("best-ends-at-{}", kEndings[ending].name), "endings",
          fmt::format("the best route ends with the shark facing {}", kEndings[ending].text)},
         kOfBest<&RouteTraits::ending>,
         Condition::bit(ending)});
  }
  for (int left = 1; left <= 3; ++left) {
    all.push_back({{fmt::format("best-leaves-{}", left), "endings",
                    fmt::format("the best route leaves exactly {} fish uneaten", left)},
                   {[](const Survey& found, int) -> uint32_t {
                     return found.best.fish_left == found.most_fish_left ? found.most_fish_left : 0;
                   }},
                   Condition::exactly(left)});
  }
  for (const Cell cell : kAllCells) {
    all.push_back({{fmt::format("best-ends-on-{}-{}", cell.row(), cell.column()), "endings",
                    fmt::format("the best route ends on {}", to_text(cell))},
                   kOfBest<&RouteTraits::last_cell>,
                   Condition::bit(cell.index)});
  }
}

/// Shortcuts for "one fish to go" are wrong for some places or numbers of that fish.
void define_last_fish(Definitions& all) {
  constexpr std::array<std::pair<Words, uint32_t>, 4> kBearings = {
      {{{"behind", "straight behind the shark"}, 1 << 4},
       {{"abeam", "straight to the shark's left or right"}, 1 << 2 | 1 << 6},
       {{"aslant", "on a line at 45 degrees to the shark's"}, 1 << 1 | 1 << 3 | 1 << 5 | 1 << 7},
       {{"off-line", "on no row, column or diagonal of the shark's"}, 1}}};
  for (const auto& [words, mask] : kBearings) {
    all.push_back({{fmt::format("last-fish-{}", words.name), "endings",
                    fmt::format("the best route leaves one fish, {}", words.text)},
                   kOfBest<&RouteTraits::bearing>,
                   {mask, 1, Condition::kAll}});
  }
  all.push_back({{"full-clear-ends-with-16", "endings",
                  "all 16 fish can be eaten, and fish 16 must be the last"},
                 kOfBest<&RouteTraits::finale>,
                 Condition::bit(kFishCount)});
}

void define_jumps(Definitions& all, Gauge gauge, std::string_view prefix, std::string_view route) {
  const auto add = [&](const Words& words, uint32_t mask) {
    all.push_back({{fmt::format("{}jump-{}", prefix, words.name), "jumps",
                    fmt::format("{} {}", route, words.text)},
                   gauge,
                   {mask, 1, Condition::kAll}});
  };
  add({"over-any-gap", "jumps over an empty cell"}, kJumpsOverGaps);
  add({"over-any-fish", "jumps over a fish"}, kJumpsOverFish);
  add({"of-3", "travels three cells for one bite"}, kJumpsOfThree);
  for (size_t jump = 1; jump <= kJumps.size(); ++jump) add(kJumps[jump - 1], 1U << jump);
}

}  // namespace

void define_outcomes(Definitions& all) {
  const Gauge longest = kOfGame<&Survey::longest_route>;
  all.push_back({{"first-bite-only", "endings", "the game ends at the first bite"},
                 kOfGame<&Survey::tree_size>,
                 Condition::exactly(1)});
  all.push_back({{"full-clear", "endings", "all 16 fish can be eaten"},
                 longest,
                 Condition::exactly(kFishCount)});
  define_steps(all, {"route-{}+", "routes", "the shark can eat {} fish or more"}, longest,
               {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15});
  define_steps(all, {"best-route-{}+", "routes", "the best route eats {} fish or more"},
               kOfBest<&RouteTraits::bites>, {3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15});
  define_scores(all);

  const Gauge size = kOfGame<&Survey::tree_size>;
  all.push_back({{"tree-4", "trees", "the game ends at the second bite, whatever the shark picks"},
                 size,
                 Condition::exactly(4)});
  define_steps(all, {"tree-{}+", "trees", "the search tree has {} bites or more"}, size,
               {8, 16, 32, 50, 64, 80, 100, 128, 150, 175, 200, 225, 256, 280, 300, 350});
  define_steps(all, {"routes-{}+", "trees", "the game can be played in {} ways or more"},
               kOfGame<&Survey::routes>, {16, 32, 50, 64, 100, 128});
  define_endings(all);
  define_last_fish(all);
}

void define_moves(Definitions& all) {
  define_jumps(all, kOfGame<&Survey::jumps>, "", "a route");
  define_jumps(all, kOfBest<&RouteTraits::jumps>, "best-", "the best route");
  for (int stride = 0; stride < kDirections * 3; ++stride) {
    const char* direction = kDirectionNames[stride / 3];
    const int cells = stride % 3 + 1;
    all.push_back({{fmt::format("best-goes-{}-{}", direction, cells), "jumps",
                    fmt::format("the best route goes {} {} {} for one bite", cells,
                                cells == 1 ? "cell" : "cells", direction)},
                   kOfBest<&RouteTraits::strides>,
                   Condition::bit(stride)});
  }
  define_steps(all, {"best-jumps-{}+", "jumps", "the best route jumps {} times or more"},
               kOfBest<&RouteTraits::long_jumps>, {2, 4, 6, 8, 10, 11});
  define_steps(all,
               {"best-returns-{}+", "routes", "the best route bites {} times or more on one cell"},
               kOfBest<&RouteTraits::returns>, {2, 3, 4});
}

void define_turns(Definitions& all) {
  for (int turns = 1; turns <= 6; ++turns) {
    all.push_back({{fmt::format("turns-{}", turns), "turns",
                    fmt::format("a fish turns {} degrees before it can move", turns * 45)},
                   kOfGame<&Survey::turn_counts>,
                   Condition::bit(turns)});
  }
  for (const Cell cell : kAllCells) {
    for (int bit = 0; bit < kDirections; ++bit) {
      const char* blocker = rules::ahead(cell, direction_of(bit + 1)) ? "shark" : "edge";
      all.push_back(
          {{fmt::format("turn-{}-{}-{}-{}", cell.row(), cell.column(), kDirectionNames[bit],
                        blocker),
            "turns",
            fmt::format("a fish on {} that faces {} is blocked by the {}", to_text(cell),
                        kDirectionNames[bit], blocker)},
           {[](const Survey& found, int index) -> uint32_t { return found.blocked[index]; },
            cell.index},
           Condition::bit(bit)});
    }
  }
}

}  // namespace sharkcheck
