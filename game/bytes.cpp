#include "game/bytes.h"

#include <algorithm>

namespace sharkcheck {
namespace {

constexpr uint8_t kMidGame = 0x80;
constexpr uint8_t kEmpty = 0x08;

}  // namespace

Case decode_case(std::span<const uint8_t> bytes) {
  std::array<uint8_t, kCaseBytes> padded{};
  std::copy_n(bytes.begin(), std::min(bytes.size(), kCaseBytes), padded.begin());
  const bool mid_game = (padded[0] & kMidGame) != 0;
  Position position{{}, Cell::of(padded[0] & 15), direction_of((padded[0] >> 4 & 7) + 1)};
  std::array<bool, kFishCount> taken{};
  for (const Cell cell : kAllCells) {
    const uint8_t byte = padded[1 + cell.index];
    if (mid_game && (cell == position.shark || (byte & kEmpty) != 0)) continue;
    int fish = byte >> 4;
    while (taken[fish]) fish = (fish + 1) % kFishCount;
    taken[fish] = true;
    position.grid[cell] = Square::of(fish + 1, (byte & 7) + 1);
  }
  if (mid_game) return position;
  return Board{position.grid};
}

std::array<uint8_t, kCaseBytes> encode_case(const Case& start) {
  std::array<uint8_t, kCaseBytes> bytes{};
  if (const auto* position = std::get_if<Position>(&start)) {
    bytes[0] = kMidGame | (number_of(position->shark_direction) - 1) << 4 | position->shark.index;
  }
  for (const Cell cell : kAllCells) {
    const Square square = grid_of(start)[cell];
    bytes[1 + cell.index] =
        square.has_fish() ? (square.fish - 1) << 4 | (number_of(square.direction) - 1) : kEmpty;
  }
  return bytes;
}

}  // namespace sharkcheck
