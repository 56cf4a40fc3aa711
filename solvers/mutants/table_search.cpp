#include "solvers/mutants/model.h"
#include "support/random.h"

namespace sharkcheck::model {
namespace {

using enum FaultKind;

/// What the table believes a position to be: a byte for each of two things about sixteen cells or
/// fish, then the shark.
using Key = std::array<char, 2 * kCells + 2>;

Key key_of(const Sea& sea, const Shark& shark, int omitted) {
  Key key{};
  for (int number = 1; number <= kFishCount; ++number) {
    const Fish& fish = sea.fish[number];
    if (!fish.alive) continue;
    const int slot = omitted == kFishCells ? number - 1 : fish.cell;
    key[slot] = static_cast<char>(omitted == kFishNumbers ? 1 : number);
    if (omitted != kFishDirections) key[kCells + slot] = static_cast<char>(fish.direction);
  }
  if (omitted != kSharkCell) key[2 * kCells] = static_cast<char>(shark.cell);
  if (omitted != kSharkDirection) key[2 * kCells + 1] = static_cast<char>(shark.direction);
  return key;
}

struct Future {
  int value = 0;
  Route route;
};

Route joined(Route first, const Route& second) {
  for (const Cell cell : second) {
    if (first.size() < Route::kCapacity) first.push_back(cell);
  }
  return first;
}

class TableSearch : public Solver {
 public:
  explicit TableSearch(Fault fault) : fault_(fault) {}

  Solution solve(const Case& start) override { return run(start, nullptr); }
  Solution observe(const Case& start, Observer& observer) override { return run(start, &observer); }

 private:
  struct Entry {
    uint64_t hash;
    Key key;
    Future future;
  };

  Solution run(const Case& start, Observer* observer) {
    table_.clear();
    hits_ = 0;
    Play play(fault_, start, observer);
    Sea sea = play.first_sea();
    Shark shark = play.first_shark();
    if (is_board(start)) {
      play.bite(sea, shark, 0);
      play.route.push_back(Cell::of(0));
    }
    const Future future = evaluate(play, sea, shark);
    return {shark.score + future.value, joined(play.route, future.route), std::nullopt, hits_};
  }

  Future evaluate(Play& play, Sea sea, const Shark& shark) {
    play.show(Moment::kBitten, sea, shark);
    const bool trusts_hash = fault_.is(kMemoTrustsHash);
    const Key key = key_of(sea, shark, trusts_hash ? 0 : fault_.amount);
    uint64_t hash = hash_bytes({key.data(), key.size()});
    if (trusts_hash) hash %= fault_.amount;
    for (const Entry& entry : table_) {
      if (entry.hash != hash || (!trusts_hash && entry.key != key)) continue;
      ++hits_;
      play.show(Moment::kSkipped, sea, shark);
      return entry.future;
    }

    play.swim(sea, shark);
    play.show(Moment::kSwum, sea, shark);
    Future best;
    for (int step = 1; step < kSide; ++step) {
      const int cell = play.ahead(shark.cell, shark.direction, step);
      if (cell == kOffGrid || !play.holds_prey(sea, cell)) continue;
      Sea next_sea = sea;
      Shark next_shark = shark;
      play.bite(next_sea, next_shark, cell);
      play.route.push_back(Cell::of(cell));
      const Future after = evaluate(play, next_sea, next_shark);
      play.route.pop_back();
      const int value = sea.grid[cell] + after.value;
      if (value > best.value) best = {value, joined({Cell::of(cell)}, after.route)};
    }

    Future stored = fault_.is(kVisitedOmits) ? Future{} : best;
    if (fault_.is(kMemoStoresTotal)) stored.value += shark.score;
    table_.push_back({hash, key, stored});
    return best;
  }

  Fault fault_;
  std::vector<Entry> table_;
  int hits_ = 0;
};

}  // namespace

std::unique_ptr<Solver> make_table_search(Fault fault) {
  return std::make_unique<TableSearch>(fault);
}

}  // namespace sharkcheck::model
