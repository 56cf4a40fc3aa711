#include "solvers/mutants/model.h"

namespace sharkcheck::model {
namespace {

using enum FaultKind;

/// Puts back what a bite at `bitten`, and all that followed it, changed.
void restore(Fault fault, Sea& sea, const Sea& backup, int bitten) {
  const Sea spoilt = sea;
  if (fault.is(kRestoresNothing) || fault.is(kSwimsInWrongCopy)) return;
  if (fault.is(kRestoresBiteOnly)) {
    const int number = backup.grid[bitten];
    sea.grid[bitten] = number;
    sea.fish[number] = backup.fish[number];
    return;
  }
  sea = backup;
  if (fault.is(kRestoresGridOnly)) sea.fish = spoilt.fish;
  if (fault.is(kRestoreMissesDirections) || fault.is(kRestoreMissesLife) ||
      fault.is(kRestoreMissesCells)) {
    for (int number = 1; number <= kFishCount; ++number) {
      Fish& fish = sea.fish[number];
      if (fault.is(kRestoreMissesDirections)) fish.direction = spoilt.fish[number].direction;
      if (fault.is(kRestoreMissesLife)) fish.alive = spoilt.fish[number].alive;
      if (fault.is(kRestoreMissesCells)) fish.cell = spoilt.fish[number].cell;
    }
  }
}

void restore(Fault fault, Shark& shark, const Shark& backup) {
  shark.cell = backup.cell;
  if (!fault.is(kRestoreMissesSharkDirection)) shark.direction = backup.direction;
  if (!fault.is(kRestoreMissesScore)) shark.score = backup.score;
}

bool prunes(Fault fault) {
  return fault.is(kStopsAtScore) || fault.is(kBoundLeavesOutFish) ||
         fault.is(kBoundAssumesAverage) || fault.is(kPrunesByDepth);
}

class Backtracking {
 public:
  Backtracking(Fault fault, const Case& start, Observer* observer)
      : fault_(fault),
        play_(fault, start, observer),
        first_sea_(play_.first_sea()),
        shark_(play_.first_shark()) {}

  Solution run() {
    if (shark_.cell == Shark::kOutside) {
      bite_and_search(0);
    } else {
      search(0);
    }
    // Even sound pruning leaves part of the tree uncounted.
    if (!prunes(fault_)) best_.tree_size = bites_;
    return best_;
  }

 private:
  void bite_and_search(int cell) {
    const int score_before = shark_.score;
    play_.bite(*sea_, shark_, cell);
    play_.route.push_back(Cell::of(cell));
    search(score_before);
    play_.route.pop_back();
  }

  void search(int score_before) {
    ++bites_;
    play_.show(Moment::kBitten, *sea_, shark_);
    if (is_pruned()) {
      play_.show(Moment::kSkipped, *sea_, shark_);
      return;
    }
    play_.swim(*sea_, shark_);
    play_.show(Moment::kSwum, *sea_, shark_);
    if (records_here()) record(fault_.is(kLastBiteUncounted) ? score_before : shark_.score);
    if (play_.route.size() < fault_.amount_or(kDepthLimit, Route::kCapacity)) try_choices();
  }

  void try_choices() {
    // Owned by the search, since with kRestoresAlias it stays in use after this call returns.
    Sea& backup = backups_[play_.route.size()] = *sea_;
    const Shark shark = shark_;
    int gap = 0;
    int tried = 0;
    for (int step = 1; step <= fault_.amount_or(kReach, kSide - 1); ++step) {
      const int cell = target(step);
      if (cell == kOffGrid || bites_ >= fault_.amount_or(kWorkLimit, bites_ + 1)) break;
      if (!play_.holds_prey(*sea_, cell)) {
        if (fault_.is(kStopsAtGap, ++gap)) break;
        continue;
      }
      gap = 0;
      if (is_passed_over(step, cell)) continue;

      if (fault_.is(kOneBackup)) only_backup_ = *sea_;
      if (fault_.is(kBitesInWrongCopy)) {
        backup.fish[backup.grid[cell]].alive = false;
        backup.grid[cell] = 0;
      }
      bite_and_search(cell);
      if (fault_.is(kRestoresAlias)) {
        sea_ = &backup;
      } else {
        restore(fault_, *sea_, fault_.is(kOneBackup) ? only_backup_ : backup, cell);
      }
      restore(fault_, shark_, shark);
      play_.show(Moment::kRestored, *sea_, shark_);
      if (fault_.is(kChoiceLimit, ++tried)) break;
    }
    if (fault_.is(kSwimsInWrongCopy)) *sea_ = backup;
  }

  int target(int step) const {
    const int distance = fault_.is(kStrideGrows) ? step * (step + 1) / 2 : step;
    return play_.ahead(shark_.cell, shark_.direction, distance);
  }

