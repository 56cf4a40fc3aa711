#include "harness/programs/repair/edits/proposals.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.h"

namespace sharkcheck::repairing {
namespace {

/// The same for edits that give the same text, and empty for one that changes nothing.
std::string effect_of(std::string_view text, const Edit& edit) {
  const size_t first = std::ranges::min(edit.splices, {}, &Splice::begin).begin;
  const size_t last = std::ranges::max(edit.splices, {}, &Splice::end).end;
  // Whole lines, with the line feeds on both sides.
  const size_t begin = first == 0 ? 0 : std::min(first, text.rfind('\n', first - 1));
  std::string_view before =
      text.substr(begin, std::min(text.find('\n', last), text.size()) + 1 - begin);
  const std::string edited = spliced(before, edit.splices, begin);
  const size_t same = std::ranges::mismatch(before, edited).in1 - before.begin();
  std::string_view after = std::string_view(edited).substr(same);
  for (before.remove_prefix(same); !before.empty() && after.ends_with(before.back());) {
    before.remove_suffix(1);
    after.remove_suffix(1);
  }
  if (before == after) return "";
  return fmt::format("{} {} {}", begin + same, before.size(), after);
}

Message replacing(std::string_view part, std::string_view text) {
  return say("replace {old} with {new}", {{"old", as_code(part)}, {"new", as_code(text)}});
}

}  // namespace

Splice Proposals::replacement(std::string_view part, std::string_view text) const {
  const auto begin = static_cast<size_t>(part.data() - tree.text().data());
  return {begin, begin + part.size(), std::string(text)};
}

std::string_view Proposals::line_before(size_t offset) const {
  const std::string_view before = tree.between(0, offset);
  return before.substr(before.find_last_of("\r\n") + 1);
}

std::string_view Proposals::indentation_at(size_t offset) const {
  const std::string_view line = line_before(offset);
  return line.substr(0, line.find_first_not_of(" \t"));
}

std::string Proposals::assignment(std::string_view target, std::string_view value,
                                  std::string_view sign) const {
  return statement(fmt::format("{} {} {}", target, sign, value));
}

std::string Proposals::guarded(std::string_view test, std::string_view jump) const {
  return is(Dialect::kPython) ? fmt::format("if {}:\n    {}", test, jump)
                              : fmt::format("if ({}) {};", test, jump);
}

std::string Proposals::indented(std::string_view code, const Node& statement) const {
  const bool has_returns = tree.between(0, tree.text().find('\n')).ends_with('\r');
  return replaced(code, "\n",
                  (has_returns ? "\r\n" : "\n") + std::string(indentation_at(statement.begin)));
}

Splice Proposals::insertion(const Gap& gap, std::string_view code) const {
  const std::string& text = tree.text();
  const size_t line_end = std::min(text.find_first_of("\r\n", gap.offset()), text.size());
  const std::string new_line = indented("\n", *gap.neighbour);
  const std::string laid_out = indented(code, *gap.neighbour);
  const bool starts_line = trim(line_before(gap.neighbour->begin)).empty();
  const std::string separator = starts_line ? new_line : spell("; ", " ");
  if (!gap.is_after) return {gap.offset(), gap.offset(), laid_out + separator, true};
  // A comment stays with the statement that it follows.
  const std::string_view rest = trim(tree.between(gap.offset(), line_end));
  const size_t at = starts_line && rest.starts_with(spell("#", "//")) ? line_end : gap.offset();
  return {at, at, separator + laid_out, true};
}

std::optional<Splice> Proposals::deletion(const Node& statement) const {
  const Node* around = statement.parent;
  if (around == nullptr) return std::nullopt;
  if (around->kind == Kind::kBlock) {
    if (around->children.size() == 1) return deletion(*around);
    // What follows a semicolon in Python cannot start with it.
    const size_t next = is(Dialect::kPython) && tree.text()[statement.end] == ';'
                            ? tree.text().find_first_not_of("; ", statement.end)
                            : statement.end;
    return Splice{statement.begin, std::min(next, tree.text().size()), ""};
  }
  if (around->kind != Kind::kIf && around->kind != Kind::kLoop) return std::nullopt;
  const Node* first = around->part(Role::kBody);
  if (first != nullptr && first != &statement) return Splice{first->end, statement.end, ""};
  const bool has_else = around->kind == Kind::kIf && around->children.back() != &statement;
  return has_else ? std::nullopt : deletion(*around);
}

std::string Proposals::unindented(const Node& statement, const std::vector<Splice>& splices) const {
  return replaced(replaced(spliced(statement.text, splices, statement.begin), "\r", ""),
                  "\n" + std::string(indentation_at(statement.begin)), "\n");
}

Edit Proposals::substitution(const Node& node, std::string_view text) const {
  // JavaScript's `{ row }` needs its key spelled out, and `() => {` would start a block.
  std::string code(text);
  if (is(Dialect::kJavaScript) && node.is_in(Kind::kOther) && node.parent->text == node.text &&
      text != node.text)
    code = node.name + ": " + code;
  if (node.role == Role::kBody && code.starts_with('{')) code = "(" + code + ")";
  return {{replacement(node.text, code)}, replacing(node.text, text)};
}

void Proposals::add(Edit edit) {
  if (!is_full() && !edit.splices.empty() && effects_.insert(effect_of(tree.text(), edit)).second)
    edits.push_back(std::move(edit));
}

void Proposals::replace(std::string_view part, std::string_view text) {
  if (!part.empty()) add({{replacement(part, text)}, replacing(part, text)});
}

void Proposals::replace_with_sum(const Node& node, std::string_view text) {
  const std::string_view around = node.is_in(Kind::kBinary) ? operator_of(*node.parent) : "";
  const bool binds_tighter = node.is_in(Kind::kUnary) || is_among(around, "* / // %") ||
                             (around == "-" && node.parent->children[0] != &node);
  replace(node, binds_tighter ? fmt::format("({})", text) : std::string(text));
}

void Proposals::replace_both(const NodePair& pair, std::string_view first,
                             std::string_view second) {
  if (pair.first->end > pair.second->begin) return;
  if (pair.first->text == first) return replace(pair.second->text, second);
  if (pair.second->text == second) return replace(pair.first->text, first);
  add({{replacement(pair.first->text, first), replacement(pair.second->text, second)},
       say("replace {old} and {other_old} with {new} and {other_new}",
           {{"old", as_code(pair.first->text)},
            {"other_old", as_code(pair.second->text)},
            {"new", as_code(first)},
            {"other_new", as_code(second)}})});
}

void Proposals::insert(const Gap& gap, std::string_view code) {
  add({{insertion(gap, code)},
       say(gap.is_after ? marked("add {code} after this line")
                        : marked("add {code} before this line"),
           {{"code", as_code(code)}})});
}

std::string as_code(std::string_view code) {
  constexpr size_t kLongest = 60;
  size_t length = std::min({code.find_first_of("\r\n"), code.size(), kLongest});
  while (length < code.size() && (code[length] & 0xc0) == 0x80) ++length;
  return fmt::format("`{}{}`", printable_line(code.substr(0, length)),
                     length < code.size() ? " ..." : "");
}

}  // namespace sharkcheck::repairing
