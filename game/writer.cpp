#include "game/writer.h"

#include <ostream>

#include "support/message.h"

namespace sharkcheck {
namespace {

constexpr int kNoShark = -1;

void append_grid(const Grid& grid, int shark, Direction shark_direction, std::string& text) {
  std::array<char, kCells * sizeof "16 8"> buffer;
  char* end = buffer.data();
  for (const Cell cell : kAllCells) {
    const Square square = grid[cell];
    const bool is_shark = cell.index == shark;
    *end = '1';
    end += square.fish >= 10 ? 1 : 0;
    *end++ = is_shark ? 'S' : static_cast<char>('0' + square.fish % 10);
    *end++ = ' ';
    *end++ = static_cast<char>('0' + number_of(is_shark ? shark_direction : square.direction));
    *end++ = cell.column() == kSide - 1 ? '\n' : ' ';
  }
  text.append(buffer.data(), end - buffer.data());
}

}  // namespace

void append_text(const Board& board, std::string& text) {
  append_grid(board.grid, kNoShark, Direction::kNone, text);
}

std::string to_text(const Case& start) {
  std::string text;
  if (const auto* position = std::get_if<Position>(&start)) {
    append_grid(position->grid, position->shark.index, position->shark_direction, text);
  } else {
    append_text(std::get<Board>(start), text);
  }
  return text;
}

std::string to_text(Cell cell) {
  return "(" + std::to_string(cell.row()) + "," + std::to_string(cell.column()) + ")";
}

std::string to_text(const Route& route) {
  std::string text;
  for (const Cell cell : route) {
    if (!text.empty()) text += ' ';
    text += to_text(cell);
  }
  return text;
}

std::ostream& operator<<(std::ostream& out, const Case& start) {
  return out << '\n' << to_text(start);
}
std::ostream& operator<<(std::ostream& out, const Board& board) { return out << Case(board); }
std::ostream& operator<<(std::ostream& out, const Position& position) {
  return out << Case(position);
}
std::ostream& operator<<(std::ostream& out, Cell cell) { return out << to_text(cell); }
std::ostream& operator<<(std::ostream& out, const Route& route) { return out << to_text(route); }

const char* name_of(Direction direction) {
  static constexpr std::array kNames = {
      marked("nowhere"),    marked("up"),        marked("up-left"),
      marked("left"),       marked("down-left"), marked("down"),
      marked("down-right"), marked("right"),     marked("up-right")};
  return kNames[number_of(direction) <= kDirections ? number_of(direction) : 0];
}

}  // namespace sharkcheck