  /// The fish `step` cells ahead of the shark, or 0.
  int prey_at(int step) const { return target(step) == kOffGrid ? 0 : sea_->grid[target(step)]; }

  bool is_passed_over(int step, int cell) const {
    if (fault_.is(kSkipsNextCell)) return step == 1;
    if (fault_.is(kGreedy)) return prey_at(step) < std::max({prey_at(1), prey_at(2), prey_at(3)});
    if (fault_.is(kFarthestOnly)) return prey_at(step + 1) + prey_at(step + 2) != 0;
    const Route& route = play_.route;
    return fault_.is(kNeverReturns) && std::count(route.begin(), route.end(), Cell::of(cell)) != 0;
  }

  bool records_here() const {
    const auto is_empty = [&](int step) { return target(step) != kOffGrid && prey_at(step) == 0; };
    switch (fault_.kind) {
      case kFullClearUnrecorded:
        return prey_at(1) + prey_at(2) + prey_at(3) == 0 && count_living().fish != 0;
      case kNeedsSecondBite:
        return bites_ > 1;
      case kRecordsOnlyFacingWall:
        return target(1) == kOffGrid;
      case kRecordsOnlyFacingEmptyCell:
        return is_empty(1) || is_empty(2) || is_empty(3);
      case kRecordsOnlyOffGrid:
        return target(kSide - 1) == kOffGrid;
      default:
        return true;
    }
  }

  void record(int score) {
    if (fault_.is(kScoreBits) && score >= 1 << fault_.amount) score -= 2 << fault_.amount;
    if (score > best_.score || fault_.is(kLastRouteWins)) best_ = {score, play_.route};
  }

  struct Living {
    int fish = 0;
    int total = 0;
  };

  Living count_living(int leaving_out = 0) const {
    Living living;
    for (int number = 1; number <= kFishCount; ++number) {
      if (!sea_->fish[number].alive || number == leaving_out) continue;
      ++living.fish;
      living.total += number;
    }
    return living;
  }

  bool is_pruned() {
    if (bites_ == 1) return false;
    switch (fault_.kind) {
      case kStopsAtScore:
        return best_.score >= fault_.amount;
      case kBoundLeavesOutFish:
        return shark_.score + count_living(fault_.amount).total <= best_.score;
      case kBoundAssumesAverage:
        return shark_.score + 8 * count_living().fish <= best_.score;
      case kPrunesByDepth: {
        int& leader = best_at_depth_[play_.route.size()];
        leader = std::max(leader, shark_.score);
        return shark_.score < leader;
      }
      default:
        return false;
    }
  }

  Fault fault_;
  Play play_;
  Sea first_sea_;
  Sea* sea_ = &first_sea_;
  Shark shark_;
  std::array<Sea, Route::kCapacity> backups_;
  Sea only_backup_;
  std::array<int, Route::kCapacity + 1> best_at_depth_{};
  Solution best_{0, Route{}};
  int bites_ = 0;
};

class Machine : public UndoMachine {
 public:
  Machine(Fault fault, const Position& start)
      : fault_(fault),
        play_(fault, start, nullptr),
        sea_(play_.first_sea()),
        shark_(play_.first_shark()) {}

  void swim() override {
    history_.push_back({sea_, shark_, shark_.cell});
    play_.swim(sea_, shark_);
  }
  void bite(Cell cell) override {
    history_.push_back({sea_, shark_, cell.index});
    play_.bite(sea_, shark_, cell.index);
  }
  void undo() override {
    restore(fault_, sea_, history_.back().sea, history_.back().bitten);
    restore(fault_, shark_, history_.back().shark);
    history_.pop_back();
  }
  Snapshot state() const override { return play_.snapshot(sea_, shark_); }

 private:
  struct Backup {
    Sea sea;
    Shark shark;
    int bitten;
  };

  Fault fault_;
  Play play_;
  Sea sea_;
  Shark shark_;
  std::vector<Backup> history_;
};

class Backtracker : public Solver {
 public:
  explicit Backtracker(Fault fault) : fault_(fault) {}

  Solution solve(const Case& start) override { return Backtracking(fault_, start, nullptr).run(); }
  Solution observe(const Case& start, Observer& observer) override {
    return Backtracking(fault_, start, &observer).run();
  }
  std::unique_ptr<UndoMachine> undo_machine(const Position& start) override {
    return std::make_unique<Machine>(fault_, start);
  }

 private:
  Fault fault_;
};

}  // namespace

std::unique_ptr<Solver> make_backtracker(Fault fault) {
  return std::make_unique<Backtracker>(fault);
}

}  // namespace sharkcheck::model
