#include "tests/helpers/known.h"

#include "game/reader.h"
#include "support/text.h"

namespace sharkcheck {

const std::vector<KnownBoard>& known_boards() {
  static const std::vector<KnownBoard> boards = [] {
    std::vector<KnownBoard> all;
    const std::string text = read_file(source_root() / "tests/helpers/known_answers.txt");
    for (const std::string_view line : split(text, '\n')) {
      if (line.starts_with('#')) continue;
      const auto fields = split(line, '|');
      const auto number = [&](int field) { return std::stoi(std::string(fields.at(field))); };
      all.push_back({parse_board(fields[0]), number(1), number(2), number(3)});
    }
    return all;
  }();
  return boards;
}

fs::path source_root() { return SOURCE_ROOT; }
fs::path binary_root() { return BINARY_ROOT; }

}  // namespace sharkcheck
