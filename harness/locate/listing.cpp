#include "harness/locate/listing.h"

#include <algorithm>

#include "support/text.h"

namespace sharkcheck::follow {
namespace {

bool is_word(SourceToken token) { return std::ispunct(token[0] & 0xff) == 0 || token[0] == '_'; }

/// Drops `words` from the front of `rest`, if they are there.
bool take(std::span<const SourceToken>& rest, std::initializer_list<std::string_view> words) {
  if (rest.size() < words.size() || !std::equal(words.begin(), words.end(), rest.begin())) {
    return false;
  }
  rest = rest.subspan(words.size());
  return true;
}

bool is_assigned(std::span<const SourceToken> rest) {
  return take(rest, {"="}) && !take(rest, {"="});
}

/// The first `=` that compares nothing, or the end.
const SourceToken* first_assignment(std::span<const SourceToken> all) {
  for (size_t at = 1; at < all.size(); ++at) {
    const bool compares = std::string_view("=!<>").find(all[at - 1]) != std::string_view::npos;
    if (!compares && is_assigned(all.subspan(at))) return &all[at];
  }
  return all.data() + all.size();
}

/// Whether what comes before `rest` is assigned to, alone or as in `a, b = b, a`.
bool is_target(std::span<const SourceToken> line, std::span<const SourceToken> rest) {
  if (is_assigned(rest)) return true;
  const SourceToken* sign = first_assignment(line);
  return !rest.empty() && (rest[0] == "," || rest[0] == "]") && rest.data() < sign &&
         sign != line.data() + line.size() && std::find(rest.data(), sign, ")") == sign;
}

}  // namespace

Listing::Listing(const Source& source, Syntax syntax, const Trace& trace)
    : trace_(trace), tokens_(tokens_of(source.text, syntax)), lines_(2) {
  const char* counted_to = source.text.data();
  for (const SourceToken& token : tokens_) {
    for (; counted_to < token.data(); ++counted_to) {
      if (*counted_to == '\n' || (*counted_to == '\r' && counted_to[1] != '\n')) {
        lines_.emplace_back();
      }
    }
    lines_.back() = {&token - lines_.back().size(), &token + 1};
  }
  statements_ = lines_;
  int open = 0;
  for (int line = 1, first = 1; line <= last_line(); ++line) {
    if (lines_[line].empty()) continue;
    if (open == 0) first = line;
    for (const SourceToken token : lines_[line]) {
      open += token == "(" || token == "[" ? 1 : token == ")" || token == "]" ? -1 : 0;
    }
    // The body of a function that is handed to another has statements of its own.
    if (open < 0 || lines_[line].back() == "{" || lines_[line].back() == ";") open = 0;
    if (open > 0) continue;
    std::fill(&statements_[first], &statements_[line] + 1,
              std::span(lines_[first].data(), &lines_[line].back() + 1));
  }
}

std::span<const SourceToken> Listing::statement(int line) const {
  return statements_[line > 0 && line <= last_line() ? line : 0];
}

bool Listing::is_test(int line) const {
  const auto all = statement(line);
  return has(line, {"if", "elif", "while", "?", "&", "|"}) ||
         (!all.empty() && (all[0] == "if" || all[0] == "elif" || all[0] == "while"));
}

std::span<const SourceToken> Listing::tokens(int line) const {
  return lines_[line > 0 && line <= last_line() ? line : 0];
}

bool Listing::has(int line, std::initializer_list<std::string_view> words) const {
  const auto all = tokens(line);
  return std::find_first_of(all.begin(), all.end(), words.begin(), words.end()) != all.end();
}

bool Listing::mentions(int line, Key name) const {
  const auto all = tokens(line);
  return std::any_of(all.begin(), all.end(),
                     [&](SourceToken token) { return key_of(token) == name; });
}

bool Listing::orders(int line) const {
  const auto all = tokens(line);
  for (size_t at = 1; at < all.size(); ++at) {
    const bool is_arrow = all[at - 1] == "-" || all[at - 1] == "=";
    if (all[at] == "<" || (all[at] == ">" && !is_arrow)) return true;
  }
  return false;
}

bool Listing::equates(int line) const {
  const auto all = tokens(line);
  return std::adjacent_find(all.begin(), all.end(), [](SourceToken one, SourceToken next) {
           return (one == "=" || one == "!") && next == "=";
         }) != all.end();
}

bool Listing::has_code(int line) const {
  const auto all = tokens(line);
  return std::any_of(all.begin(), all.end(),
                     [](SourceToken token) { return is_word(token) && token != "else"; });
}

bool Listing::only_declares(int line) const {
  const auto all = tokens(line);
  return all.size() > 2 && is_word(all[0]) && is_word(all[1]) && all.back() == ";" &&
         !has(line, {"=", "(", "[", "+", "-", "return", "else", "delete"});
}

int Listing::after(int line) const {
  while (++line <= last_line()) {
    if (has_code(line)) return line;
  }
  return 0;
}

int Listing::declaration(Key name) const {
  int first = 0;
  for (int line = 1; line <= last_line(); ++line) {
    const auto all = tokens(line);
    auto next = std::find_if(all.begin(), all.end(),
                             [&](SourceToken token) { return key_of(token) == name; });
    if (next == all.end()) continue;
    if (first == 0) first = line;
    if (++next != all.end() && (*next == "=" || (line == first && *next != ")"))) return line;
  }
  return first;
}

bool Listing::stores(int line) const {
  const auto all = tokens(line);
  if (first_assignment(all) != all.data() + all.size()) return true;
  for (size_t at = 1; at < all.size(); ++at) {
    if ((all[at] == "+" || all[at] == "-") && all[at - 1] == all[at]) return true;
  }
  return has(line, {"swap", "set", "put", "memcpy", "arraycopy"});
}

Time Listing::author(Time time) const {
  static const Key this_key = key_of("this");
  const Trace::Frame& frame = trace_.frame_at(time);
  if (frame.caller <= 0) return time;
  const int self = trace_.value(frame.variables, this_key, time).object();
  const bool constructs = frame.function == "__init__" || frame.function.ends_with("<init>") ||
                          (self >= 0 && trace_.object(self).birth >= frame.start - 1);
  // A constructor that is handed a record, and not numbers, makes the copy itself.
  const auto arguments = trace_.writes(frame.start);
  const bool has_numbers = std::any_of(arguments.begin(), arguments.end(), [&](const auto& write) {
    return write.object == frame.variables && write.value.is_number();
  });
  const bool copies = std::ranges::any_of(trace_.writes(time), [&](const Trace::Write& write) {
    return write.value.object() >= 0 && !trace_.object(write.object).is_scope;
  });
  return time == frame.start || (constructs && has_numbers && !copies) ? frame.start - 1 : time;
}

/// A sum of numbers and paths.
std::optional<Key> Listing::read_index(std::span<const SourceToken>& rest, Time time,
                                       Uses& uses) const {
  Key sum = 0;
  for (int sign = 1; sign != 0; sign = take(rest, {"+"}) ? 1 : take(rest, {"-"}) ? -1 : 0) {
    if (rest.empty() || !is_word(rest[0])) return std::nullopt;
    Key term = key_of(rest[0]);
    const Trace::Write* write = read_path(rest, time, uses, true);
    if (write != nullptr && write->value.is_number()) term = write->value.content;
    if (term != static_cast<int>(term)) return std::nullopt;
    sum += sign * term;
  }
  return sum;
}

/// Follows `a[i].b` from the front of `rest` for as long as the indices are plain.
const Trace::Write* Listing::read_path(std::span<const SourceToken>& rest, Time time, Uses& uses,
                                       bool is_inner) const {
  const std::span<const SourceToken> whole = rest;
  std::string name = printable_line(rest[0]);
  const Trace::Write* write = trace_.variable(key_of(rest[0]), time, time - 1);
  rest = rest.subspan(1);
  std::optional<std::pair<int, Key>> slot;
  while (write != nullptr && write->value.object() >= 0 && rest.size() > 1) {
    uses.containers.emplace_back(name, write->value.object());
    std::optional<Key> key;
    std::string spelled;
    if (take(rest, {"["}) || take(rest, {".", "get", "("})) {
      key = read_index(rest, time, uses);
      if (!key || !(take(rest, {"]"}) || take(rest, {")"}))) break;
      spelled = "[" + std::to_string(*key) + "]";
    } else if ((take(rest, {"."}) || take(rest, {"-", ">"})) && !rest.empty()) {
      key = key_of(rest[0]);
      spelled = "." + printable_line(rest[0]);
      rest = rest.subspan(1);
    } else {
      break;
    }
    slot = {write->value.object(), *key};
    const Trace::Write* part = trace_.last_write(slot->first, *key, time - 1);
    if (part == nullptr) break;
    write = part;
    name += spelled;
  }
  if (write == nullptr) return nullptr;
  if (is_inner || !is_target(uses.words, rest)) {
    uses.operands.push_back({name, write->value, author(write->time), write,
                             whole.first(whole.size() - rest.size()), is_inner});
  } else {
    uses.targets.push_back(slot.value_or(std::pair(write->object, write->key)));
  }
  return write;
}

Listing::Uses Listing::uses(Time time, std::span<const SourceToken> words) const {
  Uses uses{words};
  // On a heading, the names are not yet those of the arguments.
  if (trace_.frame_at(time).start == time) return uses;
  for (auto rest = words; !rest.empty();) {
    if (rest[0] == "." && rest.size() > 1) {
      rest = rest.subspan(2);
    } else {
      read_path(rest, time, uses);
    }
  }
  return uses;
}

std::vector<std::pair<std::string, int>> Listing::containers(Time time) const {
  return uses(time, line_at(time)).containers;
}

std::vector<Operand> Listing::statement_operands(Time time) const {
  return uses(time, statement(trace_.line(time))).operands;
}

std::vector<Operand> Listing::operands(Time time) const {
  std::vector<Operand> operands = uses(time, line_at(time)).operands;
  for (Time at = time; trace_.step(at).returned >= 0;) {
    const Trace::Frame& callee = trace_.frame(trace_.step(at).returned);
    Time last = callee.end;
    while (last > callee.start && !has_code(trace_.line(last))) --last;
    operands.push_back({callee.function + "()", callee.result, last});
    at = callee.start - 1;
  }
  return operands;
}

}  // namespace sharkcheck::follow
