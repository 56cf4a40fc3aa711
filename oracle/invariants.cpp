#include "oracle/invariants.h"

#include <fmt/format.h>

#include "game/writer.h"

namespace sharkcheck {
namespace {

bool on_grid(Cell cell) { return cell.index < kCells; }

std::string place(Cell cell) {
  if (cell == kNowhere) return "eaten";
  return on_grid(cell) ? "at " + to_text(cell) : "off the grid";
}

std::string occupant_name(int fish) { return fish == 0 ? "no fish" : fmt::format("fish {}", fish); }

template <class... Arguments>
Breach breach(Kind invariant, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  return {invariant, fmt::format(format, std::forward<Arguments>(arguments)...)};
}

}  // namespace

std::optional<Breach> check_state(const Snapshot& state, int total) {
  if (!on_grid(state.shark)) return breach(Kind::kOccupancy, "the shark is off the grid");
  std::array<int, kCells> claimed{};
  int living = 0;
  for (int number = 1; number <= kFishCount; ++number) {
    const Cell cell = state.fish[number].cell;
    if (cell == kNowhere) continue;
    living += number;
    if (!on_grid(cell)) return breach(Kind::kConservation, "fish {} is off the grid", number);
    if (cell == state.shark) {
      return breach(Kind::kOccupancy, "fish {} is on the shark's cell {}", number, to_text(cell));
    }
    if (claimed[cell.index] != 0) {
      return breach(Kind::kOccupancy, "fish {} and {} are both on {}", claimed[cell.index], number,
                    to_text(cell));
    }
    claimed[cell.index] = number;
  }
  for (const Cell cell : kAllCells) {
    if (state.occupant[cell.index] == claimed[cell.index]) continue;
    return breach(Kind::kConservation, "the grid has {} on {}, but the list of fish has {} there",
                  occupant_name(state.occupant[cell.index]), to_text(cell),
                  occupant_name(claimed[cell.index]));
  }
  if (state.score + living != total) {
    return breach(Kind::kConservation, "the score {} and the living fish {} add up to {}, not {}",
                  state.score, living, state.score + living, total);
  }
  return std::nullopt;
}

std::optional<Breach> check_swim(const Snapshot& before, const Snapshot& after) {
  for (int number = 1; number <= kFishCount; ++number) {
    if (before.fish[number].alive() == after.fish[number].alive()) continue;
    return breach(Kind::kConservation, "fish {} {} during a swim", number,
                  after.fish[number].alive() ? "came back to life" : "vanished");
  }
  if (before.shark != after.shark || before.shark_direction != after.shark_direction ||
      before.score != after.score) {
    return breach(Kind::kSwim, "a swim changed the shark's cell, direction or score");
  }
  return std::nullopt;
}

std::optional<Breach> check_bite(const Snapshot& before, const Snapshot& after) {
  const int prey = on_grid(after.shark) ? before.occupant[after.shark.index] : 0;
  if (prey < 1 || prey > kFishCount) return breach(Kind::kBite, "the shark bit where no fish is");
  Snapshot expected = before;
  expected.occupant[after.shark.index] = 0;
  expected.fish[prey] = {};
  expected.shark = after.shark;
  expected.shark_direction = before.fish[prey].direction;
  expected.score = static_cast<int16_t>(before.score + prey);
  if (after == expected) return std::nullopt;
  return breach(Kind::kBite, "after eating fish {}, {}", prey,
                describe_difference(expected, after));
}

std::optional<Breach> check_undo(const Snapshot& earlier, const Snapshot& restored) {
  if (earlier == restored) return std::nullopt;
  return breach(Kind::kUndo, "the state is not restored: {}",
                describe_difference(earlier, restored));
}

std::string describe_difference(const Snapshot& expected, const Snapshot& actual) {
  if (actual.shark != expected.shark) {
    return fmt::format("the shark is {} and should be {}", place(actual.shark),
                       place(expected.shark));
  }
  if (actual.shark_direction != expected.shark_direction) {
    return fmt::format("the shark has direction {} and should have {}",
                       number_of(actual.shark_direction), number_of(expected.shark_direction));
  }
  for (int number = 1; number <= kFishCount; ++number) {
    const FishRecord& is = actual.fish[number];
    const FishRecord& ought = expected.fish[number];
    if (is.cell != ought.cell) {
      return fmt::format("fish {} is {} and should be {}", number, place(is.cell),
                         place(ought.cell));
    }
    if (is.direction != ought.direction) {
      return fmt::format("fish {} has direction {} and should have {}", number,
                         number_of(is.direction), number_of(ought.direction));
    }
  }
  for (const Cell cell : kAllCells) {
    if (actual.occupant[cell.index] == expected.occupant[cell.index]) continue;
    return fmt::format("{} holds {} and should hold {}", to_text(cell),
                       occupant_name(actual.occupant[cell.index]),
                       occupant_name(expected.occupant[cell.index]));
  }
  if (actual.score != expected.score) {
    return fmt::format("the score is {} and should be {}", actual.score, expected.score);
  }
  return actual == expected ? "nothing differs" : "the unused record of fish 0 has been written to";
}

}  // namespace sharkcheck
