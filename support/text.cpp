#include "support/text.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <numeric>

namespace sharkcheck {
namespace {

bool is_harmless(char32_t code) {
  const bool control = code < 0x20 || (code >= 0x7f && code < 0xa0);
  const bool reorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return !control && !reorders && code != 0xfffe && code != 0xffff;
}

/// Spells each byte of a harmful character, and each stray byte, in the format `spelling`.
std::string escape(std::string_view text, const char* spelling) {
  std::string result;
  for (size_t start = 0, end = 0; start < text.size(); start = end) {
    UChar32 code = 0;
    U8_NEXT(text, end, text.size(), code);
    const bool keeps = code == '\t' || code == '\n' || (code >= 0 && is_harmless(code));
    for (const char byte : text.substr(start, end - start)) {
      result += keeps ? std::string(1, byte) : fmt::format(fmt::runtime(spelling), byte & 0xff);
    }
  }
  return result;
}

size_t columns_of(UChar32 code) {
  // The vowel and the last consonant of a decomposed Hangul syllable lie within its first.
  const int syllable = u_getIntPropertyValue(code, UCHAR_HANGUL_SYLLABLE_TYPE);
  if (syllable == U_HST_VOWEL_JAMO || syllable == U_HST_TRAILING_JAMO ||
      (U_GET_GC_MASK(code) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0)
    return 0;
  const int width = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t at = 1; at <= to.size(); ++at) {
      const size_t replaced = diagonal + (letter == to[at - 1] ? 0 : 1);
      diagonal = row[at];
      row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string printable(std::string_view text) { return escape(text, "\\x{:02x}"); }

std::string printable_line(std::string_view text) { return replaced(printable(text), "\n", "\\n"); }

std::string shell_quote(std::string_view word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string_view::npos) {
    return std::string(word);
  }
  if (printable_line(word) == word) return "'" + replaced(word, "'", R"('\'')") + "'";
  // sh has no $'...', and $(...) drops final line feeds. The default IFS ends in one.
  if (word.ends_with('\n')) return shell_quote(word.substr(0, word.size() - 1)) + R"("${IFS#??}")";
  const std::string escaped = escape(replaced(word, "\\", "\\\\"), "\\0{:03o}");
  return "\"$(printf %b " + shell_quote(replaced(escaped, "\n", "\\n")) + ")\"";
}

std::string_view trim(std::string_view text) {
  return boost::trim_copy_if(text, [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); });
}

std::string lowercase(std::string_view text) {
  return boost::to_lower_copy(std::string(text), std::locale::classic());
}

bool is_among(std::string_view word, std::string_view words) {
  return std::ranges::count(split(words, ' '), word) > 0;
}

std::string_view text_after(std::string_view text, std::string_view marker, std::string_view ends) {
  if (!contains(text, marker)) return {};
  text.remove_prefix(text.find(marker) + marker.size());
  return text.substr(0, text.find_first_of(ends));
}

std::string_view environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  boost::split(pieces, text, [=](char character) { return character == separator; });
  if (pieces.back().empty()) pieces.pop_back();
  return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  return boost::join(pieces, separator);
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  return boost::replace_all_copy(std::string(text), from, to);
}

std::string tail(std::string_view text, size_t limit) {
  if (text.size() <= limit) return std::string(text);
  text.remove_prefix(text.size() - limit);
  while (!text.empty() && U8_IS_TRAIL(text[0])) text.remove_prefix(1);
  return "..." + std::string(text);
}

size_t width_of(std::string_view text) {
  size_t width = 0;
  for (size_t at = 0; at < text.size();) {
    UChar32 code = 0;
    U8_NEXT_OR_FFFD(text, at, text.size(), code);
    width += columns_of(code);
  }
  return width;
}

std::string padded(std::string_view text, size_t width) {
  return std::string(text).append(width - std::min(width, width_of(text)), ' ');
}

std::string cut_to(std::string_view text, size_t width) {
  if (width_of(text) <= width) return std::string(text);
  constexpr std::string_view kMark = "...";
  size_t kept = 0;
  for (size_t end = 0; width_of(text.substr(0, end)) + kMark.size() <= width;) {
    kept = end;
    U8_FWD_1(text, end, text.size());
  }
  return std::string(text.substr(0, kept)).append(kMark);
}

std::string wrap(std::string_view text, std::string_view prefix, size_t width) {
  std::string result;
  for (const std::string_view paragraph : split(text, '\n')) {
    result += prefix;
    const size_t margin = width_of(prefix);
    size_t column = margin;
    bool first = true;
    for (const std::string_view word : split(paragraph, ' ')) {
      const size_t length = width_of(word);
      if (!first && column + 1 + length > width) {
        result.append("\n").append(prefix);
        column = margin;
      } else if (!first) {
        result += ' ';
        ++column;
      }
      result += word;
      column += length;
      first = false;
    }
    result += '\n';
  }
  return result;
}

std::string indented(std::string_view text, std::string_view prefix) {
  std::string result;
  for (const std::string_view line : split(text, '\n')) {
    result.append(line.empty() ? trim(prefix) : prefix).append(line).append("\n");
  }
  return result;
}

std::string hang(const std::string& label, std::string_view text, size_t column) {
  std::string lines = wrap(text, std::string(column, ' '));
  if (lines.empty() || width_of(label) >= column) return label + "\n" + lines;
  return lines.replace(0, width_of(label), label);
}

std::string with_commas(uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string counted(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

Message suggestion(std::string_view mistyped, const std::vector<std::string>& names) {
  mistyped = mistyped.substr(0, 100);
  const std::string* nearest = nullptr;
  size_t least = std::max<size_t>(2, mistyped.size() / 3) + 1;
  for (const std::string& name : names) {
    size_t distance = edit_distance(mistyped, name);
    if (mistyped.size() >= 4 && name.find(mistyped) != std::string::npos) {
      distance = std::min<size_t>(distance, name.ends_with(mistyped) ? 1 : 2);
    }
    if (distance < least) {
      least = distance;
      nearest = &name;
    }
  }
  return nearest == nullptr ? "" : " " + say("Did you mean '{name}'?", {{"name", *nearest}});
}

}  // namespace sharkcheck
