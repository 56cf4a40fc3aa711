#include "properties/search/outline.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "oracle/rules.h"

namespace sharkcheck {
namespace {

/// What a fish does on its turn.
struct Move {
  uint8_t to;
  uint8_t direction;
  uint8_t blocked;     ///< As in Outline::blocked.
  uint8_t turn_count;  ///< As in Outline::turn_counts.
};

struct Tables {
  template <class Entry>
  using ByCellAndDirection = std::array<std::array<Entry, kDirections + 1>, kCells>;

  std::array<ByCellAndDirection<Move>, kCells> moves{};  ///< By the shark's cell first.
  ByCellAndDirection<Route> lines{};                     ///< The cells ahead, nearest first.
};

Move move_of(Cell shark, Cell cell, Direction direction) {
  Position position{{}, shark};
  position.grid[cell] = {1, direction};
  const rules::Turn turn = rules::take_turn(position, cell);
  Move move{turn.to.index, static_cast<uint8_t>(turn.direction), 0, 1};
  for (; direction != turn.direction; direction = rules::turned(direction)) {
    move.blocked |= 1 << (number_of(direction) - 1);
    move.turn_count <<= 1;
  }
  return move;
}

const Tables& tables() {
  static const Tables made = [] {
    Tables all;
    for (const Cell cell : kAllCells) {
      for (int number = 1; number <= kDirections; ++number) {
        const Direction direction = direction_of(number);
        for (auto at = rules::ahead(cell, direction); at; at = rules::ahead(*at, direction)) {
          all.lines[cell.index][number].push_back(*at);
        }
        for (const Cell shark : kAllCells) {
          all.moves[shark.index][cell.index][number] = move_of(shark, cell, direction);
        }
      }
    }
    return all;
  }();
  return made;
}

constexpr uint64_t nibble(uint64_t value, int place) { return value << (4 * place); }
constexpr int nibble_at(uint64_t word, int place) {
  return static_cast<int>(word >> (4 * place) & 0xf);
}

}  // namespace

/// The fish, packed as in School so that a swim stays in registers. Eaten fish fill the empty
/// cells, without a direction, so that every step is a trade of places.
struct Outline::PackedState {
  School school;
  uint64_t occupants = 0;  ///< Four bits a cell: the number of the fish there, less 1.

  void put(int place, Cell cell, Direction direction) {
    school.cells |= nibble(cell.index, place);
    school.directions |= nibble(number_of(direction), place);
    school.arrows |= nibble(number_of(direction), cell.index);
    occupants |= nibble(place, cell.index);
  }

  School living() const {
    uint64_t mask = school.directions | school.directions >> 2;
    mask = ((mask | mask >> 1) & kLowNibbleBits) * 0xf;
    return {school.cells & mask, school.directions, school.arrows};
  }
};

void Outline::grow(const Case& start) {
  nodes_.clear();
  last_with_.fill(-1);
  blocked_ = {};
  turn_counts_ = 0;

  const Position position = rules::opening(start);
  Node& root = nodes_.emplace_back();
  root.shark = position.shark;
  root.shark_direction = position.shark_direction;
  for (const Square& square : position.grid.squares) root.living |= (1U << square.fish) >> 1;
  if (is_board(start)) {
    root.score = root.eaten = grid_of(start)[rules::kFirstBite].fish;
    root.bites = 1;
  }

  PackedState state;
  unsigned placed = root.living;
  for (const Cell cell : kAllCells) {
    const Square square = position.grid[cell];
    const int place = square.has_fish() ? square.fish - 1 : std::countr_one(placed);
    placed |= 1U << place;
    state.put(place, cell, square.direction);
  }
  expand(state);
}

Outline::PackedState Outline::swim(PackedState state, const Node& node) {
  const auto& moves = tables().moves[node.shark.index];
  auto [cells, directions, arrows] = state.school;
  uint64_t occupants = state.occupants;
  uint8_t turn_counts = turn_counts_;
  for (unsigned waiting = node.living; waiting != 0; waiting &= waiting - 1) {
    const int fish = std::countr_zero(waiting);
    const int from = nibble_at(cells, fish);
    const int direction = nibble_at(directions, fish);
    const Move move = moves[from][direction];
    const int other = nibble_at(occupants, move.to);
    const int other_direction = nibble_at(arrows, move.to);
    cells ^= nibble(from ^ move.to, fish) ^ nibble(from ^ move.to, other);
    occupants ^= nibble(fish ^ other, from) ^ nibble(fish ^ other, move.to);
    directions ^= nibble(direction ^ move.direction, fish);
    arrows ^= nibble(direction ^ other_direction, from) ^
              nibble(move.direction ^ other_direction, move.to);
    blocked_[from] |= move.blocked;
    turn_counts |= move.turn_count;
  }
  turn_counts_ = turn_counts;
  return {{cells, directions, arrows}, occupants};
}

void Outline::expand(const PackedState& bitten) {
  const int index = size() - 1;
  const Node node = nodes_.back();  // A copy, because the nodes may move.
  const PackedState swum = swim(bitten, node);
  nodes_.back().bitten = bitten.living();
  nodes_.back().swum = swum.living();
  nodes_.back().cousin = std::exchange(last_with_[node.bites], index);

  uint8_t jump = 1;
  for (const Cell cell : tables().lines[node.shark.index][number_of(node.shark_direction)]) {
    const int direction = nibble_at(swum.school.arrows, cell.index);
    if (direction != 0) {
      const int place = nibble_at(swum.occupants, cell.index);
      const int child = size();
      nodes_.push_back({.living = static_cast<uint16_t>(node.living & ~(1U << place)),
                        .shark = cell,
                        .shark_direction = direction_of(direction),
                        .eaten = static_cast<uint8_t>(place + 1),
                        .score = static_cast<uint8_t>(node.score + place + 1),
                        .bites = static_cast<uint8_t>(node.bites + 1),
                        .jump = jump,
                        .parent = index});
      PackedState next = swum;
      next.school.directions ^= nibble(direction, place);
      next.school.arrows ^= nibble(direction, cell.index);
      expand(next);
      nodes_[index].value = std::max<int>(nodes_[index].value, place + 1 + nodes_[child].value);
      ++nodes_[index].child_count;
    }
    jump = jump * 2 + (direction != 0 ? 1 : 0);
  }
  nodes_[index].size = size() - index;
}

}  // namespace sharkcheck
