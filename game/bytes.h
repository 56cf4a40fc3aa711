#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "sharkcheck/game/board.h"

// The form in which fuzzers see a case. Their artifacts are kept, so it must never change.
//
// Byte 0: 1dddcccc for a position whose shark is on cell c and faces d + 1; 0xxxxxxx for a board.
// Bytes 1 to 16, one a cell: nnnneddd for fish n + 1 (or the next free number) facing d + 1. In a
// position, e makes the cell empty. Missing bytes count as zero.

namespace sharkcheck {

inline constexpr size_t kCaseBytes = 1 + kCells;

/// Any bytes give a legal case.
Case decode_case(std::span<const uint8_t> bytes);

std::array<uint8_t, kCaseBytes> encode_case(const Case& start);

}  // namespace sharkcheck
