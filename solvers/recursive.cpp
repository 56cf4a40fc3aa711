// Depth-first search that copies the state at each bite. The state is a two-dimensional grid, and
// moves are row and column arithmetic.

#include <utility>

#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {
namespace {

constexpr std::array<int, 9> kRowStep = {0, -1, -1, 0, 1, 1, 1, 0, -1};
constexpr std::array<int, 9> kColumnStep = {0, 0, -1, -1, -1, 0, 1, 1, 1};

struct Spot {
  int8_t row = -1;
  int8_t column = -1;

  bool inside() const { return row >= 0 && row < kSide && column >= 0 && column < kSide; }
  Spot towards(int heading) const {
    return {static_cast<int8_t>(row + kRowStep[heading]),
            static_cast<int8_t>(column + kColumnStep[heading])};
  }
  Cell cell() const { return Cell::at(row, column); }
  static Spot of(Cell cell) {
    return {static_cast<int8_t>(cell.row()), static_cast<int8_t>(cell.column())};
  }
  bool operator==(const Spot&) const = default;
};

struct Tank {
  struct Swimmer {
    uint8_t number = 0;
    uint8_t heading = 0;
  };
  std::array<std::array<Swimmer, kSide>, kSide> rows;
  std::array<Spot, kFishCount + 1> where;  ///< By number. [0] is scratch for empty cells.
  Spot shark;
  int shark_heading = 0;
  int score = 0;

  Swimmer& at(Spot spot) { return rows[spot.row][spot.column]; }

  void bite(Spot spot) {
    const Swimmer prey = std::exchange(at(spot), {});
    where[prey.number] = {};
    shark = spot;
    shark_heading = prey.heading;
    score += prey.number;
  }

  void take_turn(int number) {
    const Spot from = where[number];
    int heading = at(from).heading;
    for (int tries = 0; tries < kDirections; ++tries, heading = heading % kDirections + 1) {
      const Spot to = from.towards(heading);
      if (!to.inside() || to == shark) continue;
      at(from).heading = heading;
      std::swap(at(from), at(to));
      where[at(from).number] = from;
      where[number] = to;
      return;
    }
  }

  Snapshot snapshot() const {
    Snapshot state;
    for (const Cell cell : kAllCells) {
      state.occupant[cell.index] = rows[cell.row()][cell.column()].number;
    }
    for (int number = 1; number <= kFishCount; ++number) {
      const Spot spot = where[number];
      if (!spot.inside()) continue;
      state.fish[number] = {spot.cell(), direction_of(rows[spot.row][spot.column].heading)};
    }
    state.shark = shark.cell();
    state.shark_direction = direction_of(shark_heading);
    state.score = static_cast<int16_t>(score);
    return state;
  }
};

template <bool kObserved>
class Search {
 public:
  explicit Search(Observer* observer) : observer_(observer) {}

  Solution run(const Case& start) {
    Tank tank;
    for (const Cell cell : kAllCells) {
      const Square square = grid_of(start)[cell];
      tank.at(Spot::of(cell)) = {square.fish, static_cast<uint8_t>(square.direction)};
      tank.where[square.fish] = Spot::of(cell);
    }
    if (const auto* position = std::get_if<Position>(&start)) {
      tank.shark = Spot::of(position->shark);
      tank.shark_heading = number_of(position->shark_direction);
      search(tank);
    } else {
      bite_and_search(tank, {0, 0});
    }
    return {best_score_, best_route_, bites_};
  }

 private:
  void bite_and_search(Tank copy, Spot spot) {
    copy.bite(spot);
    route_.push_back(spot.cell());
    search(copy);
    route_.pop_back();
  }

  void search(Tank& tank) {
    ++bites_;
    show(Moment::kBitten, tank);
    if (tank.score > best_score_) {
      best_score_ = tank.score;
      best_route_ = route_;
    }
    for (int number = 1; number <= kFishCount; ++number) {
      if (tank.where[number].row < 0) continue;
      tank.take_turn(number);
      show(Moment::kStepped, tank, number);
    }
    show(Moment::kSwum, tank);
    const int heading = tank.shark_heading;
    for (Spot spot = tank.shark.towards(heading); spot.inside(); spot = spot.towards(heading)) {
      if (tank.at(spot).number != 0) bite_and_search(tank, spot);
    }
  }

  void show(Moment moment, const Tank& tank, int fish = 0) {
    if constexpr (kObserved) {
      if (moment == Moment::kStepped && !observer_->wants_steps()) return;
      observer_->see({moment, route_, tank.snapshot(), fish});
    }
  }

  Observer* observer_;
  Route route_;
  Route best_route_;
  int best_score_ = 0;
  int bites_ = 0;
};

class Recursive : public Solver {
 public:
  Solution solve(const Case& start) override { return Search<false>(nullptr).run(start); }
  Solution observe(const Case& start, Observer& observer) override {
    return Search<true>(&observer).run(start);
  }
};

}  // namespace

SolverInfo recursive_solver() {
  return {"recursive", "Depth-first search that copies the state at each bite.",
          [] { return std::make_unique<Recursive>(); }};
}

}  // namespace sharkcheck
