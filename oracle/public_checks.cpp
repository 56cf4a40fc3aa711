// The oracle as a user's tests see it. Their positions may hold anything, so ranges come first.

#include <fmt/format.h>

#include <utility>

#include "oracle/game_tree.h"
#include "oracle/invariants.h"
#include "sharkcheck/game/text.h"
#include "sharkcheck/oracle/rules.h"
#include "support/errors.h"

namespace sharkcheck {
namespace {

bool is_direction(Direction direction) {
  return number_of(direction) >= 1 && number_of(direction) <= kDirections;
}

std::string check_fish(const Grid& grid) {
  std::array<bool, kFishCount + 1> seen{};
  for (const Cell cell : kAllCells) {
    const auto [fish, direction] = grid[cell];
    if (fish == 0) continue;
    if (fish > kFishCount) return fmt::format("{} holds fish {}, not 1 to 16", to_text(cell), fish);
    if (!is_direction(direction)) {
      return fmt::format("fish {} has direction {}, not 1 to 8", fish, number_of(direction));
    }
    if (std::exchange(seen[fish], true)) return fmt::format("fish {} is on two cells", fish);
  }
  return "";
}

std::string check_board(const Board& board) {
  const int fish = board.grid.fish_count();
  return fish == kFishCount ? check_fish(board.grid)
                            : fmt::format("a board has 16 fish, and this has {}", fish);
}

template <class Check>
std::string check_move(const Position& before, const Position& after, Check check) {
  for (const Position* position : {&before, &after}) {
    if (std::string broken = invariants::check_position(*position); !broken.empty()) return broken;
  }
  const int eaten = before.grid[after.shark].fish;
  const auto breach = check(Snapshot::of(before, 0), Snapshot::of(after, eaten));
  return breach ? breach->text : "";
}

}  // namespace

int answer(const Case& start) {
  const std::string broken = is_board(start)
                                 ? check_board(std::get<Board>(start))
                                 : invariants::check_position(std::get<Position>(start));
  if (!broken.empty()) throw InputError("there is no answer to an illegal case: " + broken);
  return GameTree(start).answer();
}

std::string invariants::check_position(const Position& position) {
  if (position.shark.index >= kCells) return "the shark is off the grid";
  if (!is_direction(position.shark_direction)) {
    return fmt::format("the shark has direction {}, not 1 to 8",
                       number_of(position.shark_direction));
  }
  if (const int fish = position.grid[position.shark].fish; fish != 0) {
    return fmt::format("fish {} is on the shark's cell", fish);
  }
  return check_fish(position.grid);
}

std::string invariants::check_swim(const Position& before, const Position& after) {
  return check_move(before, after, sharkcheck::check_swim);
}

std::string invariants::check_bite(const Position& before, const Position& after) {
  return check_move(before, after, sharkcheck::check_bite);
}

}  // namespace sharkcheck
