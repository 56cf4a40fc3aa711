// Edits of operators and conditions.

#include "harness/programs/repair/edits/operators.h"
#include "sharkcheck/game/board.h"

namespace sharkcheck::repairing {
namespace {

/// An operator, and what may have been meant.
using Slips = std::map<std::string_view, std::vector<std::string_view>>;

const Slips kNearSlips = {{"<", {"<="}},  {"<=", {"<"}},  {">", {">="}},   {">=", {">"}},
                          {"&&", {"||"}}, {"||", {"&&"}}, {"and", {"or"}}, {"or", {"and"}}};
const Slips kFarSlips = {{"<", {">", "==", "!="}},
                         {">", {"<", "==", "!="}},
                         {"<=", {">=", "=="}},
                         {">=", {"<=", "=="}},
                         {"==", {"!=", "<=", ">=", "<", ">"}},
                         {"===", {"!==", "<=", ">=", "<", ">"}},
                         {"!=", {"==", ">", "<"}},
                         {"!==", {"===", ">", "<"}},
                         {"is", {"is not"}},
                         {"is not", {"is"}},
                         {"in", {"not in"}},
                         {"not in", {"in"}},
                         {"+", {"-", "*"}},
                         {"-", {"+"}},
                         {"*", {"+"}},
                         {"/", {"%"}},
                         {"//", {"%"}},
                         {"%", {"/", "&"}},
                         {"&", {"%", "|"}},
                         {"|", {"&"}},
                         {"<<", {">>"}},
                         {">>", {"<<"}},
                         {"+=", {"=", "-="}},
                         {"-=", {"+=", "="}},
                         {"|=", {"="}}};

std::string_view left_of(const Node& node, std::string_view sign) {
  return trim(node.text.substr(0, sign.data() - node.text.data()));
}

std::string_view right_of(const Node& node, std::string_view sign) {
  return trim(node.text.substr(sign.data() + sign.size() - node.text.data()));
}

/// The same operator between the same sorts of things, later on this line or the next.
std::vector<std::string_view> echoes_of(const Proposals& out, const Node& node, size_t operand) {
  const std::string_view sign = operator_of(node, operand);
  std::vector<std::string_view> signs = {sign};
  for (const Node* other : out.nodes_near(node)) {
    if (other->kind != node.kind || other->begin < node.end || signs.size() == 2) continue;
    if (operator_of(*other, operand) == sign &&
        out.tree.line_of(other->begin) <= out.tree.line_of(node.begin) + 1)
      signs.push_back(operator_of(*other, operand));
  }
  return signs;
}

void apply_slips(Proposals& out, const Node& node, const Slips& slips) {
  for (size_t operand = 0; operand + 1 < node.children.size(); ++operand) {
    const std::string_view sign = operator_of(node, operand);
    if (!slips.contains(sign)) continue;
    for (const std::string_view meant : slips.at(sign)) {
      const bool needs_numbers = meant.find_first_of("<>-*") != std::string_view::npos;
      if (needs_numbers && !out.sorts.of(*node.children[operand]).is_number()) continue;
      out.replace(sign, meant);
      // A slip in a row's line is often made again in its column's.
      if (!is_logical(sign) && meant == slips.at(sign)[0])
        out.replace_each(echoes_of(out, node, operand), meant);
    }
  }
}

bool is_arithmetic(const Node& node) {
  const std::string_view sign = operator_of(node);
  return node.kind == Kind::kGroup ||
         (node.kind == Kind::kBinary && (sign == "+" || sign == "-" || sign == "%"));
}

/// Adds the terms of a sum that are no constants, and says whether a remainder is taken in it.
bool add_terms(const Names& names, const Node& node, std::vector<std::string>& terms) {
  if (!is_arithmetic(node)) {
    if (!names.is_constant(node)) terms.emplace_back(node.text);
    return false;
  }
  bool wraps = operator_of(node) == "%";
  for (const Node* child : node.children) wraps |= add_terms(names, *child, terms);
  return wraps;
}

}  // namespace

void shift_bound(Proposals& out, const Node& node) {
  apply_slips(out, node, kNearSlips);
  // In `inside && r != sr && c != sc`, the last two belong in parentheses.
  const std::string_view sign = operator_of(node);
  if (sign != "&&" && sign != "and") return;
  const Node* first = node.children[node.children.size() - 2];
  if (first->kind == Kind::kBinary && operator_of(*first) == sign) first = first->children.back();
  const Node& last = *node.children.back();
  if (first->begin == node.begin || operator_of(*first) != operator_of(last)) return;
  out.replace(out.tree.between(first->begin, last.end),
              fmt::format("({} {} {})", first->text, out.spell("or", "||"), last.text));
}

void other_operator(Proposals& out, const Node& node) {
  if (node.kind != Kind::kUnary) apply_slips(out, node, kFarSlips);
  if (node.children.empty() || value_of(node)) return;
  const Node& first = *node.children[0];
  if (node.kind == Kind::kAssign && operator_of(node) == "=" && first.kind == Kind::kName &&
      out.sorts.of(first).is_number() && out.names.variable_of(first) != &first) {
    out.replace(operator_of(node), node.role == Role::kTest ? "==" : "+=");
  }
  if (node.kind != Kind::kUnary) return;
  const std::string sign(trim(replaced(node.text, first.text, "")));
  if (sign == "!" || sign == "not" || sign == "-")
    out.replace(node.text, trim(node.text.substr(sign.size())));
  if (node.is_in(Kind::kLoop) || (sign != "++" && sign != "--")) return;
  out.replace(node.text, replaced(node.text, sign, sign == "++" ? "--" : "++"));
  if (node.is_in(Kind::kStatement)) return;
  out.replace(node.text, sign + std::string(first.text));
  out.replace_with_sum(node, fmt::format("{} {} 1", first.text, sign[0]));
}

void drop_operand(Proposals& out, const Node& node) {
  for (size_t operand = 0; operand + 1 < node.children.size(); ++operand) {
    const std::string_view sign = operator_of(node, operand);
    if (sign.empty() || (is_comparison(sign) && node.children.size() == 2)) continue;
    out.replace(node.text, left_of(node, sign));
    if (!out.names.is_constant(*node.children.back())) out.replace(node.text, right_of(node, sign));
    const std::string_view next = operator_of(node, operand + 1);
    if (!is_logical(next)) continue;
    out.replace(node.text,
                fmt::format("{} {} {}", left_of(node, sign), sign, right_of(node, next)));
  }
}

void negate(Proposals& out, const Node& node) {
  if (out.names.is_constant(node) || node.is_in(Kind::kLoop)) return;
  const bool is_bare = node.kind != Kind::kBinary;
  out.replace(node.text, out.spell("not ", "!") +
                             (is_bare ? std::string(node.text) : fmt::format("({})", node.text)));
  // A test for "not zero", where -1 is a mark too.
  if (!out.names.is_place(node) || !out.sorts.of(node).is_number()) return;
  for (const char* bound : {" > 0", " >= 0"})
    out.replace(node.text, std::string(node.text) + bound);
}

void wrap_around(Proposals& out, const Node& node) {
  std::vector<std::string> terms;
  std::string start;
  if (node.is_in(Kind::kStatement) && !node.children.empty()) {
    const Node& target = *node.children[0];
    const std::string step(trim(replaced(node.text, target.text, "")));
    if (step != "++" && step != "+= 1" && step != "=  + 1") return;
    terms.emplace_back(target.text);
    start = terms[0] + " = ";
  } else if (is_arithmetic(*node.parent) || !add_terms(out.names, node, terms)) {
    return;
  }
  if (terms.empty()) return;
  const std::string sum = terms.size() == 1 ? terms[0] + " + 1" : join(terms, " + ");
  const std::string less = terms.size() == 1 ? terms[0] : fmt::format("({} - 1)", sum);
  // For directions from 0, and from 1.
  out.replace(node.text, fmt::format("{}({}) % {}", start, sum, kDirections));
  out.replace_with_sum(node, fmt::format("{}{} % {} + 1", start, less, kDirections));
  if (terms.size() == 1 && start.empty()) out.replace_with_sum(node, terms[0] + " - 1");
}

void keep_greatest(Proposals& out, const Node& node) {
  const std::string_view sign = operator_of(node);
  if (sign.empty() || !node.is_in(Kind::kStatement)) return;
  const Node& target = *node.children[0];
  // A running best is kept in one place, not in a table.
  if (!out.sorts.of(target).is_number() ||
      (is_access(target) && target.children[0]->kind == Kind::kIndex) ||
      (target.kind == Kind::kIndex && !value_of(*target.children.back())) ||
      out.names.variable_of(target) == &target || out.names.is_constant(*node.children[1]))
    return;
  const std::string_view value = right_of(node, sign);
  if (!out.max().empty()) {
    out.replace(node.text, fmt::format("{0} = {1}({0}, {2})", target.text, out.max(), value));
  } else if (node.all(Kind::kCall).empty()) {
    out.replace(node.text, fmt::format("{0} = {1} > {0} ? {1} : {0}", target.text, value));
  } else {
    out.replace(
        node.parent->text,
        fmt::format("{{ int found = {1}; if (found > {0}) {0} = found; }}", target.text, value));
  }
}

std::vector<Test> tests_for(Proposals& out, const Node& code, const Gap& gap) {
  std::vector<Test> tests;
  std::set<std::string> named;
  for (const Node* name : code.all(Kind::kName)) named.insert(name->name);
  const std::string negation = out.spell("not ", "!");
  for (const auto& [row, column] : out.pairs_at(gap)) {
    if (!named.contains(std::string(row->text)) || !named.contains(std::string(column->text)))
      continue;
    for (const auto& [other_row, other_column] : out.pairs_at(gap, /*with_declared=*/true)) {
      if (spelling_of(*other_row) == row->text || &out.sorts.of(*other_row) != &out.sorts.of(*row))
        continue;
      const std::string same =
          fmt::format("({} == {} {} {} == {})", row->text, spelling_of(*other_row),
                      out.spell("and", "&&"), column->text, spelling_of(*other_column));
      tests.push_back({same, negation + same});
    }
  }
  for (const Lvalue& place : out.places_at(gap)) {
    const std::string& text = place.text;
    const auto is_named = [&](const std::string& word) { return named.contains(word); };
    if (std::ranges::none_of(words_of(text), is_named)) continue;
    for (const std::string_view mark : place.sort->marks) {
      if (!is_boolean(mark))
        tests.push_back({fmt::format("{} == {}", text, mark), fmt::format("{} != {}", text, mark)});
    }
    const bool is_flag =
        place.sort->type.starts_with("bool") || std::ranges::any_of(place.sort->marks, is_boolean);
    if (is_flag) {
      tests.push_back({text, negation + text});
      tests.push_back({negation + text, text});
    } else if (place.sort->is_number() && place.is_variable) {
      tests.push_back({text + " < 0", text + " >= 0"});
      tests.push_back({fmt::format("{} >= {}", text, kSide), fmt::format("{} < {}", text, kSide)});
    }
  }
  return tests;
}

void add_test(Proposals& out, const Node& node) {
  const bool is_counted = node.is_in(Kind::kLoop) && node.parent->text.starts_with("for");
  if (is_counted || out.names.is_constant(node)) return;
  const std::string either = out.spell("or", "||");
  const bool is_loose = node.kind == Kind::kBinary && operator_of(node) == either;
  const std::string tight = is_loose ? fmt::format("({})", node.text) : std::string(node.text);
  for (const Test& test : tests_for(out, *node.parent, {&node})) {
    out.replace(node.text, fmt::format("{} {} {}", node.text, either, test.skip));
    out.replace(node.text, fmt::format("{} {} {}", tight, out.spell("and", "&&"), test.keep));
  }
}

void fix_order(Proposals& out, const Node& node) {
  if (is_callee(node) && (node.name == "max" || node.name == "min"))
    out.replace(last_name(node), node.name == "max" ? "min" : "max");
  if (out.is(Dialect::kJavaScript) && node.kind == Kind::kCall && node.text.ends_with(".sort()"))
    out.replace(node.text.substr(node.text.size() - 2), "((a, b) => a - b)");
  const bool is_looped_over = node.is_in(Kind::kLoop) && node.role == Role::kNone;
  if (!is_looped_over || !out.is(Dialect::kPython) || node.text.starts_with("range(")) return;
  for (const char* order : {"sorted", "reversed"})
    out.replace(node.text, fmt::format("{}({})", order, node.text));
}

}  // namespace sharkcheck::repairing
