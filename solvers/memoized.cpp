// Computes each position's value from its children's, through a bounded table. There is no grid:
// a position is packed by fish into words, and moves are shifts of a one-bit board.

#include "solvers/memoized.h"

#include <bit>

#include "support/random.h"

namespace sharkcheck {
namespace {

constexpr uint64_t kEveryNibble = 0x1111111111111111;

/// `spot` has bit row * 4 + column set. Zero if the step leaves the grid.
constexpr unsigned shifted(unsigned spot, unsigned heading) {
  constexpr unsigned kGoesUp = 1 << 8 | 1 << 1 | 1 << 2;
  constexpr unsigned kGoesLeft = 1 << 2 | 1 << 3 | 1 << 4;
  constexpr unsigned kGoesDown = 1 << 4 | 1 << 5 | 1 << 6;
  constexpr unsigned kGoesRight = 1 << 6 | 1 << 7 | 1 << 8;
  const unsigned up = kGoesUp >> heading & 1;
  const unsigned left = kGoesLeft >> heading & 1;
  const unsigned down = kGoesDown >> heading & 1;
  const unsigned right = kGoesRight >> heading & 1;
  spot &= ~(left * 0x1111 | right * 0x8888);
  return (spot << (4 * down + right) >> (4 * up + left)) & 0xffff;
}

/// By cell and heading: `shifted`, worked out by the compiler.
constexpr auto kAhead = [] {
  std::array<std::array<uint16_t, kDirections + 1>, kCells> ahead{};
  for (int cell = 0; cell < kCells; ++cell) {
    for (int heading = 1; heading <= kDirections; ++heading)
      ahead[cell][heading] = shifted(1U << cell, heading);
  }
  return ahead;
}();

unsigned nibble(uint64_t word, int index) { return word >> 4 * index & 15; }
void set_nibble(uint64_t& word, int index, uint64_t value) {
  word ^= (nibble(word, index) ^ value) << 4 * index;
}

/// Fish are indexed from 0 here.
struct School {
  uint64_t cells = 0;
  uint64_t headings = 0;
  uint64_t alive = 0;  ///< The lowest bit of each living fish's nibble.
  unsigned shark = 0;
  unsigned shark_heading = 0;

  bool lives(int fish) const { return nibble(alive, fish) != 0; }

  /// The living fish on `cell`, or 16.
  int fish_on(unsigned cell) const {
    const uint64_t differs = cells ^ cell * kEveryNibble;
    const uint64_t any_bit = differs | differs >> 1 | differs >> 2 | differs >> 3;
    return std::countr_zero(~any_bit & alive) / 4;
  }

  School after_eating(int fish) const {
    School next = *this;
    next.shark = nibble(cells, fish);
    next.shark_heading = nibble(headings, fish);
    set_nibble(next.cells, fish, 0);
    set_nibble(next.headings, fish, 0);
    set_nibble(next.alive, fish, 0);
    return next;
  }

  void advance(int fish) {
    const unsigned from = nibble(cells, fish);
    for (unsigned turns = 0; turns < kDirections; ++turns) {
      const unsigned heading = (nibble(headings, fish) + turns - 1) % kDirections + 1;
      const unsigned open = kAhead[from][heading] & ~(1U << shark);
      if (open == 0) continue;
      const unsigned to = std::countr_zero(open);
      if (const int other = fish_on(to); other < kFishCount) set_nibble(cells, other, from);
      set_nibble(cells, fish, to);
      set_nibble(headings, fish, heading);
      return;
    }
  }

  MemoKey key() const { return {cells, headings, shark << 4 | shark_heading}; }

  Snapshot snapshot(int score) const {
    Snapshot state;
    for (int fish = 0; fish < kFishCount; ++fish) {
      if (!lives(fish)) continue;
      state.fish[fish + 1] = {Cell::of(nibble(cells, fish)), direction_of(nibble(headings, fish))};
      state.occupant[nibble(cells, fish)] = fish + 1;
    }
    state.shark = Cell::of(shark);
    state.shark_direction = direction_of(shark_heading);
    state.score = static_cast<int16_t>(score);
    return state;
  }
};

/// What is still to be had from a position.
struct Future {
  int value = 0;
  int positions = 1;
  int bites = 0;
  uint64_t route = 0;  ///< Four bits a cell, the next bite lowest.
};

class Memoized : public Solver {
 public:
  explicit Memoized(const MemoOptions& options)
      : options_(options), table_(std::max<size_t>(1, options.slots)) {}

