#pragma once

#include <cstdint>
#include <span>

// Changes a fuzzer's input as a case, not as bytes. All write the case to the front of `out`,
// which has room for kCaseBytes, and leave the rest alone.

namespace sharkcheck {

/// The next board of the directed search, which the first `seed` starts.
void draw_directed_input(uint8_t* out, unsigned seed);

/// Makes small edits, jumps into the middle of the game, or draws any position at all.
void mutate_input(std::span<const uint8_t> input, uint8_t* out, unsigned seed);

void cross_inputs(std::span<const uint8_t> first, std::span<const uint8_t> second, uint8_t* out,
                  unsigned seed);

}  // namespace sharkcheck
