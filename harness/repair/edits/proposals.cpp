#include "harness/repair/edits/proposals.h"

#include <fmt/format.h>

#include <charconv>

#include "support/text.h"

namespace sharkcheck::repairing {

std::string_view Proposals::operator_of(const Node& node, size_t operand) const {
  constexpr std::string_view kAround = " \t\r\n()\\";
  if (operand + 1 >= node.children.size()) return {};
  const size_t begin = node.children[operand]->end;
  const size_t end = node.children[operand + 1]->begin;
  if (end <= begin) return {};
  std::string_view gap = tree.between(begin, end);
  gap.remove_prefix(std::min(gap.find_first_not_of(kAround), gap.size()));
  gap.remove_suffix(gap.size() - (gap.find_last_not_of(kAround) + 1));
  return gap.size() <= std::string_view("is not").size() ? gap : std::string_view();
}

std::optional<int> Proposals::value_of(const Node& node) {
  if (node.kind != Kind::kNumber && node.kind != Kind::kUnary) return std::nullopt;
  const std::string_view text = node.text.substr(node.text.starts_with('+') ? 1 : 0);
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool is_plain = error == std::errc() && end == text.data() + text.size();
  constexpr int kLargest = 1000;
  return is_plain && -kLargest < value && value < kLargest ? std::optional(value) : std::nullopt;
}

std::vector<Gap> Proposals::gaps_in(const Node& block) const {
  const bool runs = block.enclosing(Kind::kFunction) != nullptr || !is_compiled(tree.dialect());
  if (block.kind != Kind::kBlock || block.children.empty() || !runs || block.is_in(Kind::kRecord)) {
    return {};
  }
  std::vector<Gap> gaps = {{block.children[0], false}};
  for (const Node* child : block.children) {
    if (!child->is_jump() && !child->text.ends_with(',')) gaps.push_back({child, true});
  }
  return gaps;
}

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

Splice Proposals::insertion(const Gap& gap, std::string_view code) const {
  const std::string& text = tree.text();
  const size_t line_end = std::min(text.find_first_of("\r\n", gap.offset()), text.size());
  const bool has_returns = tree.between(0, text.find('\n')).ends_with('\r');
  const std::string new_line =
      (has_returns ? "\r\n" : "\n") + std::string(indentation_at(gap.neighbour->begin));
  const std::string laid_out = replaced(code, "\n", new_line);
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
    const size_t next = is(Language::kPython) && tree.text()[statement.end] == ';'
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

std::string Proposals::unindented(const Node& statement) const {
  return replaced(replaced(statement.text, "\r", ""),
                  "\n" + std::string(indentation_at(statement.begin)), "\n");
}

void Proposals::replace(std::string_view part, std::string_view text, double odds) {
  if (part.empty() || part == text) return;
  add({{replacement(part, text)},
       fmt::format("replace {} with {}", as_code(part), as_code(text)),
       odds});
}

void Proposals::replace_with_sum(const Node& node, std::string_view text, double odds) {
  bool binds_tighter = node.is_in(Kind::kUnary);
  if (node.is_in(Kind::kBinary)) {
    const std::string_view around = operator_of(*node.parent);
    binds_tighter = around.find_first_of("*/%") != std::string_view::npos ||
                    (around == "-" && node.parent->children[0] != &node);
  }
  replace(node.text, binds_tighter ? fmt::format("({})", text) : std::string(text), odds);
}

void Proposals::swap(std::string_view first, std::string_view second, double odds) {
  if (first == second || first.data() + first.size() > second.data()) return;
  add({{replacement(first, second), replacement(second, first)},
       fmt::format("swap {} and {}", as_code(first), as_code(second)),
       odds});
}

void Proposals::insert(const Gap& gap, std::string_view code, double odds) {
  add({{insertion(gap, code)},
       fmt::format("add {} {} this line", as_code(code), gap.is_after ? "after" : "before"),
       odds});
}

std::string as_code(std::string_view code) {
  constexpr size_t kLongest = 60;
  size_t length = std::min({code.find_first_of("\r\n"), code.size(), kLongest});
  while (length < code.size() && (code[length] & 0xc0) == 0x80) ++length;
  return fmt::format("`{}{}`", printable_line(code.substr(0, length)),
                     length < code.size() ? " ..." : "");
}

}  // namespace sharkcheck::repairing
