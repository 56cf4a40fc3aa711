#include "game/reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "game/plain_board.h"
#include "support/errors.h"

namespace sharkcheck {
namespace {

constexpr size_t kMostIdleCharacters = 1 << 20;
constexpr size_t kMostDigits = 9;
constexpr size_t kLongestQuote = 24;

bool separates(char32_t code) {
  return code < 0x80 &&
         std::string_view(" ,;|\"'[](){}").find(static_cast<char>(code)) != std::string_view::npos;
}

bool is_number(std::string_view word) {
  return !word.empty() && word.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Tells a title, which is skipped, from a row with a typo or in a notation such as "7/6 2/3",
/// which must not be.
class LineCensus {
 public:
  explicit LineCensus(size_t numbers) : numbers_(numbers), figures_(numbers) {}

  void add(std::string_view word) {
    if (word.empty()) return;
    if (is_number(word)) ++numbers_;
    if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
    if (!is_number(word.substr(0, 1))) {
      has_words_ = true;
      return;
    }
    for (size_t at = 0; at < word.size(); ++at) {
      if (is_number(word.substr(at, 1)) && !is_number(word.substr(at + 1, 1))) ++figures_;
    }
  }

  bool is_title() const { return numbers_ <= kSide && figures_ < (has_words_ ? 2 * kSide : kSide); }

 private:
  size_t numbers_;
  size_t figures_;  ///< Runs of digits, in the words that start with one.
  bool has_words_ = false;
};

Message not_a_number(const std::string& word) {
  const std::string shown =
      word.size() > kLongestQuote ? word.substr(0, kLongestQuote) + "..." : word;
  if (word.starts_with('-') && is_number(word.substr(1))) {
    return say("{shown} is out of range: fish and directions count from 1", {{"shown", shown}});
  }
  return say("'{shown}' is not a whole number", {{"shown", shown}});
}

}  // namespace

void CaseReader::reject(const Message& cause) const { reject_input(source_.name(), line_, cause); }

void CaseReader::reject_last_case(const Message& cause) const {
  reject_input(source_.name(), last_case_line_, cause);
}

char32_t CaseReader::next_character() {
  const char32_t code = source_.next();
  if (code < ' ' && code != '\n') {
    reject(say("this is binary data, not text (byte {byte})",
               {{"byte", fmt::format("{:#04x}", static_cast<int>(code))}}));
  }
  if (++idle_characters_ > kMostIdleCharacters) {
    reject(say("no board in over a million characters, which is the limit"));
  }
  return code;
}

CaseReader::Word CaseReader::next_word() {
  Word word;
  bool in_comment = false;
  while (true) {
    const char32_t code = next_character();
    ended_ = code == TextStream::kEnd;
    if (ended_ || code == '\n') {
      word.ends_line = true;
      return word;
    }
    in_comment = in_comment || code == '#';
    if (in_comment) continue;
    if (!separates(code)) {
      word.text += code < 0x7f ? static_cast<char>(code) : '?';
    } else if (!word.text.empty()) {
      return word;
    }
  }
}

std::optional<int> CaseReader::value_of(const std::string& word) const {
  if (word == "S" || word == "s") return Token::kShark;
  if (!is_number(word)) return std::nullopt;
  if (word.size() > kMostDigits) {
    reject(say("the number {number}... is far too large: fish go up to 16, directions to 8",
               {{"number", word.substr(0, kMostDigits)}}));
  }
  return std::stoi(word);
}

void CaseReader::end_line() {
  if (!ended_) ++line_;
}

void CaseReader::skip_title(const Word& first) {
  const size_t numbers = std::count_if(tokens_.begin(), tokens_.end(),
                                       [&](Token token) { return token.line == line_; });
  const bool inside_case = numbers < tokens_.size();
  LineCensus census(numbers);
  census.add(first.text);
  for (Word word = first; !word.ends_line;) {
    word = next_word();
    census.add(word.text);
  }
  if (!census.is_title() || last_case_line_ == line_) reject(not_a_number(first.text));
  if (inside_case) {
    reject(say("{problem}, and the board that starts on line {line} has too few numbers",
               {{"problem", not_a_number(first.text)}, {"line", tokens_.front().line}}));
  }
  tokens_.clear();
  saw_text_ = true;
  end_line();
}

std::optional<Case> CaseReader::next() {
  std::optional<Case> start(std::in_place);
  const std::string_view text = source_.buffered().substr(0, kMostIdleCharacters);
  if (const auto extent = scan_plain_board(text, std::get<Board>(*start))) {
    source_.skip(extent->bytes);
    last_case_line_ = line_ + extent->last_line;
    line_ += extent->line_breaks;
  } else {
    start = next_by_words();
  }
  return start;
}

std::optional<Case> CaseReader::next_by_words() {
  while (!ended_) {
    const Word word = next_word();
    if (!word.text.empty()) {
      const std::optional<int> value = value_of(word.text);
      if (!value) {
        skip_title(word);
        continue;
      }
      tokens_.push_back({*value, line_});
    }
    const uint64_t line = line_;
    if (word.ends_line) end_line();
    if (tokens_.size() == kTokensInCase) {
      const Case start = assemble_case(tokens_, source_.name());
      tokens_.clear();
      last_case_line_ = line;
      idle_characters_ = 0;
      return start;
    }
  }
  if (!tokens_.empty()) reject_unfinished(tokens_, last_case_line_ != 0, source_.name());
  if (last_case_line_ == 0) {
    reject_input(
        source_.name(), 1,
        saw_text_ ? say("no board here, only text") : say("no board here: the input is empty"));
  }
  return std::nullopt;
}

std::vector<Case> parse_cases(std::string_view text, const std::string& name) {
  CaseReader reader(text, name);
  std::vector<Case> cases;
  while (const auto start = reader.next()) cases.push_back(*start);
  return cases;
}

Case parse_case(std::string_view text, const std::string& name) {
  const std::vector<Case> cases = parse_cases(text, name);
  if (cases.size() != 1) {
    throw InputError(say_counted("{file}: holds {count} case, and one is needed",
                                 "{file}: holds {count} cases, and one is needed", cases.size(),
                                 {{"file", name}}));
  }
  return cases.front();
}

Board parse_board(std::string_view text, const std::string& name) {
  const Case start = parse_case(text, name);
  if (!is_board(start))
    throw InputError(
        say("{name}: is a mid-game position, and a board is needed", {{"name", name}}));
  return std::get<Board>(start);
}

}  // namespace sharkcheck
