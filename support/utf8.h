#pragma once

#include <cstdint>
#include <string_view>

namespace sharkcheck {

struct Utf8Character {
  char32_t code;  ///< The first byte itself, if the character is not valid.
  int length;
  bool valid;
};

/// The first character of `text`, which must not be empty.
constexpr Utf8Character decode_utf8(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return {lead, 1, true};
  const Utf8Character stray{lead, 1, false};
  if (lead < 0xc2 || lead > 0xf4) return stray;
  const int length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (text.size() < static_cast<size_t>(length)) return stray;
  char32_t code = lead & (0x7f >> length);
  for (int at = 1; at < length; ++at) {
    if ((text[at] & 0xc0) != 0x80) return stray;
    code = code << 6 | (text[at] & 0x3f);
  }
  const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  const bool surrogate = code >= 0xd800 && code < 0xe000;
  return overlong || surrogate || code > 0x10ffff ? stray : Utf8Character{code, length, true};
}

}  // namespace sharkcheck