  Solution solve(const Case& start) override { return run<false>(start); }
  Solution observe(const Case& start, Observer& observer) override {
    observer_ = &observer;
    return run<true>(start);
  }

 private:
  struct Entry {
    uint64_t generation = 0;  ///< Entries of other generations count as empty.
    MemoKey key;
    Future future;
  };

  template <bool kObserved>
  Solution run(const Case& start) {
    if (!options_.warm) ++generation_;
    hits_ = 0;
    route_ = {};
    School school;
    for (const Cell cell : kAllCells) {
      const Square square = grid_of(start)[cell];
      if (!square.has_fish()) continue;
      const uint64_t lowest_bit = uint64_t{1} << 4 * (square.fish - 1);
      school.cells |= lowest_bit * cell.index;
      school.headings |= lowest_bit * number_of(square.direction);
      school.alive |= lowest_bit;
    }
    int score = 0;
    if (const auto* position = std::get_if<Position>(&start)) {
      school.shark = position->shark.index;
      school.shark_heading = number_of(position->shark_direction);
    } else {
      score = school.fish_on(0) + 1;
      school = school.after_eating(score - 1);
      route_.push_back(Cell::of(0));
    }
    const Future future = evaluate<kObserved>(school, score);
    for (int bite = 0; bite < future.bites; ++bite) {
      route_.push_back(Cell::of(nibble(future.route, bite)));
    }
    return {score + future.value, route_, future.positions, hits_};
  }

  /// `score` is only for the observer.
  template <bool kObserved>
  Future evaluate(School school, int score) {
    const auto show = [&](Moment moment, int fish = 0) {
      if constexpr (kObserved) {
        if (moment == Moment::kStepped && !observer_->wants_steps()) return;
        observer_->see({moment, route_, school.snapshot(score), fish});
      }
    };
    show(Moment::kBitten);
    const MemoKey key = school.key();
    Entry& entry = table_[options_.hash(key) % table_.size()];
    if (entry.generation == generation_ && entry.key == key) {
      ++hits_;
      show(Moment::kSkipped);
      return entry.future;
    }
    for (uint64_t waiting = school.alive; waiting != 0; waiting &= waiting - 1) {
      const int fish = std::countr_zero(waiting) / 4;
      school.advance(fish);
      show(Moment::kStepped, fish + 1);
    }
    show(Moment::kSwum);

    Future best;
    for (unsigned cell = school.shark; kAhead[cell][school.shark_heading] != 0;) {
      cell = std::countr_zero(kAhead[cell][school.shark_heading]);
      const int prey = school.fish_on(cell);
      if (prey == kFishCount) continue;
      if constexpr (kObserved) route_.push_back(Cell::of(cell));
      const Future after = evaluate<kObserved>(school.after_eating(prey), score + prey + 1);
      if constexpr (kObserved) route_.pop_back();
      best.positions += after.positions;
      if (prey + 1 + after.value > best.value) {
        best = {prey + 1 + after.value, best.positions, after.bites + 1, after.route << 4 | cell};
      }
    }
    entry = {generation_, key, best};
    return best;
  }

  MemoOptions options_;
  std::vector<Entry> table_;
  uint64_t generation_ = 1;
  int hits_ = 0;
  Route route_;
  Observer* observer_ = nullptr;
};

SolverFactory with(const MemoOptions& options) {
  return [options] { return make_memoized(options); };
}

}  // namespace

uint64_t hash_memo_key(const MemoKey& key) {
  return scramble(key.cells ^ scramble(key.headings ^ scramble(key.shark)));
}

std::unique_ptr<Solver> make_memoized(const MemoOptions& options) {
  return std::make_unique<Memoized>(options);
}

SolverInfo memoized_solver() {
  const auto constant_hash = [](const MemoKey& /*key*/) { return uint64_t{7}; };
  return {"memoized",
          "Remembers positions in a bounded table, comparing the full key.",
          with({}),
          {{"warm table", with({.warm = true})},
           {"one slot", with({.slots = 1, .warm = true})},
           {"constant hash", with({.slots = 16, .hash = constant_hash})}}};
}

}  // namespace sharkcheck
