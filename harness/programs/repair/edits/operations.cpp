// Edits of operators and of the arithmetic around them.

#include "harness/programs/repair/edits/operators.h"
#include "support/text.h"

namespace sharkcheck::repairing {
namespace {

/// Puts each operator of a family in the place of any other. Commas part the members.
void swap_operators(Proposals& out, const Node& node, std::initializer_list<const char*> families) {
  for (size_t operand = 0; operand + 1 < node.children.size(); ++operand) {
    const std::string_view sign = operator_of(node, operand);
    const bool is_number = out.sorts.of(*node.children[operand]).is_number();
    for (const char* family : families) {
      const std::vector<std::string_view> members = split(family, ',');
      if (std::ranges::count(members, sign) == 0) continue;
      for (const std::string_view meant : members) {
        if (is_number || meant.find_first_of("<>+-*") == std::string_view::npos)
          out.replace(sign, meant);
      }
      break;
    }
  }
}

std::string_view left_of(const Node& node, std::string_view sign) {
  return trim(node.text.substr(0, sign.data() - node.text.data()));
}

std::string_view right_of(const Node& node, std::string_view sign) {
  return trim(node.text.substr(sign.data() + sign.size() - node.text.data()));
}

bool is_arithmetic(const Node& node) {
  return node.kind == Kind::kGroup ||
         (node.kind == Kind::kBinary && is_among(operator_of(node), "+ - %"));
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

/// The function for the greater of two numbers. Empty if the program has none at hand.
std::string max_function(const Proposals& out) {
  if (!is_native(out.tree.dialect())) return out.spell("max", "Math.max");
  for (const char* header : {"<algorithm>", "<iostream>", "<vector>", "<bits/"}) {
    if (contains(out.tree.text(), header)) return "std::max";
  }
  return "";
}

}  // namespace

void shift_bound(Proposals& out, const Node& node) {
  swap_operators(out, node, {"<,<=", ">,>=", "&&,||", "and,or"});
}

void other_operator(Proposals& out, const Node& node) {
  if (node.children.empty() || value_of(node)) return;
  const Node& first = *node.children[0];
  if (node.kind == Kind::kUnary) {
    const std::string sign(trim(replaced(node.text, first.text, "")));
    if (is_among(sign, "! not -")) out.replace(node, trim(node.text.substr(sign.size())));
    if (is_among(sign, "++ --") && !node.is_in(Kind::kLoop))
      out.replace(node, replaced(node.text, sign, sign == "++" ? "--" : "++"));
  } else if (operator_of(node) != "=") {
    swap_operators(out, node,
                   {"==,!=,<=,>=,<,>", "===,!==,<=,>=,<,>", "is,is not", "in,not in", "+,-,*",
                    "%,/,&", "//,%", "+=,-=,="});
  } else if (first.kind == Kind::kName && out.names.variable_of(first) != &first) {
    swap_operators(out, node, {node.role == Role::kTest ? "=,==" : "=,+="});
  }
}

void drop_operand(Proposals& out, const Node& node) {
  for (size_t operand = 0; operand + 1 < node.children.size(); ++operand) {
    const std::string_view sign = operator_of(node, operand);
    if (sign.empty() || (is_comparison(sign) && node.children.size() == 2)) continue;
    out.replace(node, left_of(node, sign));
    if (!out.names.is_constant(*node.children.back())) out.replace(node, right_of(node, sign));
    if (const std::string_view next = operator_of(node, operand + 1); is_among(next, "and or"))
      out.replace(node, fmt::format("{} {} {}", left_of(node, sign), sign, right_of(node, next)));
  }
}

void wrap_around(Proposals& out, const Node& node) {
  std::vector<std::string> terms;
  std::string start;
  if (node.is_in(Kind::kStatement) && !node.children.empty()) {
    const Node& target = *node.children[0];
    const std::string step(trim(replaced(node.text, target.text, "")));
    if (step != "++" && step != "+= 1" && step != "=  + 1") return;
    start = terms.emplace_back(target.text) + " = ";
  } else if (is_arithmetic(*node.parent) || !add_terms(out.names, node, terms) || terms.empty()) {
    return;
  }
  const std::string sum = terms.size() == 1 ? terms[0] + " + 1" : join(terms, " + ");
  const std::string less = terms.size() == 1 ? terms[0] : fmt::format("({} - 1)", sum);
  // For directions from 0, and from 1.
  out.replace(node, fmt::format("{}({}) % {}", start, sum, kDirections));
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
  if (const std::string max = max_function(out); !max.empty()) {
    out.replace(node, fmt::format("{0} = {1}({0}, {2})", target.text, max, value));
  } else if (node.all(Kind::kCall).empty()) {
    out.replace(node, fmt::format("{0} = {1} > {0} ? {1} : {0}", target.text, value));
  } else {
    out.replace(
        node.parent->text,
        fmt::format("{{ int found = {1}; if (found > {0}) {0} = found; }}", target.text, value));
  }
}

void fix_order(Proposals& out, const Node& node) {
  // C would compile a call of a function that is nowhere, and then the linker names no line.
  if (is_callee(node) && is_among(node.name, "max min") && !out.is(Dialect::kC))
    out.replace(last_name(node), node.name == "max" ? "min" : "max");
  if (out.is(Dialect::kJavaScript) && node.kind == Kind::kCall && node.text.ends_with(".sort()"))
    out.replace(node.text.substr(node.text.size() - 2), "((a, b) => a - b)");
  const bool is_looped_over = node.is_in(Kind::kLoop) && node.role == Role::kNone;
  if (!is_looped_over || !out.is(Dialect::kPython) || node.text.starts_with("range(")) return;
  for (const char* order : {"sorted", "reversed"})
    out.replace(node, fmt::format("{}({})", order, node.text));
}

}  // namespace sharkcheck::repairing
