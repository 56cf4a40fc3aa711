#include "solvers/mutants/model.h"

namespace sharkcheck::model {
namespace {

using enum FaultKind;

// Index 0 is the padding that a table for directions 1 to 8 starts with.
constexpr std::array<int, 9> kRows = {0, -1, -1, 0, 1, 1, 1, 0, -1};
constexpr std::array<int, 9> kColumns = {0, 0, -1, -1, -1, 0, 1, 1, 1};

}  // namespace

Play::Play(Fault fault, const Case& start, Observer* observer)
    : fault_(fault), observer_(observer) {
  for (const Cell cell : kAllCells) {
    const Square square = grid_of(start)[cell];
    first_sea_.grid[cell.index] = square.fish;
    if (!square.has_fish()) continue;
    first_sea_.fish[square.fish] = {cell.index, static_cast<uint8_t>(square.direction), true};
  }
  if (const auto* position = std::get_if<Position>(&start)) {
    first_shark_ = {position->shark.index, number_of(position->shark_direction), 0};
  }
}

int Play::ahead(int cell, int direction, int distance) const {
  int column_step = kColumns[direction];
  if (fault_.is(kTableMirrored)) column_step = -column_step;
  if (fault_.is(kTableTypo) && direction == 8) column_step = -1;
  const int row = cell / kSide + kRows[direction] * distance;
  const int column = cell % kSide + column_step * distance;
  if (fault_.is(kWrapsAroundRows)) {
    const int flat = row * kSide + column;
    return flat >= 0 && flat < kCells ? flat : kOffGrid;
  }
  return row >= 0 && row < kSide && column >= 0 && column < kSide ? row * kSide + column : kOffGrid;
}

bool Play::holds_prey(const Sea& sea, int cell) const {
  const int number = sea.grid[cell];
  return fault_.is(kRevives) ? sea.fish[number].alive : number != 0;
}

void Play::bite(Sea& sea, Shark& shark, int cell) const {
  const int number = sea.grid[cell];
  const bool first = shark.cell == Shark::kOutside;
  sea.fish[number].alive = false;
  if (!fault_.is(kRevives)) sea.grid[cell] = 0;

  if (!first && fault_.is(kOldCellStaysBlocked)) sea.shark_marks |= 1 << shark.cell;
  if (!first && fault_.is(kClearsCellBehind)) {
    const int behind = ahead(cell, shark.direction, -1);
    sea.shark_marks = (sea.shark_marks | 1 << shark.cell) & ~(1 << behind);
    sea.grid[behind] = 0;
  }
  shark.cell = cell;
  shark.score += number * (first ? fault_.amount_or(kFirstFishCounts, 1) : 1);
  if (first || !fault_.is(kKeepsDirection)) {
    shark.direction = (fault_.is(kTakesInputDirection) ? first_sea_ : sea).fish[number].direction;
  }
}

bool Play::open_to_fish(const Sea& sea, const Shark& shark, int cell, int tries) const {
  if (cell == kOffGrid || (sea.shark_marks >> cell & 1) != 0) return false;
  if (cell == shark.cell) return fault_.is(kSharkBlocksOnlyFirstTry) && tries > 0;
  return !fault_.is(kFishAvoidRow, cell / kSide) && !fault_.is(kFishAvoidColumn, cell % kSide);
}

int Play::turned(int direction, int tries) const {
  if (direction == 8 && fault_.is(kWrapsTo)) return fault_.amount;
  if (direction == 7 && fault_.is(kWrapsEarly)) return 1;
  const int eighths = fault_.is(kTurnAccumulates) ? tries + 1 : fault_.amount_or(kTurnsBy, 1);
  return (direction + eighths + 7) % 8 + 1;
}

int Play::take_turn(Sea& sea, const Shark& shark, int number) const {
  Fish& fish = sea.fish[number];
  int direction = fish.direction;
  for (int tries = 0; tries < fault_.amount_or(kTriesDirections, kDirections); ++tries) {
    const int target = ahead(fish.cell, direction, 1);
    if (!open_to_fish(sea, shark, target, tries)) {
      direction = turned(direction, tries);
      continue;
    }
    if (!fault_.is(kTurnNotKept)) fish.direction = direction;
    if (fault_.is(kTurnEndsMove) && tries > 0) return 0;

    const int other = sea.grid[target];
    if (other != 0) {
      Fish& traded = sea.fish[other];
      if (!fault_.is(kTradedFishNotUpdated)) traded.cell = fish.cell;
      if (fault_.is(kRevives)) traded.alive = true;
      if (fault_.is(kTradesDirections)) std::swap(fish.direction, traded.direction);
    }
    sea.grid[fish.cell] = other;
    sea.grid[target] = number;
    fish.cell = target;
    return other;
  }
  return 0;
}

void Play::swim(Sea& sea, const Shark& shark) const {
  const auto is_alive = [](const Fish& fish) { return fish.alive; };
  if (fault_.is(kNoFirstSwim) && route.size() == 1 && first_shark_.cell == Shark::kOutside) return;
  if (fault_.is(kLoneFishRests) && std::count_if(sea.fish.begin(), sea.fish.end(), is_alive) == 1) {
    return;
  }
  unsigned traded = 0;
  for (int turn = 1; turn <= kFishCount; ++turn) {
    const int number = fault_.is(kHighestFirst) ? kFishCount + 1 - turn : turn;
    if (!sea.fish[number].alive) {
      if (fault_.is(kStopsAtEatenFish)) return;
      continue;
    }
    const bool loses_turn = fault_.is(kTradedFishLosesTurn) && (traded >> number & 1) != 0;
    if (!loses_turn && !fault_.is(kSkipsFish, number))
      traded |= 1U << take_turn(sea, shark, number);
    if (observer_ != nullptr && observer_->wants_steps())
      show(Moment::kStepped, sea, shark, number);
  }
}

void Play::show(Moment moment, const Sea& sea, const Shark& shark, int fish) const {
  if (observer_ != nullptr) observer_->see({moment, route, snapshot(sea, shark), fish});
}

Snapshot Play::snapshot(const Sea& sea, const Shark& shark) const {
  Snapshot state;
  for (int cell = 0; cell < kCells; ++cell) {
    if (holds_prey(sea, cell)) state.occupant[cell] = sea.grid[cell];
  }
  for (int number = 1; number <= kFishCount; ++number) {
    const Fish& fish = sea.fish[number];
    if (fish.alive) state.fish[number] = {Cell::of(fish.cell), direction_of(fish.direction)};
  }
  state.shark = Cell::of(shark.cell);
  state.shark_direction = direction_of(shark.direction);
  state.score = static_cast<int16_t>(shark.score);
  return state;
}

}  // namespace sharkcheck::model
