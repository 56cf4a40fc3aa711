#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <string>

#include "harness/core/explain/explain.h"
#include "support/text.h"
#include "tests/helpers/known.h"

namespace sharkcheck {

inline constexpr Style kPlain{false, false};
inline constexpr Style kArrows{true, false};

inline const Board& first_sample() { return known_boards()[0].board; }

/// With its line breaks as spaces, so that a test does not depend on where a sentence wraps.
inline std::string flowed(std::string text) {
  std::replace(text.begin(), text.end(), '\n', ' ');
  return text;
}

inline void expect_fits(const std::string& text, Style style) {
  for (const std::string_view line : split(text, '\n')) {
    const auto starts_character = [](char byte) { return (byte & 0xc0) != 0x80; };
    EXPECT_LE(std::count_if(line.begin(), line.end(), starts_character), 80) << line;
    const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~'; };
    EXPECT_TRUE(style.unicode || std::all_of(line.begin(), line.end(), is_plain)) << line;
  }
}

}  // namespace sharkcheck
