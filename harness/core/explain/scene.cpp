#include "harness/core/explain/scene.h"

#include <fmt/format.h>

#include "game/writer.h"
#include "support/text.h"

namespace sharkcheck::explain {
namespace {

bool on_grid(Cell cell) { return cell.index < kCells; }

/// Everywhere that one creature is, and the way that it faces on the last of those cells.
struct Whereabouts {
  Route cells;
  Direction direction = Direction::kNone;

  bool operator==(const Whereabouts&) const = default;
};

Whereabouts of_fish(const Position& position, int number) {
  Whereabouts found;
  for (const Cell cell : kAllCells) {
    if (position.grid[cell].fish != number) continue;
    found.cells.push_back(cell);
    found.direction = position.grid[cell].direction;
  }
  return found;
}

Whereabouts of_shark(const Position& position) {
  Whereabouts found{{}, on_grid(position.shark) ? position.shark_direction : Direction::kNone};
  for (const Cell cell : kAllCells) {
    if (cell == position.shark || position.grid[cell].fish == kExtraShark)
      found.cells.push_back(cell);
  }
  return found;
}

Message sentence(const Message& who, const Whereabouts& ought, const Whereabouts& is) {
  std::vector<std::string> cells;
  for (const Cell cell : is.cells) cells.push_back(to_text(cell));
  const char* text = is.cells == ought.cells
                         ? marked("{who} faces {direction} and should face {right_direction}.")
                     : is.cells.empty() ? marked("{who} is missing and should be at {right_cell}.")
                     : ought.cells.empty() ? marked("{who} is at {cells} and should be gone.")
                     : is.direction == ought.direction
                         ? marked("{who} is at {cells} and should be at {right_cell}.")
                         : marked(
                               "{who} is at {cells} facing {direction} and should be at "
                               "{right_cell} facing {right_direction}.");
  return say(text, {{"who", who},
                    {"cells", join(cells, ", ")},
                    {"direction", direction_text(is.direction)},
                    {"right_cell", to_text(ought.cells)},
                    {"right_direction", direction_text(ought.direction)}});
}

}  // namespace

Marks marks_of(const Route& cells) {
  Marks marks;
  for (const Cell cell : cells) {
    if (on_grid(cell)) marks.set(cell.index);
  }
  return marks;
}

Position as_given(const Case& start) {
  return is_board(start) ? Position{grid_of(start), kNowhere} : std::get<Position>(start);
}

Position position_of(const Snapshot& state) {
  Position position{{}, on_grid(state.shark) ? state.shark : kNowhere, state.shark_direction};
  for (const Cell cell : kAllCells) {
    const uint8_t fish = state.occupant[cell.index];
    if (fish == 0) continue;
    position.grid[cell] = {fish,
                           fish <= kFishCount ? state.fish[fish].direction : Direction::kNone};
  }
  return position;
}

Marks differing_cells(const Position& one, const Position& other) {
  Marks marks;
  for (const Cell cell : kAllCells) marks[cell.index] = one.grid[cell] != other.grid[cell];
  const bool same_shark = one.shark == other.shark && one.shark_direction == other.shark_direction;
  if (!same_shark) marks |= marks_of({one.shark, other.shark});
  return marks;
}

Messages differences(const Position& expected, const Position& actual, int first_fish) {
  Messages sentences;
  if (of_shark(expected) != of_shark(actual)) {
    sentences.push_back(sentence(say("The shark"), of_shark(expected), of_shark(actual)));
  }
  for (int number = 1; number <= UINT8_MAX; ++number) {
    const Whereabouts ought = of_fish(expected, number);
    const Whereabouts is = of_fish(actual, number);
    if (is == ought || number == kExtraShark) continue;
    sentences.insert(number == first_fish ? sentences.begin() : sentences.end(),
                     sentence(say("Fish {fish}", {{"fish", number}}), ought, is));
  }
  return sentences;
}

Message direction_text(Direction direction) {
  return say(name_of(direction)) + fmt::format("{}({})", kNoBreakSpace, number_of(direction));
}

}  // namespace sharkcheck::explain
