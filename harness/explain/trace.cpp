#include "harness/explain/trace.h"

#include <fmt/format.h>

#include <cctype>
#include <charconv>

#include "harness/explain/explain.h"
#include "harness/explain/narration.h"
#include "support/encoding.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace explain {
namespace {

using Step = TraceLine::Step;

constexpr std::array<std::string_view, 3> kKeywords = {"bite", "turn", "swim"};
constexpr size_t kCellWords = 2 * kCells;

/// Punctuation counts as space, so that a language's own way of printing a list will do.
std::vector<std::string_view> words_of(std::string_view line) {
  const auto in_word = [](unsigned char letter) { return std::isalnum(letter) || letter == '-'; };
  std::vector<std::string_view> words;
  for (auto at = line.begin(); at != line.end();) {
    const auto first = std::find_if(at, line.end(), in_word);
    at = std::find_if_not(first, line.end(), in_word);
    if (first != at) words.emplace_back(first, at);
  }
  return words;
}

int number_in(std::string_view word) {
  int number = 0;
  const auto parsed = std::from_chars(word.data(), word.data() + word.size(), number);
  if (parsed.ec != std::errc{} || parsed.ptr != word.data() + word.size()) {
    throw InputError("'" + tail(word, 20) + "' is not a number");
  }
  return number;
}

/// Whatever does not fit a byte stays out of range, and is then reported as a difference.
uint8_t byte_in(std::string_view word) {
  const int number = number_in(word);
  return static_cast<uint8_t>(number < 0 || number > 99 ? 99 : number);
}

TraceLine parse_line(Step step, std::span<const std::string_view> words) {
  const bool has_lead = words.size() == kCellWords + 1;
  if (!has_lead && (step == Step::kTurn || words.size() != kCellWords)) {
    throw InputError(fmt::format("expected {} and 16 pairs of fish and direction, but found {}",
                                 step == Step::kTurn ? "the fish that moved" : "the score",
                                 counted(words.size(), "value")));
  }
  TraceLine line{step, {{}, kNowhere}};
  if (step == Step::kTurn) {
    line.fish = number_in(words[0]);
  } else if (has_lead) {
    line.score = number_in(words[0]);
  }
  words = words.last(kCellWords);
  for (const Cell cell : kAllCells) {
    const std::string_view who = words[2 * cell.index];
    const std::string_view direction = words[2 * cell.index + 1];
    const bool is_shark = who == "S" || who == "s";
    if (is_shark && line.position.shark != kNowhere) {
      line.position.grid[cell] = {kExtraShark, direction_of(byte_in(direction))};
    } else if (is_shark) {
      line.position.shark = cell;
      line.position.shark_direction = direction_of(byte_in(direction));
    } else if (number_in(who) > 0) {
      line.position.grid[cell] = Square::of(byte_in(who), byte_in(direction));
    }
  }
  return line;
}

}  // namespace

std::vector<TraceLine> lines_of(const GameTree::Node& node, bool steps) {
  std::vector<TraceLine> lines = {{Step::kBite, node.position, node.score}};
  if (steps) {
    for (const FishTurn& turn : turns_of(node)) {
      lines.push_back({Step::kTurn, turn.after, std::nullopt, turn.fish});
    }
  }
  lines.push_back({Step::kSwim, node.swum, node.score});
  return lines;
}

std::string to_text(const TraceLine& line) {
  std::string text(kKeywords[static_cast<int>(line.step)]);
  if (line.step == Step::kTurn || line.score) {
    text += fmt::format(" {}", line.score.value_or(line.fish));
  }
  for (const Cell cell : kAllCells) {
    const Square square = line.position.grid[cell];
    text += cell == line.position.shark
                ? fmt::format(" S:{}", number_of(line.position.shark_direction))
                : fmt::format(" {}:{}", square.fish, number_of(square.direction));
  }
  return text;
}

std::vector<TraceLine> parse_trace(std::string_view bytes, const std::string& name) {
  const std::string text = to_plain_text(bytes);
  const std::vector<std::string_view> rows = split(text, '\n');
  std::vector<TraceLine> lines;
  size_t usual_words = 0;
  for (size_t number = 1; number <= rows.size(); ++number) {
    const std::vector<std::string_view> words = words_of(rows[number - 1]);
    if (words.size() < kCells) continue;  // Such as "swim done": some other debugging line.
    const auto keyword = std::find(kKeywords.begin(), kKeywords.end(), words[0]);
    if (keyword == kKeywords.end()) continue;
    const bool unfinished = number == rows.size() && !text.ends_with('\n');
    const auto step = static_cast<Step>(keyword - kKeywords.begin());
    if (unfinished && words.size() < usual_words) break;
    if (step != Step::kTurn) usual_words = words.size();
    try {
      lines.push_back(parse_line(step, std::span(words).subspan(1)));
      lines.back().number = number;
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", name, number, error.what()));
    }
  }
  if (lines.empty()) {
    throw InputError(name +
                     " has no trace line. One is 'bite' or 'swim', the score, and the fish and "
                     "direction of all 16 cells; `sharkcheck explain FILE --trace` prints some.");
  }
  // A shark that goes missing is a fault of the program; one that is never there is of the format.
  const auto has_shark = [](const TraceLine& line) { return line.position.shark != kNowhere; };
  if (std::none_of(lines.begin(), lines.end(), has_shark)) {
    throw InputError(
        fmt::format("{}:{}: no cell is marked S, for the shark", name, lines[0].number));
  }
  return lines;
}

}  // namespace explain

std::string plain_trace(const Case& start, bool steps) {
  const GameTree tree(start);
  std::string text;
  for (const GameTree::Node& node : tree.nodes()) {
    for (const explain::TraceLine& line : explain::lines_of(node, steps)) {
      text += explain::to_text(line) + '\n';
    }
  }
  return text;
}

}  // namespace sharkcheck
