#include "harness/programs/repair/edits/nodes.h"

#include <algorithm>

#include "support/text.h"

namespace sharkcheck::repairing {
namespace {

size_t place_in_parent(const Node& node) {
  const Nodes& all = node.parent->children;
  return std::find(std::ranges::lower_bound(all, node.begin, {}, &Node::begin), all.end(), &node) -
         all.begin();
}

const Node* same_part_of_next(const Node& node) {
  if (node.parent == nullptr) return nullptr;
  if (node.is_in(Kind::kBlock) || node.is_in(Kind::kDeclaration)) {
    if (const Node* next = sibling(node, 1); next != nullptr || node.is_in(Kind::kBlock))
      return next;
  }
  const Node* around = same_part_of_next(*node.parent);
  const bool is_alike = around != nullptr && around->kind == node.parent->kind &&
                        around->children.size() == node.parent->children.size();
  return is_alike ? around->children[place_in_parent(node)] : nullptr;
}

}  // namespace

std::string_view operator_of(const Node& node, size_t operand) {
  constexpr std::string_view kAround = " \t\r\n()\\";
  if (operand + 1 >= node.children.size()) return {};
  const size_t begin = node.children[operand]->end;
  const size_t end = node.children[operand + 1]->begin;
  if (end <= begin || begin < node.begin || node.end < end) return {};
  std::string_view gap = node.text.substr(begin - node.begin, end - begin);
  gap.remove_prefix(std::min(gap.find_first_not_of(kAround), gap.size()));
  gap.remove_suffix(gap.size() - (gap.find_last_not_of(kAround) + 1));
  return gap.size() <= std::string_view("is not").size() ? gap : std::string_view();
}

bool is_comparison(std::string_view sign) {
  return sign != "<<" && sign != ">>" &&
         (sign.starts_with("is") || sign.find_first_of("<>=") != std::string_view::npos);
}

std::optional<int> value_of(const Node& node) {
  if (node.kind != Kind::kNumber && node.kind != Kind::kUnary) return std::nullopt;
  constexpr int kLargest = 1000;
  const auto value = number_in<int>(node.text.substr(node.text.starts_with('+') ? 1 : 0));
  return -kLargest < value && value < kLargest ? value : std::nullopt;
}

std::string_view last_name(const Node& node) {
  return node.text.ends_with(node.name) ? node.text.substr(node.text.size() - node.name.size())
                                        : "";
}

std::string_view spelling_of(const Node& node) {
  return node.kind == Kind::kVariable ? node.name : node.text;
}

std::vector<std::string> words_of(std::string_view code) {
  std::vector<std::string> words;
  bool is_in_word = false;
  for (const char letter : code) {
    const bool belongs = (letter & 0x80) != 0 || letter == '_' || std::isalnum(letter) != 0;
    if (belongs && !is_in_word) words.emplace_back();
    if (belongs) words.back() += letter;
    is_in_word = belongs;
  }
  return words;
}

bool is_near(std::string_view one, std::string_view other) {
  const std::vector<std::string> words = words_of(one);
  const std::vector<std::string> others = words_of(other);
  if (words.size() != others.size()) return false;
  const auto [left, right] = std::ranges::mismatch(words, others);
  return left == words.end() || std::equal(left + 1, words.end(), right + 1);
}

bool are_partners(std::string_view one, std::string_view other) {
  const size_t at = std::ranges::mismatch(one, other).in1 - one.begin();
  const size_t bracket = one.find_last_of("[]", at);
  const bool is_in_subscript = bracket != std::string_view::npos && one[bracket] == '[';
  return one != other && is_near(one, other) &&
         (!is_in_subscript || std::isdigit(one[bracket + 1] & 0xff) != 0);
}

Nodes parameters_of(const Node& function) {
  Nodes parameters = function.children;
  std::erase_if(parameters, [](const Node* child) { return child->kind != Kind::kVariable; });
  // Only Python's classes hold their methods in a block.
  const bool has_self = function.is_in(Kind::kBlock) && function.parent->is_in(Kind::kRecord);
  if (has_self && !parameters.empty()) parameters.erase(parameters.begin());
  return parameters;
}

std::string_view name_of_function(const Node& function) {
  const Node* record = function.enclosing(Kind::kRecord);
  const std::string& name = function.name;
  if (record != nullptr && is_among(name, "<init> __init__ constructor")) return record->name;
  if (!name.empty()) return name;
  if (function.is_in(Kind::kAssign)) return function.parent->children[0]->name;
  return function.is_in(Kind::kVariable) ? std::string_view(function.parent->name) : "";
}

bool is_callee(const Node& node) {
  return node.is_in(Kind::kCall) && node.parent->children[0] == &node &&
         node.parent->contains(node) &&
         trim(node.parent->text.substr(node.end - node.parent->begin)).starts_with('(');
}

Nodes arguments_of(const Node& call) {
  Nodes arguments = call.children;
  std::erase_if(arguments, [](const Node* child) { return is_callee(*child); });
  return arguments;
}

bool is_access(const Node& node) {
  return (node.kind == Kind::kIndex || node.kind == Kind::kMember) && !node.children.empty() &&
         !is_callee(node);
}

bool is_accessed(const Node& node) {
  return (node.is_in(Kind::kIndex) || node.is_in(Kind::kMember)) &&
         node.parent->children[0] == &node;
}

bool is_written(const Node& node) {
  if (node.parent == nullptr) return false;
  const Node& around = *node.parent;
  if (node.role == Role::kTarget) return true;
  if (around.kind == Kind::kAssign) return around.children[0] == &node;
  if (around.kind == Kind::kList) return is_written(around);
  if (around.kind == Kind::kVariable)
    return around.text.substr(0, node.begin - around.begin).find('&') != std::string_view::npos;
  if (around.kind == Kind::kUnary) {
    return around.text.starts_with('&') || around.text.starts_with("++") ||
           around.text.starts_with("--") || around.end > node.end;
  }
  return is_among(around.name, "swap tie operator>>");
}

const Node* initializer_of(const Node& variable) {
  if (variable.is_in(Kind::kAssign)) return sibling(variable, 1);
  const Node* fixed = variable.part(Role::kFixed);
  return fixed != nullptr ? fixed : variable.part(Role::kValue);
}

bool is_enum(const Node& node) {
  return node.kind == Kind::kRecord &&
         std::ranges::count(words_of(node.text.substr(0, node.text.find('{'))), "enum") > 0;
}

bool is_statement(const Node& node) {
  // An arrow function's body may be an expression, and a #define is at the top level of C.
  const bool runs = node.kind == Kind::kStatement || node.kind == Kind::kIf ||
                    node.kind == Kind::kLoop || node.is_jump();
  const bool is_local = declares(node) && node.enclosing(Kind::kFunction) != nullptr;
  const bool is_script = node.kind == Kind::kDeclaration && !node.children.empty();
  return (node.is_in(Kind::kBlock) || node.role == Role::kBody) && (runs || is_local || is_script);
}

bool shares_type(const Node& statement) {
  return std::ranges::any_of(
      Nodes{sibling(statement, -1), sibling(statement, 1)},
      [&](const Node* other) { return other && other->begin == statement.begin; });
}

bool declares(const Node& statement) {
  return statement.kind == Kind::kDeclaration || statement.kind == Kind::kVariable;
}

const Node* action_of(const Node& statement, Kind wanted) {
  if (statement.kind != Kind::kStatement || statement.children.size() != 1) return nullptr;
  const Node* action = statement.children[0];
  const size_t fewest = wanted == Kind::kAssign ? 2 : 1;
  return action->kind == wanted && action->children.size() >= fewest ? action : nullptr;
}

const Node& statement_of(const Node& node) {
  const bool is_it = node.parent == nullptr || node.is_in(Kind::kBlock) ||
                     node.is_in(Kind::kRecord) || node.role == Role::kBody;
  return is_it ? node : statement_of(*node.parent);
}

const Node* sibling(const Node& node, int places) {
  if (node.parent == nullptr) return nullptr;
  const size_t at = place_in_parent(node) + places;
  return at < node.parent->children.size() ? node.parent->children[at] : nullptr;
}

bool is_in_loop(const Node& node) {
  const Node* loop = node.enclosing(Kind::kLoop);
  const Node* function = node.enclosing(Kind::kFunction);
  return loop != nullptr && (function == nullptr || function->contains(*loop));
}

bool may_return_nothing(const Node& node) {
  const Node* function = node.enclosing(Kind::kFunction);
  return function != nullptr && (function->type.empty() || function->type == "void");
}

const Node& routine_of(const Node& node) {
  const Node* function = node.enclosing(Kind::kFunction);
  if (function != nullptr) return *function;
  const Node* outermost = &node;
  while (outermost->parent != nullptr && outermost->parent->parent != nullptr)
    outermost = outermost->parent;
  return *outermost;
}

const Node* counterpart_of(const Node& node) {
  if (node.parent == nullptr || is_callee(node)) return nullptr;
  const Node& around = *node.parent;
  if (around.kind == Kind::kIndex && !is_accessed(node) && is_accessed(around))
    return sibling(around, 1);
  const bool is_listed = around.kind == Kind::kCall || around.kind == Kind::kList ||
                         (around.kind == Kind::kFunction && node.kind == Kind::kVariable);
  return is_listed ? sibling(node, 1) : same_part_of_next(node);
}

}  // namespace sharkcheck::repairing
