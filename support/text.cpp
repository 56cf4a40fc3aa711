#include "support/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "support/utf8.h"

namespace sharkcheck {
namespace {

bool is_harmless(char32_t code) {
  const bool control = code < 0x20 || (code >= 0x7f && code < 0xa0);
  const bool reorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return !control && !reorders && code != 0xfffe && code != 0xffff;
}

std::string escape(std::string_view text, bool keep_lines) {
  std::string result;
  while (!text.empty()) {
    const Utf8Character next = decode_utf8(text);
    const bool layout = next.code == '\t' || (keep_lines && next.code == '\n');
    if (next.valid && (layout || is_harmless(next.code))) {
      result += text.substr(0, next.length);
    } else if (next.code == '\n') {
      result += "\\n";
    } else {
      for (const char byte : text.substr(0, next.length)) {
        result += fmt::format("\\x{:02x}", static_cast<uint8_t>(byte));
      }
    }
    text.remove_prefix(next.length);
  }
  return result;
}

size_t count_characters(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xc0) != 0x80; });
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

std::string printable(std::string_view text) { return escape(text, true); }

std::string printable_line(std::string_view text) { return escape(text, false); }

std::string shell_quote(std::string_view word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string_view::npos) {
    return std::string(word);
  }
  const bool needs_escapes = printable_line(word) != word;
  std::string inner;
  for (const char byte : word) {
    if (byte == '\'') {
      inner += needs_escapes ? "\\'" : "'\\''";
    } else {
      inner.append(byte == '\\' && needs_escapes ? 2 : 1, byte);
    }
  }
  return needs_escapes ? "$'" + printable_line(inner) + "'" : "'" + inner + "'";
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n\v\f";
  const size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    pieces.push_back(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(text.size(), pieces.back().size() + 1));
  }
  return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string result;
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) result += separator;
    result += piece;
  }
  return result;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  if (from.empty()) return std::string(text);
  std::string result;
  for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string tail(std::string_view text, size_t limit) {
  if (text.size() <= limit) return std::string(text);
  return "..." + std::string(text.substr(text.size() - limit));
}

std::string wrap(std::string_view text, std::string_view prefix, size_t width) {
  std::string result;
  for (const std::string_view paragraph : split(text, '\n')) {
    result += prefix;
    const size_t margin = count_characters(prefix);
    size_t column = margin;
    bool first = true;
    for (const std::string_view word : split(paragraph, ' ')) {
      const size_t length = count_characters(word);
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

std::string hang(const std::string& label, std::string_view text, size_t column) {
  std::string lines = wrap(text, std::string(column, ' '));
  if (lines.empty() || label.size() >= column) return label + "\n" + lines;
  return lines.replace(0, label.size(), label);
}

std::string with_commas(uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string counted(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string suggestion(std::string_view mistyped, const std::vector<std::string>& names) {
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
  return nearest == nullptr ? "" : fmt::format(" Did you mean '{}'?", *nearest);
}

}  // namespace sharkcheck
