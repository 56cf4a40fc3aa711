// Situations that a player would see: how games turn out, and how the shark and the fish move.

#include <fmt/format.h>

#include "game/writer.h"
#include "oracle/rules.h"
#include "properties/search/definitions.h"

namespace sharkcheck {
namespace {

struct Phrase {
  const char* name;
  const char* text;
};

/// By GameEnd.
constexpr std::array<Phrase, 4> kEndings = {{{"wall", marked("the edge of the grid")},
                                             {"1-empty-cell", marked("one empty cell")},
                                             {"2-empty-cells", marked("two empty cells")},
                                             {"3-empty-cells", marked("three empty cells")}}};

/// By their bits in RouteTraits::jumps, from 1.
constexpr std::array<Phrase, 7> kJumps = {
    {{"next-cell", marked("a bite on the next cell")},
     {"over-gap", marked("a jump over one empty cell")},
     {"over-fish", marked("a jump over one fish")},
     {"over-2-gaps", marked("a jump over two empty cells")},
     {"over-gap-fish", marked("a jump over an empty cell, then a fish")},
     {"over-fish-gap", marked("a jump over a fish, then an empty cell")},
     {"over-2-fish", marked("a jump over two fish")}}};
constexpr uint32_t kJumpsOverGaps = 1 << 2 | 1 << 4 | 1 << 5 | 1 << 6;
constexpr uint32_t kJumpsOverFish = 1 << 3 | 1 << 5 | 1 << 6 | 1 << 7;
constexpr uint32_t kJumpsOfThree = 0xf0;

void define_scores(Definitions& all) {
  const Measure answer = &Survey::answer;
  all.push_back({{"score-1", "scores", say("the answer is 1")}, answer, Condition::exactly(1)});
  define_steps(all, "score-{}+", "scores", marked("the answer is {step} or more"), answer,
               {17, 32, 64, 100, 110, 120, 128, 132});
  for (const int score : {127, 128, 133, 134, 135}) {
    all.push_back({{fmt::format("score-{}", score), "scores",
                    say("the answer is exactly {score}", {{"score", score}})},
                   answer,
                   Condition::exactly(score)});
  }
}

void define_endings(Definitions& all) {
  for (int ending = 0; ending < int{kEndings.size()}; ++ending) {
    all.push_back({{fmt::format("ends-at-{}", kEndings[ending].name), "endings",
                    say("a route ends with the shark facing {obstacle}",
                        {{"obstacle", say(kEndings[ending].text)}})},
                   &Survey::endings,
                   Condition::bit(ending)});
  }
  for (int ending = 0; ending < int{kEndings.size()}; ++ending) {
    all.push_back({{fmt::format("best-ends-at-{}", kEndings[ending].name), "endings",
                    say("the best route ends with the shark facing {obstacle}",
                        {{"obstacle", say(kEndings[ending].text)}})},
                   of_best(&RouteTraits::ending),
                   Condition::bit(ending)});
  }
  for (int left = 1; left <= 3; ++left) {
    all.push_back({{fmt::format("best-leaves-{}", left), "endings",
                    say("the best route leaves exactly {left} fish uneaten", {{"left", left}})},
                   [](const Survey& found) {
                     return found.best.fish_left == found.most_fish_left ? found.most_fish_left : 0;
                   },
                   Condition::exactly(left)});
  }
  for (const Cell cell : kAllCells) {
    all.push_back({{fmt::format("best-ends-on-{}-{}", cell.row(), cell.column()), "endings",
                    say("the best route ends on {cell}", {{"cell", to_text(cell)}})},
                   of_best(&RouteTraits::last_cell),
                   Condition::bit(cell.index)});
  }
}

/// Shortcuts for "one fish to go" are wrong for some places or numbers of that fish.
void define_last_fish(Definitions& all) {
  constexpr std::array<std::pair<Phrase, uint32_t>, 4> kBearings = {
      {{{"behind", marked("straight behind the shark")}, 1 << 4},
       {{"abeam", marked("straight to the shark's left or right")}, 1 << 2 | 1 << 6},
       {{"aslant", marked("on a line at 45 degrees to the shark's")},
        1 << 1 | 1 << 3 | 1 << 5 | 1 << 7},
       {{"off-line", marked("on no row, column or diagonal of the shark's")}, 1}}};
  for (const auto& [phrase, mask] : kBearings) {
    all.push_back({{fmt::format("last-fish-{}", phrase.name), "endings",
                    say("the best route leaves one fish, {place}", {{"place", say(phrase.text)}})},
                   of_best(&RouteTraits::bearing),
                   {mask, 1, Condition::kAll}});
  }
  all.push_back({{"full-clear-ends-with-16", "endings",
                  say("all 16 fish can be eaten, and fish 16 must be the last")},
                 of_best(&RouteTraits::finale),
                 Condition::bit(kFishCount)});
}

void define_jumps(Definitions& all, const Measure& measure, std::string_view prefix,
                  const char* description) {
  const auto add = [&](const Phrase& phrase, uint32_t mask) {
    all.push_back({{fmt::format("{}jump-{}", prefix, phrase.name), "jumps",
                    say(description, {{"jump", say(phrase.text)}})},
                   measure,
                   {mask, 1, Condition::kAll}});
  };
  add({"over-any-gap", marked("a jump over an empty cell")}, kJumpsOverGaps);
  add({"over-any-fish", marked("a jump over a fish")}, kJumpsOverFish);
  add({"of-3", marked("a jump of three cells")}, kJumpsOfThree);
  for (size_t jump = 1; jump <= kJumps.size(); ++jump) add(kJumps[jump - 1], 1U << jump);
}

}  // namespace

void define_outcomes(Definitions& all) {
  const Measure longest = &Survey::longest_route;
  all.push_back({{"first-bite-only", "endings", say("the game ends at the first bite")},
                 &Survey::tree_size,
                 Condition::exactly(1)});
  all.push_back({{"full-clear", "endings", say("all 16 fish can be eaten")},
                 longest,
                 Condition::exactly(kFishCount)});
  define_steps(all, "route-{}+", "routes", marked("the shark can eat {step} fish or more"), longest,
               {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15});
  define_steps(all, "best-route-{}+", "routes", marked("the best route eats {step} fish or more"),
               of_best(&RouteTraits::bites), {3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15});
  define_scores(all);

  const Measure size = &Survey::tree_size;
  all.push_back(
      {{"tree-4", "trees", say("the game ends at the second bite, whatever the shark picks")},
       size,
       Condition::exactly(4)});
  define_steps(all, "tree-{}+", "trees", marked("the search tree has {step} bites or more"), size,
               {8, 16, 32, 50, 64, 80, 100, 128, 150, 175, 200, 225, 256, 280, 300, 350});
  define_steps(all, "routes-{}+", "trees", marked("the game can be played in {step} ways or more"),
               &Survey::routes, {16, 32, 50, 64, 100, 128});
  define_endings(all);
  define_last_fish(all);
}

void define_moves(Definitions& all) {
  define_jumps(all, &Survey::jumps, "", marked("a route has {jump}"));
  define_jumps(all, of_best(&RouteTraits::jumps), "best-", marked("the best route has {jump}"));
  for (int stride = 0; stride < kDirections * 3; ++stride) {
    const char* direction = name_of(direction_of(stride / 3 + 1));
    const int cells = stride % 3 + 1;
    all.push_back({{fmt::format("best-goes-{}-{}", direction, cells), "jumps",
                    say_counted("the best route goes {count} cell {direction} for one bite",
                                "the best route goes {count} cells {direction} for one bite", cells,
                                {{"direction", say(direction)}})},
                   of_best(&RouteTraits::strides),
                   Condition::bit(stride)});
  }
  define_steps(all, "best-jumps-{}+", "jumps", marked("the best route jumps {step} times or more"),
               of_best(&RouteTraits::long_jumps), {2, 4, 6, 8, 10, 11});
  define_steps(all, "best-returns-{}+", "routes",
               marked("the best route bites {step} times or more on one cell"),
               of_best(&RouteTraits::returns), {2, 3, 4});
}

void define_turns(Definitions& all) {
  for (int turns = 1; turns <= 6; ++turns) {
    all.push_back(
        {{fmt::format("turns-{}", turns), "turns",
          say("a fish turns {degrees} degrees before it can move", {{"degrees", turns * 45}})},
         &Survey::turn_counts,
         Condition::bit(turns)});
  }
  for (const Cell cell : kAllCells) {
    for (int bit = 0; bit < kDirections; ++bit) {
      const char* direction = name_of(direction_of(bit + 1));
      const bool is_shark = rules::ahead(cell, direction_of(bit + 1)).has_value();
      all.push_back(
          {{fmt::format("turn-{}-{}-{}-{}", cell.row(), cell.column(), direction,
                        is_shark ? "shark" : "edge"),
            "turns",
            say(is_shark ? marked("a fish on {cell} that faces {direction} is blocked by the shark")
                         : marked("a fish on {cell} that faces {direction} is blocked by the edge"),
                {{"cell", to_text(cell)}, {"direction", say(direction)}})},
           [cell](const Survey& found) { return found.blocked[cell.index]; },
           Condition::bit(bit)});
    }
  }
}

}  // namespace sharkcheck
