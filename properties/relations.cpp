#include "properties/relations.h"

#include <fmt/core.h>

#include "oracle/rules.h"
#include "properties/driver/cross_check.h"

namespace sharkcheck {
namespace {

Cell rotated(Cell cell) { return Cell::at(kSide - 1 - cell.column(), cell.row()); }
Direction rotated(Direction direction) { return rules::turned(rules::turned(direction)); }

Failure broken(Kind law, const Solution& solution, std::string detail) {
  return {law, std::to_string(solution.score), std::move(detail)};
}

}  // namespace

Position rotated(const Position& position) {
  Position turned{{}, rotated(position.shark), rotated(position.shark_direction)};
  for (const Cell cell : kAllCells) {
    const Square square = position.grid[cell];
    if (square.has_fish()) turned.grid[rotated(cell)] = {square.fish, rotated(square.direction)};
  }
  return turned;
}

Position renumbered(const Position& position, std::span<const uint8_t> numbers) {
  Position renamed = position;
  size_t rank = 0;
  for (int number = 1; number <= kFishCount; ++number) {
    if (const auto cell = rules::find_fish(position.grid, number)) {
      renamed.grid[*cell].fish = numbers[rank++];
    }
  }
  return renamed;
}

std::vector<Case> with_bites(const Position& position) {
  std::vector<Case> family{position};
  const Position swum = rules::swim(position);
  for (const Cell cell : rules::choices(swum)) family.emplace_back(rules::bite(swum.grid, cell));
  return family;
}

std::optional<Failure> check_best_of_bites(Solver& solver, std::span<const Case> family) {
  const Solution whole = solver.solve(family[0]);
  int best = 0;
  int size = 1;
  for (const Case& child : family.subspan(1)) {
    const int eaten = grid_of(family[0]).fish_total() - grid_of(child).fish_total();
    const Solution part = solver.solve(child);
    best = std::max(best, eaten + part.score);
    size += part.tree_size.value_or(0);
  }
  if (whole.score == best && whole.tree_size.value_or(size) == size) return std::nullopt;
  return broken(Kind::kBestOfBites, whole,
                fmt::format("It gives {}, but its own answers for the bites make score {}.",
                            describe(whole), best));
}

std::optional<Failure> check_bounds(Solver& solver, const Case& start) {
  const Solution solution = solver.solve(start);
  const Grid& grid = grid_of(start);
  const int least = is_board(start) ? grid[rules::kFirstBite].fish : 0;
  const int bites = solution.route ? solution.route->size() : grid.fish_count();
  const int most = std::min(grid.fish_total(), bites * (2 * kFishCount + 1 - bites) / 2);
  const bool tree_fits = !solution.route || solution.tree_size.value_or(bites) >= bites;
  if (solution.score >= least && solution.score <= most && bites <= grid.fish_count() &&
      tree_fits) {
    return std::nullopt;
  }
  return broken(Kind::kBounds, solution,
                fmt::format("It gives {}, which no game can.", describe(solution)));
}

std::optional<Failure> check_same_value(Solver& solver, const Case& start, const Case& turned) {
  const Solution first = solver.solve(start);
  const Solution second = solver.solve(turned);
  if (first.score == second.score && first.tree_size == second.tree_size) return std::nullopt;
  return broken(Kind::kRotation, first,
                fmt::format("It gives {}, but {} once the position is turned by 90 degrees.",
                            describe(first), describe(second)));
}

std::optional<Failure> check_same_shape(Solver& solver, const Case& start, const Case& renamed) {
  const Solution first = solver.solve(start);
  const Solution second = solver.solve(renamed);
  if (first.tree_size == second.tree_size && (first.score == 0) == (second.score == 0)) {
    return std::nullopt;
  }
  return broken(Kind::kRenumbering, first,
                fmt::format("It gives {}, but {} once the fish are renumbered in the same order.",
                            describe(first), describe(second)));
}

}  // namespace sharkcheck
