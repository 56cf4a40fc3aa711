#include "game/plain_board.h"

namespace sharkcheck {
namespace {

/// The value of a digit. Any other character gives more than 9.
unsigned digit(char character) { return static_cast<unsigned char>(character) - unsigned{'0'}; }

constexpr std::array<bool, 256> kIsBlank = [] {
  std::array<bool, 256> table{};
  table[' '] = table['\t'] = table[','] = table['\n'] = true;
  return table;
}();

struct Cursor {
  const char* at;
  const char* end;
  size_t line_breaks = 0;

  bool has(ptrdiff_t bytes) const { return end - at >= bytes; }

  bool skip_blank() {
    if (!has(1)) return false;
    if (!kIsBlank[static_cast<unsigned char>(*at)]) [[unlikely]] {
      if (*at != '\r' || !has(2) || at[1] != '\n') return false;
      ++at;
    }
    line_breaks += *at++ == '\n' ? 1 : 0;
    return true;
  }

  /// Moves on to a digit that is not the last byte of the text.
  bool find_digit() {
    while (has(2)) {
      if (digit(*at) <= 9) [[likely]]
        return true;
      if (!skip_blank()) break;
    }
    return false;
  }

  /// One or two digits. Which it is cannot be predicted, so this does not branch on it.
  unsigned take_number() {
    const unsigned first = digit(at[0]);
    const unsigned second = digit(at[1]);
    const unsigned is_long = second <= 9 ? 1 : 0;
    at += 1 + is_long;
    return first + (-is_long & (9 * first + second));
  }
};

}  // namespace

std::optional<Extent> scan_plain_board(std::string_view text, Board& board) {
  Cursor cursor{text.data(), text.data() + text.size()};
  unsigned seen = 0;
  size_t last_line = 0;
  for (Square& square : board.grid.squares) {
    if (!cursor.find_digit()) return std::nullopt;
    const unsigned fish = cursor.take_number();
    if (fish - 1 >= kFishCount || !cursor.skip_blank() || !cursor.find_digit()) return std::nullopt;
    const unsigned direction = digit(*cursor.at++);
    last_line = cursor.line_breaks;
    if (direction - 1 >= kDirections || !cursor.skip_blank()) return std::nullopt;
    seen |= 1U << (fish - 1);
    square = Square::of(static_cast<int>(fish), static_cast<int>(direction));
  }
  if (seen != (1U << kFishCount) - 1) return std::nullopt;
  return Extent{static_cast<size_t>(cursor.at - text.data()), cursor.line_breaks, last_line};
}

}  // namespace sharkcheck
