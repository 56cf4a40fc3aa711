#include <fmt/format.h>

#include <array>

#include "harness/repair/edits/proposals.h"
#include "support/text.h"

namespace sharkcheck::repairing {
namespace {

struct Slip {
  std::string_view written;
  std::string_view meant;
  double odds;
};

constexpr auto kSlips = std::to_array<Slip>({
    {"<", "<=", 1},        {"<=", "<", 1},        {">", ">=", 1},        {">=", ">", 1},
    {"<", ">", 0.4},       {">", "<", 0.4},       {"<=", ">=", 0.3},     {">=", "<=", 0.3},
    {"<", ">=", 0.1},      {">=", "<", 0.1},      {">", "<=", 0.1},      {"<=", ">", 0.1},
    {"==", "!=", 0.4},     {"!=", "==", 0.4},     {"===", "!==", 0.4},   {"!==", "===", 0.4},
    {"==", "<=", 0.4},     {"==", ">=", 0.4},     {"===", "<=", 0.4},    {"===", ">=", 0.4},
    {"==", ">", 0.2},      {"==", "<", 0.2},      {"===", ">", 0.2},     {"===", "<", 0.2},
    {"!=", ">", 0.4},      {"!=", "<", 0.2},      {"!==", ">", 0.4},     {"!==", "<", 0.2},
    {"<=", "==", 0.3},     {">=", "==", 0.3},     {"<", "==", 0.2},      {">", "==", 0.2},
    {">", "!=", 0.3},      {"<", "!=", 0.1},      {"&&", "||", 1},       {"||", "&&", 1},
    {"and", "or", 1},      {"or", "and", 1},      {"+", "-", 0.6},       {"-", "+", 0.6},
    {"*", "+", 0.2},       {"+", "*", 0.1},       {"/", "%", 0.3},       {"%", "/", 0.2},
    {"//", "%", 0.3},      {"&", "%", 0.4},       {"%", "&", 0.2},       {"<<", ">>", 0.2},
    {">>", "<<", 0.2},     {"&", "|", 0.2},       {"|", "&", 0.2},       {"+=", "=", 0.4},
    {"+=", "-=", 0.4},     {"-=", "+=", 0.4},     {"-=", "=", 0.2},      {"|=", "=", 0.2},
    {"is", "is not", 0.3}, {"is not", "is", 0.3}, {"in", "not in", 0.3}, {"not in", "in", 0.3},
});

std::string_view left_of(const Node& node, std::string_view sign) {
  return trim(node.text.substr(0, sign.data() - node.text.data()));
}

std::string_view right_of(const Node& node, std::string_view sign) {
  return trim(node.text.substr(sign.data() + sign.size() - node.text.data()));
}

bool is_logical(std::string_view sign) {
  return sign == "&&" || sign == "||" || sign == "and" || sign == "or";
}

bool is_comparison(std::string_view sign) {
  return !sign.empty() && sign != "<<" && sign != ">>" &&
         sign.find_first_of("<>=") != std::string_view::npos;
}

/// Directions from 0 and from 1 wrap around differently.
void propose_wrap_around(Proposals& proposals, const Node& node, std::string_view sign) {
  const Node* sum = node.children[0];
  while (sum->kind == Kind::kGroup && !sum->children.empty()) sum = sum->children[0];
  const std::string_view modulus = right_of(node, sign);
  if (sum->kind == Kind::kBinary && proposals.operator_of(*sum) == "+") {
    const std::string from_one = sum->children[1]->text == "1"
                                     ? std::string(left_of(*sum, proposals.operator_of(*sum)))
                                     : fmt::format("({} - 1)", sum->text);
    for (const std::string_view count : {modulus, std::string_view("8")}) {
      proposals.replace_with_sum(node, fmt::format("{} % {} + 1", from_one, count), 0.8);
    }
  }
  if (node.is_in(Kind::kBinary) && proposals.operator_of(*node.parent) == "+") {
    const Node& around = *node.parent;
    const Node& other = *around.children[around.children[0] == &node ? 1 : 0];
    proposals.replace(around.text, fmt::format("({} + {}) % {}", sum->text, other.text, modulus),
                      1);
  }
}

void propose_for_binary(Proposals& proposals, const Node& node) {
  for (size_t operand = 0; operand + 1 < node.children.size(); ++operand) {
    const std::string_view sign = proposals.operator_of(node, operand);
    if (sign.empty()) continue;
    // An order of objects or booleans would cost a second build of the whole batch.
    const bool is_unordered = is_compiled(proposals.tree.dialect()) &&
                              (sign == "==" || sign == "!=") &&
                              !proposals.names.is_number(*node.children[operand]);
    for (const Slip& slip : kSlips) {
      const bool orders = slip.meant.find_first_of("<>") != std::string_view::npos;
      if (slip.written == sign && !(orders && is_unordered))
        proposals.replace(sign, slip.meant, slip.odds);
    }
    if (node.kind == Kind::kAssign) continue;
    if (!is_comparison(sign) || node.children.size() > 2) {
      proposals.replace(node.text, left_of(node, sign), is_logical(sign) ? 0.6 : 0.4);
      proposals.replace(node.text, right_of(node, sign), is_logical(sign) ? 0.6 : 0.15);
    }
    const std::string_view next = proposals.operator_of(node, operand + 1);
    if (is_logical(sign) && !next.empty()) {
      proposals.replace(
          node.text, fmt::format("{} {} {}", left_of(node, sign), sign, right_of(node, next)), 0.6);
    }
    if (sign == "%") propose_wrap_around(proposals, node, sign);
    if (sign == "+") proposals.replace(node.text, fmt::format("({}) % 8", node.text), 0.05);
  }
}

/// `best = total` and `best += total`, where the greater was meant.
void propose_for_assignment(Proposals& proposals, const Node& node) {
  const std::string_view sign = proposals.operator_of(node);
  if (sign.empty() || node.children[0]->kind == Kind::kVariable ||
      !proposals.names.is_number(*node.children[0]) || node.children[0]->kind == Kind::kList) {
    return;
  }
  const std::string_view target = left_of(node, sign);
  const std::string_view value = right_of(node, sign);
  const bool is_plain = node.children[0]->kind == Kind::kName;
  if (sign == "=") proposals.replace(sign, "+=", is_plain ? 0.2 : 0.03);
  if (sign == "=" && node.role == Role::kTest) proposals.replace(sign, "==", 2);
  if (!is_plain || Proposals::value_of(*node.children[1])) return;
  const double odds = Names::recurses(node) || node.children[1]->kind == Kind::kName ? 0.5 : 0.1;
  if (proposals.is(Language::kC)) {
    if (Names::recurses(node)) {
      proposals.replace(
          node.parent->text,
          fmt::format("{{ int found = {1}; if (found > {0}) {0} = found; }}", target, value), odds);
    } else {
      proposals.replace(node.text, fmt::format("{0} = {1} > {0} ? {1} : {0}", target, value), odds);
    }
    return;
  }
  const std::string max =
      proposals.is(Language::kCxx) ? "std::max" : proposals.spell("max", "Math.max");
  proposals.replace(node.text, fmt::format("{0} = {1}({0}, {2})", target, max, value), odds);
}

void propose_for_unary(Proposals& proposals, const Node& node) {
  const std::string_view text = node.text;
  if (node.children.size() != 1 || text.size() < 2 || Proposals::value_of(node)) return;
  for (const std::string_view end : {text.substr(0, 2), text.substr(text.size() - 2)}) {
    if (end == "++" || end == "--") proposals.replace(end, end == "++" ? "--" : "++", 0.1);
  }
  const std::string_view operand = node.children[0]->text;
  if (text.starts_with("++")) proposals.replace(text, fmt::format("{}++", operand), 0.05);
  if (text.ends_with("++") && node.parent->kind != Kind::kStatement && !node.is_in(Kind::kLoop)) {
    proposals.replace(text, fmt::format("++{}", operand), 0.5);
    proposals.replace_with_sum(node, fmt::format("{} + 1", operand), 0.5);
  }
  if (text.starts_with("not")) proposals.replace(text, trim(text.substr(3)), 0.4);
  if (text[0] == '!' || (text[0] == '-' && text[1] != '-')) {
    proposals.replace(text, text.substr(1), 0.4);
  }
}

/// Tests that `condition` may lack: the program's other comparisons, a bound, the shark's cell.
std::vector<std::pair<std::string, double>> missing_tests(const Proposals& proposals,
                                                          const Node& condition) {
  std::vector<std::pair<std::string, double>> tests;
  std::set<std::string> used;
  for (const Node* name : condition.all(Kind::kName)) {
    if (proposals.names.is_number(*name)) used.insert(name->name);
  }
  std::set<std::string_view> seen;
  for (const Node* other : proposals.tree.root().all(Kind::kBinary)) {
    const bool is_loop_bound = other->is_in(Kind::kLoop);
    if (is_comparison(proposals.operator_of(*other)) && !is_loop_bound &&
        !condition.contains(*other) && seen.insert(other->text).second &&
        proposals.names.can_move(*other, condition.begin)) {
      tests.emplace_back(other->text, 0.02);
    }
  }
  for (const std::string& name : used) {
    for (const char* bound : {" < 0", " >= 0", " < 4", " >= 4"})
      tests.emplace_back(name + bound, 0.02);
  }
  // A row and a column are declared one after the other.
  std::vector<std::string> numbers;
  for (const Variable& variable : proposals.names.visible_at(condition.begin)) {
    if (proposals.names.is_number(*variable.declaration)) numbers.push_back(variable.name());
  }
  const std::string both = proposals.spell("and", "&&");
  for (size_t own = 0; own < numbers.size(); ++own) {
    if (!used.contains(numbers[own])) continue;
    for (size_t other = 0; other < numbers.size(); ++other) {
      if (other == own) continue;
      tests.emplace_back(numbers[own] + " == " + numbers[other], 0.01);
      tests.emplace_back(numbers[own] + " != " + numbers[other], 0.01);
      if (std::max(own, other) + 1 == numbers.size() || !used.contains(numbers[own + 1])) continue;
      const std::string same = fmt::format("({} == {} {} {} == {})", numbers[own], numbers[other],
                                           both, numbers[own + 1], numbers[other + 1]);
      tests.emplace_back(same, 0.03);
      tests.emplace_back(proposals.spell("not ", "!") + same, 0.03);
    }
  }
  return tests;
}

void propose_for_condition(Proposals& proposals, const Node& node) {
  if (node.kind == Kind::kBoolean || node.kind == Kind::kNumber) return;
  const bool is_compound = node.kind == Kind::kBinary;
  const std::string enclosed =
      is_compound ? fmt::format("({})", node.text) : std::string(node.text);
  proposals.replace(node.text, proposals.spell("not ", "!") + enclosed, 0.15);
  const bool is_counted = node.is_in(Kind::kLoop) && node.parent->text.starts_with("for");
  if (is_counted) return;
  const std::string_view sign = is_compound ? proposals.operator_of(node) : "";
  const bool is_either = sign == "||" || sign == "or";
  for (const auto& [test, odds] : missing_tests(proposals, node)) {
    proposals.replace(node.text,
                      fmt::format("{} {} {}", node.text, proposals.spell("or", "||"), test), odds);
    proposals.replace(node.text,
                      fmt::format("{} {} {}", is_either ? enclosed : node.text,
                                  proposals.spell("and", "&&"), test),
                      odds);
  }
}

/// De Morgan's slip: `r != sr && c != sc` wants its comparisons or its connective turned.
void propose_for_pair_of_tests(Proposals& proposals, const Node& node) {
  if (!is_logical(proposals.operator_of(node))) return;
  const Node* first = node.children[node.children.size() - 2];
  const Node& last = *node.children.back();
  if (first->kind == Kind::kBinary && is_logical(proposals.operator_of(*first))) {
    first = first->children.back();
  }
  if (first->kind != Kind::kBinary || last.kind != Kind::kBinary || first->end > last.begin) return;
  const std::string_view pair = proposals.tree.between(first->begin, last.end);
  const std::string_view sign = trim(proposals.tree.between(first->end, last.begin));
  if (!is_logical(sign)) return;
  const bool is_both = sign == "&&" || sign == "and";
  const std::string turned = is_both ? proposals.spell("or", "||") : proposals.spell("and", "&&");
  proposals.replace(pair, fmt::format("({} {} {})", first->text, turned, last.text), 0.5);
  const std::string_view first_sign = proposals.operator_of(*first);
  if (first_sign != proposals.operator_of(last)) return;
  for (const Slip& slip : kSlips) {
    if (slip.written != first_sign || slip.odds < 0.4) continue;
    proposals.add(
        {{proposals.replacement(first_sign, slip.meant),
          proposals.replacement(proposals.operator_of(last), slip.meant)},
         fmt::format("replace {} with {} twice", as_code(first_sign), as_code(slip.meant)),
         slip.odds / 4});
  }
}

}  // namespace

void propose_operators(Proposals& proposals, const Node& node) {
  if (node.role == Role::kTest) propose_for_condition(proposals, node);
  if (node.kind == Kind::kUnary) propose_for_unary(proposals, node);
  if (node.children.size() < 2) return;
  if (node.kind == Kind::kBinary || node.kind == Kind::kAssign) propose_for_binary(proposals, node);
  if (node.kind == Kind::kBinary) propose_for_pair_of_tests(proposals, node);
  if (node.kind == Kind::kAssign) propose_for_assignment(proposals, node);
}

}  // namespace sharkcheck::repairing
