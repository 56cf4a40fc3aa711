#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/message.h"

namespace sharkcheck {

/// Someone else's text, made safe for a terminal, XML or JSON: valid UTF-8 in which control
/// characters, direction overrides and stray bytes are spelled as \xNN. Keeps line feeds and tabs.
std::string printable(std::string_view text);

/// As printable(), with line feeds spelled as \n.
std::string printable_line(std::string_view text);

/// `word` as one argument of a POSIX shell command. The result is printable and on one line.
std::string shell_quote(std::string_view word);

using Words = std::vector<std::string>;

std::string_view trim(std::string_view text);
/// Changes only the letters of ASCII.
std::string lowercase(std::string_view text);

/// `part` is a text or a character.
bool contains(std::string_view text, const auto& part) { return text.find(part) != text.npos; }
/// Whether it is one of `words`, which have a space between each two.
bool is_among(std::string_view word, std::string_view words);
/// What follows the first `marker`, up to one of `ends`. Empty if there is no marker.
std::string_view text_after(std::string_view text, std::string_view marker,
                            std::string_view ends = "\n");

/// Nothing unless all of `word` is a decimal number that fits.
template <class Number = int64_t>
std::optional<Number> number_in(std::string_view word) {
  Number number = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
  return error == std::errc() && end == word.end() ? std::optional(number) : std::nullopt;
}

/// Empty if it is not set.
std::string_view environment_variable(const char* name);

/// The pieces between separators. A separator at the very end starts no further piece.
std::vector<std::string_view> split(std::string_view text, char separator);

std::string join(const std::vector<std::string>& pieces, std::string_view separator);

/// `text` with `to` in place of each `from`. An empty `from` matches nothing.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

/// The last `limit` bytes, marked with "..." if anything was cut.
std::string tail(std::string_view text, size_t limit);

/// The columns that a line takes in a terminal: two for a wide character, such as a Hangul one.
size_t width_of(std::string_view text);

/// With spaces after it, up to `width` columns.
std::string padded(std::string_view text, size_t width);

/// The start of a line, which ends in "..." if it had to be cut to fit `width` columns.
std::string cut_to(std::string_view text, size_t width);

/// Breaks at spaces so that lines fit `width` columns. Every line gets `prefix` and a line feed.
std::string wrap(std::string_view text, std::string_view prefix = "", size_t width = 80);

/// Each line of `text` after `prefix`.
std::string indented(std::string_view text, std::string_view prefix);

/// `text` wrapped from `column` on, with `label` to its left, or above it if that is too long.
std::string hang(const std::string& label, std::string_view text, size_t column);

/// 1234567 as "1,234,567".
std::string with_commas(uint64_t number);

/// "1 board", "1,200 boards".
std::string counted(uint64_t count, std::string_view noun);

/// " Did you mean 'NAME'?" for the nearest of `names`, or nothing if none is near.
Message suggestion(std::string_view mistyped, const std::vector<std::string>& names);

}  // namespace sharkcheck
