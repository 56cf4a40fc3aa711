#include "harness/core/explain/trace.h"

#include <fmt/format.h>

#include <cctype>

#include "oracle/rules.h"
#include "support/encoding.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace explain {
namespace {

/// In the order of Moment.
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

int whole_number(std::string_view word) {
  if (const std::optional<int> number = number_in<int>(word)) return *number;
  throw InputError(say("'{word}' is not a number", {{"word", tail(word, 20)}}));
}

/// Whatever does not fit a byte stays out of range, and is then reported as a difference.
uint8_t byte_in(std::string_view word) {
  const int number = whole_number(word);
  return static_cast<uint8_t>(number < 0 || number > 99 ? 99 : number);
}

Observation parse_line(Moment step, std::span<const std::string_view> words) {
  const bool has_lead = words.size() == kCellWords + 1;
  if (!has_lead && (step == Moment::kStepped || words.size() != kCellWords)) {
    const char* sentence = step == Moment::kStepped
                               ? marked(
                                     "expected the fish that moved and 16 pairs of fish and "
                                     "direction, but the count of values is {count}")
                               : marked(
                                     "expected the score and 16 pairs of fish and direction, but "
                                     "the count of values is {count}");
    throw InputError(say(sentence, {{"count", words.size()}}));
  }
  Observation line{step, {{}, kNowhere}};
  if (step == Moment::kStepped) {
    line.fish = whole_number(words[0]);
  } else if (has_lead) {
    line.score = whole_number(words[0]);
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
    } else if (whole_number(who) > 0) {
      line.position.grid[cell] = Square::of(byte_in(who), byte_in(direction));
    }
  }
  return line;
}

Position with_directions_from_1(Position position) {
  const auto raise = [](Direction& direction) {
    direction = direction_of(number_of(direction) + 1);
  };
  raise(position.shark_direction);
  for (Square& square : position.grid.squares) {
    if (square.has_fish()) raise(square.direction);
  }
  return position;
}

/// Whether a trace's first line is nearer the truth with each direction raised by one.
bool counts_from_0(const GameTree::Node& root, const Observation& first) {
  const Position& truth = first.moment == Moment::kSwum ? root.swum : root.position;
  return differing_cells(truth, with_directions_from_1(first.position)).count() <
         differing_cells(truth, first.position).count();
}

/// Words a mismatch as a fault of one line, since its place in the game is only inferred.
void point_at_line(DivergencePicture& divergence, const GameTree& tree, const Alignment& alignment,
                   const Alignment::Mismatch& wrong, const std::string& name) {
  const GameTree::Node& node = tree[wrong.node];
  const Observation& seen = wrong.seen;
  const NamedValues values = {{"name", name},
                              {"line", seen.line},
                              {"place", place_text(node)},
                              {"fish", divergence.fish},
                              {"score", seen.score.value_or(0)},
                              {"right", node.score}};
  const bool is_bite = seen.moment == Moment::kBitten;
  const bool is_turn = seen.moment == Moment::kStepped && wrong.turn;
  divergence.headline =
      say("{name}, line {line}:\nThis is the first line that the rules cannot produce.", values) +
      " " +
      say(is_bite   ? marked("The nearest that they can is the bite {place}.")
          : is_turn ? marked("The nearest that they can is the turn of fish {fish} {place}.")
                    : marked("The nearest that they can is the swim {place}."),
          values);
  divergence.scenes.back().title = say("line {line}", values);
  Messages& notes = divergence.notes;
  if (seen.score.value_or(node.score) != node.score)
    notes.push_back(say("The score is {score} and should be {right}.", values));
  const auto is_seen = [&](int child) { return alignment.last_seen[child] != 0; };
  if (!alignment.gap) {
    notes.emplace_back(say("The lines before it already cover the whole search."));
  } else if (divergence.moment == Moment::kSwum) {
    notes.emplace_back(say("A 'turn' line after each fish's move would show which is first."));
  } else if (is_bite && node.parent >= 0 &&
             std::ranges::any_of(tree[node.parent].children(), is_seen)) {
    notes.emplace_back(say("This bite comes after backtracking: is everything restored?"));
  }
}

}  // namespace

