// One mutable state, an explicit stack and an undo log. The state is a flat 6x6 mailbox whose rim
// is wall, and a move adds an offset. Every change is a logged write of one byte.

#include "sharkcheck/solvers/solver.h"

namespace sharkcheck {
namespace {

constexpr int kWidth = kSide + 2;
constexpr uint8_t kWall = 0xff;
constexpr uint8_t kShark = 0xfe;
/// By heading, which counts from 0 here.
constexpr std::array<int, kDirections> kOffset = {-kWidth, -kWidth - 1, -1, kWidth - 1,
                                                  kWidth,  kWidth + 1,  1,  -kWidth + 1};

constexpr int slot_of(Cell cell) { return (cell.row() + 1) * kWidth + cell.column() + 1; }
constexpr Cell cell_of(int slot) { return Cell::at(slot / kWidth - 1, slot % kWidth - 1); }

class Mailbox {
 public:
  explicit Mailbox(const Case& start) {
    std::fill_n(memory_.begin(), kWidth * kWidth, kWall);
    for (const Cell cell : kAllCells) {
      const Square square = grid_of(start)[cell];
      memory_[slot_of(cell)] = square.fish;
      if (!square.has_fish()) continue;
      memory_[kSlotOfFish + square.fish] = slot_of(cell);
      memory_[kHeadingOfFish + square.fish] = number_of(square.direction) - 1;
    }
    if (const auto* position = std::get_if<Position>(&start)) {
      memory_[slot_of(position->shark)] = kShark;
      memory_[kSharkSlot] = slot_of(position->shark);
      memory_[kSharkHeading] = number_of(position->shark_direction) - 1;
    }
  }

  int content(int slot) const { return memory_[slot]; }
  int shark_slot() const { return memory_[kSharkSlot]; }
  int shark_offset() const { return kOffset[memory_[kSharkHeading]]; }
  int score() const { return memory_[kScore]; }

  void bite(int slot) {
    const int prey = memory_[slot];
    if (shark_slot() != 0) write(shark_slot(), 0);
    write(slot, kShark);
    write(kSharkSlot, slot);
    write(kSharkHeading, memory_[kHeadingOfFish + prey]);
    write(kSlotOfFish + prey, 0);
    write(kScore, score() + prey);
  }

  bool lives(int fish) const { return memory_[kSlotOfFish + fish] != 0; }

  void move(int fish) {
    const int from = memory_[kSlotOfFish + fish];
    const int first = memory_[kHeadingOfFish + fish];
    int heading = first;
    while (memory_[from + kOffset[heading]] >= kShark) {
      heading = (heading + 1) & 7;
      if (heading == first) return;
    }
    const int to = from + kOffset[heading];
    const int other = memory_[to];
    if (heading != first) write(kHeadingOfFish + fish, heading);
    if (other != 0) write(kSlotOfFish + other, from);
    write(kSlotOfFish + fish, to);
    write(from, other);
    write(to, fish);
  }

  int mark() const { return logged_; }
  void undo_to(int mark) {
    while (logged_ > mark) {
      const Write& entry = log_[--logged_];
      memory_[entry.address] = entry.old_value;
    }
  }

  Snapshot snapshot() const {
    Snapshot state;
    for (const Cell cell : kAllCells) {
      const int fish = content(slot_of(cell));
      // A shark's mark anywhere but under the shark shows as a fish that does not exist.
      state.occupant[cell.index] = fish == kShark && slot_of(cell) == shark_slot() ? 0 : fish;
    }
    for (int fish = 1; fish <= kFishCount; ++fish) {
      const int slot = memory_[kSlotOfFish + fish];
      if (slot == 0) continue;
      state.fish[fish] = {cell_of(slot), direction_of(memory_[kHeadingOfFish + fish] + 1)};
    }
    state.shark = cell_of(shark_slot());
    state.shark_direction = direction_of(memory_[kSharkHeading] + 1);
    state.score = static_cast<int16_t>(score());
    return state;
  }

