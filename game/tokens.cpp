#include "game/tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr size_t kTokensInRow = 2 * kSide;

struct Problem {
  uint64_t line;
  Message cause;
};

/// In text that is laid out in rows, a row of the wrong length shifts all that follows, so it is
/// the cause to name, and not the repeated fish that it leads to.
std::optional<Problem> find_uneven_row(std::span<const Token> tokens) {
  std::vector<std::pair<uint64_t, size_t>> rows;
  for (const Token& token : tokens) {
    if (rows.empty() || rows.back().first != token.line) rows.emplace_back(token.line, 0);
    ++rows.back().second;
  }
  const auto is_even = [](const auto& row) { return row.second == kTokensInRow; };
  if (std::count_if(rows.begin(), rows.end(), is_even) < 2) return std::nullopt;
  const auto uneven = std::find_if_not(rows.begin(), rows.end(), is_even);
  if (uneven == rows.end()) return std::nullopt;
  return Problem{uneven->first,
                 say(uneven->second < kTokensInRow
                         ? marked("too few numbers: this row has {count}, and a row needs 8")
                         : marked("too many numbers: this row has {count}, and a row needs 8"),
                     {{"count", uneven->second}})};
}

/// Whether the fish (`first` 0) or the directions (`first` 1) all lie from 0 to `count` - 1.
bool looks_zero_based(std::span<const Token> tokens, size_t first, int count) {
  for (size_t at = first; at < tokens.size(); at += 2) {
    if (tokens[at].value < 0 || tokens[at].value >= count) return false;
  }
  return true;
}

Message missing_fish(std::span<const Token> tokens) {
  std::array<bool, kFishCount + 1> present{};
  for (size_t at = 0; at < tokens.size(); at += 2) {
    if (tokens[at].value > 0 && tokens[at].value <= kFishCount) present[tokens[at].value] = true;
  }
  const auto* absent = std::find(present.begin() + 1, present.end(), false);
  return say("Fish {fish} is missing", {{"fish", absent - present.begin()}});
}

std::optional<Problem> find_problem(std::span<const Token> tokens, bool has_shark) {
  std::array<uint64_t, kFishCount + 1> line_of{};  // [0] is the shark's.
  const auto missing = [&] { return has_shark ? "" : missing_fish(tokens); };
  for (size_t at = 0; at < tokens.size(); at += 2) {
    const Token fish = tokens[at];
    const Token direction = tokens[at + 1];
    if (direction.value == Token::kShark) {
      return Problem{direction.line, say("S stands where a direction should be")};
    }
    if (fish.value == 0 && has_shark) {
      if (direction.value == 0) continue;
      return Problem{direction.line, say("an empty cell is written '0 0'")};
    }
    if (fish.value == 0 || fish.value > kFishCount) {
      Message hint;
      if (looks_zero_based(tokens, 0, kFishCount))
        hint = say("The fish look 0-based: add 1 to each");
      if (fish.value == 0 && direction.value == 0) hint = say("A position needs a shark, 'S 1'");
      return Problem{fish.line,
                     joined({say("fish {fish} is out of range (1 to 16)", {{"fish", fish.value}}),
                             missing(), hint},
                            ". ")};
    }
    if (direction.value < 1 || direction.value > kDirections) {
      const bool zero_based = looks_zero_based(tokens, 1, kDirections);
      return Problem{direction.line,
                     joined({say("direction {direction} is out of range (1 to 8)",
                                 {{"direction", direction.value}}),
                             zero_based ? say("The directions look 0-based: add 1 to each") : ""},
                            ". ")};
    }
    const uint64_t first_line = std::exchange(line_of[std::max(fish.value, 0)], fish.line);
    if (first_line == 0) continue;
    if (fish.value == Token::kShark) return Problem{fish.line, say("there is a second shark")};
    return Problem{fish.line, joined({say("fish {fish} is repeated (first on line {line})",
                                          {{"fish", fish.value}, {"line", first_line}}),
                                      missing()},
                                     ". ")};
  }
  return std::nullopt;
}

}  // namespace

void reject_input(const std::string& file, uint64_t line, const Message& cause) {
  throw InputError(fmt::format("{}:{}: ", file, line) + cause);
}

Case assemble_case(std::span<const Token> tokens, const std::string& file) {
  const bool has_shark = std::any_of(tokens.begin(), tokens.end(),
                                     [](Token token) { return token.value == Token::kShark; });
  if (const auto problem = find_problem(tokens, has_shark)) {
    const Problem named = find_uneven_row(tokens).value_or(*problem);
    reject_input(file, named.line, named.cause);
  }
  Position position;
  for (const Cell cell : kAllCells) {
    const int fish = tokens[2 * cell.index].value;
    const int direction = tokens[2 * cell.index + 1].value;
    if (fish == Token::kShark) {
      position.shark = cell;
      position.shark_direction = direction_of(direction);
    } else {
      position.grid[cell] = Square::of(fish, direction);
    }
  }
  if (has_shark) return position;
  return Board{position.grid};
}

void reject_unfinished(std::span<const Token> tokens, bool follows_a_case,
                       const std::string& file) {
  if (const auto row = find_uneven_row(tokens)) reject_input(file, row->line, row->cause);
  if (follows_a_case) {
    reject_input(
        file, tokens.front().line,
        say_counted("{count} number left over after the last board, too few for another (32)",
                    "{count} numbers left over after the last board, too few for another (32)",
                    tokens.size()));
  }
  reject_input(
      file, tokens.back().line,
      say("too few numbers: found {count}, and a board needs 32", {{"count", tokens.size()}}));
}

}  // namespace sharkcheck