std::string to_text(const Observation& line) {
  std::string text(kKeywords[static_cast<int>(line.moment)]);
  if (line.moment == Moment::kStepped || line.score) {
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

std::vector<Observation> parse_trace(std::string_view bytes, const std::string& name) {
  const std::string text = to_plain_text(bytes);
  const std::vector<std::string_view> rows = split(text, '\n');
  std::vector<Observation> lines;
  size_t usual_words = 0;
  for (size_t number = 1; number <= rows.size(); ++number) {
    const std::vector<std::string_view> words = words_of(rows[number - 1]);
    if (words.size() < kCells) continue;  // Such as "swim done": some other debugging line.
    const auto keyword = std::find(kKeywords.begin(), kKeywords.end(), words[0]);
    if (keyword == kKeywords.end()) continue;
    const bool unfinished = number == rows.size() && !text.ends_with('\n');
    const auto step = static_cast<Moment>(keyword - kKeywords.begin());
    if (unfinished && words.size() < usual_words) break;
    if (step != Moment::kStepped) usual_words = words.size();
    try {
      lines.push_back(parse_line(step, std::span(words).subspan(1)));
      lines.back().line = number;
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: ", name, number) + error.message());
    }
  }
  if (lines.empty()) {
    throw InputError(
        say("{name} has no trace line. One is 'bite' or 'swim', the score, and the fish and "
            "direction of all 16 cells; `sharkcheck explain FILE --trace` prints some.",
            {{"name", name}}));
  }
  // A shark that goes missing is a fault of the program; one that is never there is of the format.
  const auto has_shark = [](const Observation& line) { return line.position.shark != kNowhere; };
  if (std::none_of(lines.begin(), lines.end(), has_shark)) {
    throw InputError(say("{name}:{line}: no cell is marked S, for the shark",
                         {{"name", name}, {"line", lines[0].line}}));
  }
  return lines;
}

DivergencePicture follow_trace(const GameTree& tree, std::string_view bytes,
                               const std::string& name) {
  const std::string shown = tail(printable_line(name), 60);
  Observed observed{say("the trace"), parse_trace(bytes, printable_line(name))};
  std::vector<Observation>& lines = observed.states;
  const size_t count = lines.size();
  const bool from_0 = counts_from_0(tree[0], lines[0]);
  for (Observation& line : lines) {
    if (from_0) line.position = with_directions_from_1(line.position);
  }
  // A loop over all sixteen numbers may print a turn for a fish that has been eaten.
  std::erase_if(lines, [](const Observation& line) {
    return line.moment == Moment::kStepped && !rules::find_fish(line.position.grid, line.fish);
  });

  const Alignment alignment = align(tree, observed);
  DivergencePicture divergence = describe(tree, observed, alignment);
  Messages& notes = divergence.notes;
  const NamedValues values = {
      {"name", shown},
      {"answer", tree.answer()},
      {"lines", say_counted("{count} trace line", "{count} trace lines", count)}};
  if (alignment.mismatch) {
    point_at_line(divergence, tree, alignment, *alignment.mismatch, shown);
    if (from_0) notes.emplace_back(say("Its directions, 0 to 7, are shown here as 1 to 8."));
  } else if (alignment.gap) {
    divergence.headline =
        say("{name}:\nThe rules agree with its {lines}, but it is not complete.", values) + "\n" +
        divergence.headline;
    if (alignment.score == tree.answer())
      notes.emplace_back(say("That does not change the answer to this case."));
    if (divergence.untried && alignment.last_seen[divergence.node] == lines.size())
      notes.emplace_back(say("The trace ends just here, so it may have been cut short."));
  } else {
    divergence.headline =
        say("{name}:\nThe rules agree with its {lines}, and it leaves out no bite that it needs.",
            values);
    notes = {say("If the program does not print {answer}, look at how it records its best score.",
                 values)};
  }
  return divergence;
}

}  // namespace explain

std::string plain_trace(const Case& start, bool steps) {
  const GameTree tree(start);
  std::string text;
  const auto print = [&](const explain::Observation& line) { text += to_text(line) + '\n'; };
  for (const GameTree::Node& node : tree.nodes()) {
    print({Moment::kBitten, node.position, node.score});
    if (steps) {
      for (const explain::FishTurn& turn : explain::turns_of(node))
        print({Moment::kStepped, turn.after, std::nullopt, turn.fish});
    }
    print({Moment::kSwum, node.swum, node.score});
  }
  return text;
}

}  // namespace sharkcheck
