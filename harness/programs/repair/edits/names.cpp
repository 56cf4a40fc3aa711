#include "harness/programs/repair/edits/names.h"

#include <algorithm>

namespace sharkcheck::repairing {
namespace {

/// In Python, a loop's variable is taken to be the loop's own, as it nearly always is meant.
const Node* scope_of(const Node& declaration, Dialect dialect) {
  const Node* scope = declaration.parent;
  while (scope->kind == Kind::kList) scope = scope->parent;
  const bool is_python = dialect == Dialect::kPython;
  if (is_python && (scope->kind == Kind::kLoop || scope->kind == Kind::kOther)) return scope;
  for (; scope->parent != nullptr; scope = scope->parent) {
    if (scope->kind == Kind::kFunction || scope->kind == Kind::kRecord) break;
    if (!is_python && (scope->kind == Kind::kBlock || scope->kind == Kind::kLoop)) break;
  }
  return scope;
}

/// Whether a Python function leaves `name` to an outer scope.
bool is_outer(const Node& function, std::string_view name) {
  const Node* body = function.part(Role::kBody);
  if (function.kind != Kind::kFunction || body == nullptr) return false;
  return std::ranges::any_of(body->children, [&](const Node* statement) {
    return declares(*statement) && std::ranges::count(words_of(statement->text), name) > 0;
  });
}

const Node* named_function_around(const Node& node) {
  const Node* function = node.enclosing(Kind::kFunction);
  return function == nullptr || !name_of_function(*function).empty()
             ? function
             : named_function_around(*function);
}

}  // namespace

Names::Names(const Tree& tree) : dialect_(tree.dialect()) {
  for (const Node& node : tree.nodes()) {
    const bool binds =
        dialect_ == Dialect::kPython && node.kind == Kind::kName && node.role == Role::kTarget;
    if ((node.kind == Kind::kVariable || binds) && !node.name.empty()) declare(node);
    if (node.kind == Kind::kFunction) functions_[name_of_function(node)].push_back(&node);
    if (node.kind == Kind::kRecord) records_.push_back(&node);
  }
  functions_.erase("");
  for (const Node* use : tree.root().all(Kind::kName)) {
    const Node* variable = look_up(use->name, {use});
    if (variable == nullptr || meanings_.contains(use) || is_callee(*use)) continue;
    meanings_[use] = variable;
    variables_.at(variable).uses.push_back(use);
    const Node* whole = use;
    while (is_accessed(*whole)) whole = whole->parent;
    variables_.at(variable).is_changed |= is_written(*whole);
  }
  find_recursion(tree.root().all(Kind::kCall));
  std::set<std::string_view> called = {"main"};
  for (const Node& node : tree.nodes()) {
    if (is_callee(node) || node.kind == Kind::kCall) called.insert(node.name);
  }
  constexpr size_t kMostUncalled = 4;
  for (const auto& [name, functions] : functions_) {
    if (!called.contains(name) && functions[0]->part(Role::kBody) &&
        uncalled_.size() < kMostUncalled)
      uncalled_.push_back(functions[0]);
  }
}

void Names::declare(const Node& node) {
  const Node* scope = scope_of(node, dialect_);
  if (node.kind == Kind::kName && is_outer(*scope, node.name)) return;
  if (!scopes_[scope].by_name.emplace(node.name, &node).second) return;
  scopes_[scope].in_order.push_back(&node);
  variables_[&node] = {scope};
  meanings_[&node] = &node;
}

void Names::find_recursion(const Nodes& calls) {
  std::set<std::pair<const Node*, const Node*>> edges;
  for (const Node* call : calls)
    edges.emplace(named_function_around(*call), function_called(*call));
  for (const Node* call : calls) {
    const Node* caller = named_function_around(*call);
    const Node* called = function_called(*call);
    if (caller == nullptr || called == nullptr || !edges.contains({called, caller})) continue;
    for (const Node* node = call; node != caller->parent; node = node->parent)
      recursing_.insert(node);
  }
}

bool Names::is_declared_by(const Node& variable, const Gap& gap) const {
  const Node* scope = variables_.at(&variable).scope;
  const bool runs_later = gap.neighbour->enclosing(Kind::kFunction) != nullptr;
  if ((scope->kind == Kind::kRecord && runs_later) || scope->kind == Kind::kOther) return true;
  if (scope->parent == nullptr && runs_later && !is_native(dialect_)) return true;
  const Node* whole = &variable;
  while (whole->is_in(Kind::kList) || whole->is_in(Kind::kVariable) || whole->is_in(Kind::kAssign))
    whole = whole->parent;
  return whole->end <= gap.offset();
}

const Node* Names::look_up(std::string_view name, const Gap& gap) const {
  for (const Node* around = gap.neighbour->parent; around != nullptr; around = around->parent) {
    const auto scope = scopes_.find(around);
    if (scope == scopes_.end()) continue;
    const auto found = scope->second.by_name.find(name);
    if (found != scope->second.by_name.end() && is_declared_by(*found->second, gap))
      return found->second;
  }
  return nullptr;
}

const Node* Names::variable_of(const Node& node) const {
  const auto found = meanings_.find(&node);
  return found == meanings_.end() ? nullptr : found->second;
}

bool Names::is_global(const Node& variable) const {
  const Node* scope = variables_.at(&variable).scope;
  return scope->parent == nullptr || scope->kind == Kind::kRecord;
}

bool Names::is_constant(const Node& node) const {
  if (value_of(node) || node.kind == Kind::kBoolean) return true;
  if (is_access(node)) return is_constant(*node.children[0]);
  const Node* variable = variable_of(node);
  if (variable == nullptr) {
    return is_among(node.text, "None null nullptr") ||
           (node.kind == Kind::kName && is_native(dialect_) && !is_callee(node) &&
            !is_accessed(node));
  }
  if (is_enum(*variable->parent)) return true;
  const Node* value = initializer_of(*variable);
  constexpr size_t kShortestTable = 8;
  return value != nullptr && is_global(*variable) && !variables_.at(variable).is_changed &&
         (value_of(*value) || value->kind == Kind::kFunction ||
          value->children.size() >= kShortestTable);
}

Nodes Names::visible_at(const Gap& gap) const {
  constexpr size_t kMost = 60;
  Nodes visible;
  for (const Node* around = gap.neighbour->parent; around != nullptr; around = around->parent) {
    const auto scope = scopes_.find(around);
    if (scope == scopes_.end()) continue;
    const Nodes& declared = scope->second.in_order;
    const auto next = std::ranges::lower_bound(declared, gap.offset(), {}, &Node::begin);
    const auto add = [&](const Node* variable) {
      if (look_up(variable->name, gap) == variable) visible.push_back(variable);
    };
    for (auto at = next; at != declared.begin() && visible.size() < kMost;) add(*--at);
    std::for_each_n(next, std::min<size_t>(declared.end() - next, kMost - visible.size()), add);
  }
  return visible;
}

bool Names::can_move(const Node& code, const Gap& gap, size_t from) const {
  return std::ranges::all_of(code.all(), [&](const Node* node) {
    if (node->kind == Kind::kBreak || node->kind == Kind::kContinue)
      return is_in_loop(*gap.neighbour) || code.kind == Kind::kLoop;
    if (is_callee(*node)) {
      const Node* function = function_called(*node->parent);
      return function == nullptr || can_call(*function, gap);
    }
    const Node* variable = variable_of(*node);
    if (variable == nullptr || node->kind != Kind::kName) return true;
    if (is_statement(code) && std::min(from, code.begin) <= variable->begin &&
        variable->end <= code.end)
      return true;
    const Node* there = look_up(node->name, gap);
    return there != nullptr && there->type == variable->type;
  });
}

bool Names::can_call(const Node& function, const Gap& gap) const {
  return !is_native(dialect_) || function.is_in(Kind::kRecord) || function.begin < gap.offset();
}

const Node* Names::function_called(const Node& call) const {
  const bool has_callee = !call.children.empty() && is_callee(*call.children[0]);
  const auto found = functions_.find(has_callee ? call.children[0]->name : call.name);
  if (found == functions_.end()) return nullptr;
  const size_t count = call.children.size() - (has_callee ? 1 : 0);
  const auto fitting = std::ranges::find_if(
      found->second, [&](const Node* each) { return parameters_of(*each).size() == count; });
  return fitting == found->second.end() ? nullptr : *fitting;
}

}  // namespace sharkcheck::repairing
