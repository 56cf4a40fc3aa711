#include "properties/exhaustive.h"

#include <fmt/format.h>

#include <algorithm>

#include "oracle/rules.h"

namespace sharkcheck {
namespace {

constexpr size_t kBatchSize = 256;

Position empty_position(int part) {
  return {{}, Cell::of(part / kDirections), direction_of(part % kDirections + 1)};
}

/// Goes round all sets of `size` fish numbers, each ascending.
class NumberSets {
 public:
  NumberSets(int size, int first) {
    std::fill_n(chosen_.begin(), size, true);
    for (int set = 0; set < first; ++set) std::ranges::prev_permutation(chosen_);
  }

  /// Gives the fish that are numbered 1, 2, ... in `position` the next set.
  Position apply(Position position) {
    std::array<uint8_t, kFishCount + 1> numbers{};
    for (int number = 1, rank = 0; number <= kFishCount; ++number) {
      if (chosen_[number - 1]) numbers[++rank] = number;
    }
    std::ranges::prev_permutation(chosen_);
    for (Square& square : position.grid.squares) square.fish = numbers[square.fish];
    return position;
  }

 private:
  std::array<bool, kFishCount> chosen_{};  ///< By number, less 1.
};

/// Calls `visit` with every way of adding fish `number` to `last` to `position`.
void place(Position& position, int number, int last, const std::function<void()>& visit) {
  if (number > last) return visit();
  for (const Cell cell : kAllCells) {
    if (cell == position.shark || position.grid[cell].has_fish()) continue;
    for (int direction = 1; direction <= kDirections; ++direction) {
      position.grid[cell] = Square::of(number, direction);
      place(position, number + 1, last, visit);
    }
    position.grid[cell] = {};
  }
}

void check_batch(Driver& driver, std::span<const Case> starts, std::vector<GameTree>& trees) {
  trees.resize(starts.size());
  for (size_t at = 0; at < starts.size(); ++at) trees[at].grow(starts[at]);
  const auto check_setups = [&](CrossCheck& check) -> std::optional<Failure> {
    for (size_t setup = 0; setup < check.setups(); ++setup) {
      if (auto failure = check.batch(trees, setup)) return failure;
    }
    return std::nullopt;
  };
  driver.report(driver.each_solver(starts[0], check_setups, starts.size()));
}

}  // namespace

void check_every_step(Driver& driver, int part) {
  Reference reference;
  const auto watch = [&](const Position& position) {
    reference.reset(position);
    driver.report(driver.each_solver(position, [&](CrossCheck& check) {
      std::optional<Failure> failure;
      for (size_t setup = 0; setup < check.setups() && !failure; ++setup) {
        failure = check.states(reference, setup, true);
      }
      return failure;
    }));
  };
  NumberSets singles(1, part);
  NumberSets pairs(2, part);
  Position alone = empty_position(part);
  place(alone, 1, 1, [&] {
    watch(singles.apply(alone));
    Position moved = alone;
    const rules::Turn turn = rules::take_turn(moved, *rules::find_fish(alone.grid, 1));
    for (int direction = 1; direction <= kDirections; ++direction) {
      Position pair = alone;
      pair.grid[turn.to] = Square::of(2, direction);
      watch(pairs.apply(pair));
      std::swap(pair.grid[turn.from].fish, pair.grid[turn.to].fish);
      watch(pairs.apply(pair));
    }
  });
}

void check_every_position(Driver& driver, int part, int most_fish) {
  std::vector<Case> starts;
  std::vector<GameTree> trees;
  for (int fish = 0; fish <= most_fish && !driver.all_retired(); ++fish) {
    NumberSets numbers(fish, part);
    Position position = empty_position(part);
    place(position, 1, fish, [&] {
      starts.emplace_back(numbers.apply(position));
      if (starts.size() < kBatchSize) return;
      check_batch(driver, starts, trees);
      starts.clear();
    });
  }
  if (!starts.empty()) check_batch(driver, starts, trees);
}

std::string describe_every_step() {
  return "every cell and direction of the shark and of one fish, whose target cell starts empty "
         "or with a lower or a higher fish with each direction; each turn watched";
}

std::string describe_every_position(int most_fish) {
  return fmt::format(
      "every cell and direction of the shark and of 0 to {} fish, in every order of their numbers; "
      "each with one set of numbers, all sets taking turns",
      most_fish);
}

}  // namespace sharkcheck
