#include "harness/repair/edits/names.h"

#include <algorithm>

#include "support/text.h"

namespace sharkcheck::repairing {
namespace {

/// `sea[][].number` for `sea[r][c].number`.
std::string shape_of(const Node& node) {
  if (node.kind == Kind::kMember) return "." + node.name;
  if (node.kind == Kind::kIndex && !node.children.empty())
    return shape_of(*node.children[0]) + "[]";
  return node.name;
}

const Node* scope_of(const Node& declaration, Language language) {
  const Node* scope = declaration.parent;
  for (; scope->parent != nullptr; scope = scope->parent) {
    if (scope->kind == Kind::kFunction || scope->kind == Kind::kRecord) break;
    const bool is_braced = scope->kind == Kind::kBlock || scope->kind == Kind::kLoop;
    if (is_braced && language != Language::kPython) break;
  }
  return scope;
}

}  // namespace

Names::Names(const SyntaxTree& tree) : tree_(tree) {
  for (const Node& node : tree.nodes()) {
    const bool is_bound = tree.dialect() == Language::kPython && node.kind == Kind::kName &&
                          node.role == Role::kTarget;
    if ((node.kind == Kind::kVariable || is_bound) && !node.name.empty()) {
      variables_.push_back({&node, scope_of(node, tree.dialect())});
    }
    if (node.kind != Kind::kFunction) used_.insert(node.name);
    if (is_accessed(node)) containers_.insert(shape_of(node));
    if (node.kind == Kind::kAssign && node.children.size() == 2) {
      const Node& value = *node.children[1];
      const bool is_copy =
          value.kind == Kind::kCall && value.text.find("copy") != std::string::npos;
      if (value.text.starts_with('[') || is_copy) containers_.insert(shape_of(*node.children[0]));
    }
  }
  containers_.erase("");
}

std::vector<Variable> Names::visible_at(size_t offset) const {
  std::vector<Variable> visible;
  for (const Variable& variable : variables_) {
    const Node& declaration = *variable.declaration;
    const bool is_hoisted = variable.is_global() && !is_native(tree_.dialect());
    const Node* whole = &declaration;
    while (whole->is_in(Kind::kList) || whole->is_in(Kind::kVariable) ||
           whole->is_in(Kind::kAssign)) {
      whole = whole->parent;
    }
    const size_t from = whole->end;
    // With no brace to close it, a scope takes in what is added at its end.
    const size_t to = variable.scope->end + (tree_.dialect() == Language::kPython ? 1 : 0);
    if (variable.scope->begin <= offset && offset < to && (is_hoisted || from <= offset)) {
      visible.push_back(variable);
    }
  }
  std::stable_sort(visible.begin(), visible.end(), [](const Variable& left, const Variable& right) {
    return left.scope->text.size() < right.scope->text.size();
  });
  std::set<std::string> seen;
  std::erase_if(visible, [&](const Variable& each) { return !seen.insert(each.name()).second; });
  return visible;
}

bool Names::can_move(const Node& expression, size_t offset) const {
  const std::vector<Variable> visible = visible_at(offset);
  for (const Node* name : expression.all(Kind::kName)) {
    const auto is_it = [&](const Variable& variable) { return variable.name() == name->name; };
    const auto is_its_own = [&](const Variable& variable) {
      return is_it(variable) && expression.contains(*variable.declaration) &&
             expression.kind == Kind::kLoop;
    };
    if (std::any_of(variables_.begin(), variables_.end(), is_it) &&
        std::none_of(visible.begin(), visible.end(), is_it) &&
        std::none_of(variables_.begin(), variables_.end(), is_its_own)) {
      return false;
    }
  }
  return true;
}

bool Names::is_place(const Node& node) const {
  const auto is_it = [&](const Variable& variable) { return variable.name() == node.name; };
  return node.kind == Kind::kIndex || node.kind == Kind::kMember ||
         (node.kind == Kind::kName && std::any_of(variables_.begin(), variables_.end(), is_it));
}

std::string Names::type_of(const Node& node) const {
  if (is_compiled(tree_.dialect())) return node.type;
  return containers_.contains(shape_of(node)) || node.kind == Kind::kList ? "container" : "int";
}

bool Names::is_number(const Node& node) const {
  static const std::set<std::string> numbers = {
      "int",          "long",         "longlong",        "short",
      "char",         "byte",         "signedchar",      "unsignedint",
      "unsignedchar", "unsignedlong", "unsignedlonglong"};
  return numbers.contains(type_of(node));
}

bool Names::is_scalar(const Node& node) const {
  return is_number(node) || node.type == "bool" || node.type == "boolean";
}

std::set<std::string> Names::fields_of(const Node& owner, const Node& value) const {
  std::set<std::string> fields;
  for (const Node* other : tree_.root().all(Kind::kMember)) {
    if (!other->children.empty() && !is_callee(tree_, *other) && other->name != "length" &&
        type_of(*other) == type_of(value) && other->children[0]->type == owner.type) {
      fields.insert(other->name);
    }
  }
  return fields;
}

std::set<std::string> Names::fields_like(const Node& member) const {
  std::set<std::string> fields = fields_of(*member.children[0], member);
  fields.erase(member.name);
  return fields;
}

bool Names::recurses(const Node& node) {
  const Node* function = node.kind == Kind::kFunction ? &node : node.enclosing(Kind::kFunction);
  if (function == nullptr) return false;
  // A function that is a value goes by the name of its variable.
  const Node* holder =
      function->parent->kind == Kind::kAssign ? function->parent->children[0] : function->parent;
  const std::string& name = function->name.empty() ? holder->name : function->name;
  const std::vector<const Node*> calls = node.all(Kind::kCall);
  return !name.empty() && std::any_of(calls.begin(), calls.end(), [&](const Node* call) {
    return !call->children.empty() && call->children[0]->name == name;
  });
}

bool is_callee(const SyntaxTree& tree, const Node& node) {
  return node.is_in(Kind::kCall) && node.parent->children[0] == &node &&
         trim(tree.between(node.end, node.parent->end)).starts_with('(');
}

std::string_view last_name(const Node& node) {
  return node.text.ends_with(node.name) ? node.text.substr(node.text.size() - node.name.size())
                                        : "";
}

double likeness(std::string_view left, std::string_view right) {
  const size_t shorter = std::min(left.size(), right.size());
  size_t shared = 0;
  for (size_t at = 0; at < shorter && left[at] == right[at]; ++at) ++shared;
  for (size_t at = 1; at <= shorter; ++at, ++shared) {
    if (std::tolower(left[left.size() - at] & 0xff) !=
        std::tolower(right[right.size() - at] & 0xff)) {
      break;
    }
  }
  if (shared == 0) return left.size() == 1 && right.size() == 1 ? 2 : 1;
  return 2 * shared >= shorter ? 4 : 1.5;
}

bool is_target(const Node& node) {
  return node.role == Role::kTarget ||
         (node.is_in(Kind::kAssign) && node.parent->children[0] == &node);
}

bool may_be_written(const Node& node) {
  if (is_target(node)) return true;
  const Node& around = *node.parent;
  if (around.kind == Kind::kVariable) {
    return around.text.substr(0, node.begin - around.begin).find('&') != std::string_view::npos;
  }
  if (around.kind == Kind::kUnary) return around.text.find_first_of("!~(") != 0;
  return around.name == "swap" || around.name == "tie" || around.name == "operator>>";
}

bool is_in_loop(const Node& node) {
  const Node* loop = node.enclosing(Kind::kLoop);
  const Node* function = node.enclosing(Kind::kFunction);
  return loop != nullptr && (function == nullptr || function->contains(*loop));
}

bool is_accessed(const Node& node) {
  return (node.is_in(Kind::kIndex) || node.is_in(Kind::kMember)) &&
         node.parent->children[0] == &node;
}

}  // namespace sharkcheck::repairing
