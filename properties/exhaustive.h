#pragma once

#include <string>

#include "properties/driver/driver.h"

namespace sharkcheck {

/// The exhaustive spaces come in this many parts, one for each cell and direction of the shark.
inline constexpr int kExhaustiveParts = kCells * kDirections;

/// One fish with every cell and direction, facing an empty cell, an earlier fish or a later fish
/// with every direction. Each fish's turn is watched.
void check_every_step(Driver& driver, int part);

/// Every placement of up to `most_fish` fish with every direction and in every order of numbers.
/// The numbers themselves, which cannot change the play, go through all combinations by turns.
void check_every_position(Driver& driver, int part, int most_fish);

/// Exactly what each covers, for the report.
std::string describe_every_step();
std::string describe_every_position(int most_fish);

}  // namespace sharkcheck