 private:
  // Addresses after the mailbox itself. Slot 0 is wall, so it can stand for "nowhere".
  static constexpr int kSlotOfFish = kWidth * kWidth;
  static constexpr int kHeadingOfFish = kSlotOfFish + kFishCount + 1;
  static constexpr int kSharkSlot = kHeadingOfFish + kFishCount + 1;
  static constexpr int kSharkHeading = kSharkSlot + 1;
  static constexpr int kScore = kSharkHeading + 1;
  /// Sixteen bites of six writes, each followed by up to fifteen moves of five.
  static constexpr int kLongestLog = kFishCount * (6 + 15 * 5);

  struct Write {
    uint8_t address;
    uint8_t old_value;
  };

  void write(int address, int value) {
    log_[logged_++] = {static_cast<uint8_t>(address), memory_[address]};
    memory_[address] = value;
  }

  std::array<uint8_t, kScore + 1> memory_{};
  std::array<Write, kLongestLog> log_;
  int logged_ = 0;
};

template <bool kObserved>
Solution search(const Case& start, Observer* observer) {
  struct Frame {
    int mark_before_bite;
    int last_slot_tried;
  };
  std::array<Frame, kFishCount> stack;
  int depth = 0;
  Mailbox box(start);
  Route route;
  Solution best{0, Route{}, 0};

  const auto show = [&](Moment moment, int fish = 0) {
    if constexpr (kObserved) {
      if (moment == Moment::kStepped && !observer->wants_steps()) return;
      observer->see({moment, route, box.snapshot(), fish});
    }
  };
  const auto arrive = [&](int mark) {
    show(Moment::kBitten);
    ++*best.tree_size;
    if (box.score() > best.score) {
      best.score = box.score();
      best.route = route;
    }
    for (int fish = 1; fish <= kFishCount; ++fish) {
      if (!box.lives(fish)) continue;
      box.move(fish);
      show(Moment::kStepped, fish);
    }
    show(Moment::kSwum);
    stack[depth++] = {mark, box.shark_slot()};
  };
  const auto bite = [&](int slot) {
    const int mark = box.mark();
    box.bite(slot);
    route.push_back(cell_of(slot));
    arrive(mark);
  };

  if (is_board(start)) {
    bite(slot_of(Cell::at(0, 0)));
  } else {
    arrive(box.mark());
  }
  while (true) {
    Frame& frame = stack[depth - 1];
    frame.last_slot_tried += box.shark_offset();
    const int ahead = box.content(frame.last_slot_tried);
    if (ahead == kWall) {
      if (--depth == 0) return best;
      box.undo_to(frame.mark_before_bite);
      route.pop_back();
      show(Moment::kRestored);
    } else if (ahead != 0) {
      bite(frame.last_slot_tried);
    }
  }
}

class MailboxMachine : public UndoMachine {
 public:
  explicit MailboxMachine(const Position& start) : box_(start) {}

  void swim() override {
    marks_.push_back(box_.mark());
    for (int fish = 1; fish <= kFishCount; ++fish) {
      if (box_.lives(fish)) box_.move(fish);
    }
  }
  void bite(Cell cell) override {
    marks_.push_back(box_.mark());
    box_.bite(slot_of(cell));
  }
  void undo() override {
    box_.undo_to(marks_.back());
    marks_.pop_back();
  }
  Snapshot state() const override { return box_.snapshot(); }

 private:
  Mailbox box_;
  std::vector<int> marks_;
};

class Iterative : public Solver {
 public:
  Solution solve(const Case& start) override { return search<false>(start, nullptr); }
  Solution observe(const Case& start, Observer& observer) override {
    return search<true>(start, &observer);
  }
  std::unique_ptr<UndoMachine> undo_machine(const Position& start) override {
    return std::make_unique<MailboxMachine>(start);
  }
};

}  // namespace

SolverInfo iterative_solver() {
  return {"iterative", "One mutable state, an explicit stack and an undo log.",
          [] { return std::make_unique<Iterative>(); }};
}

}  // namespace sharkcheck
