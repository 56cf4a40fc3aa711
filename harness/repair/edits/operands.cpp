#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "harness/repair/edits/proposals.h"

namespace sharkcheck::repairing {
namespace {

/// Other variables of the same type as `node`.
void propose_variables(Proposals& proposals, const Node& node, double odds) {
  const Names& names = proposals.names;
  const bool is_in_function = node.enclosing(Kind::kFunction) != nullptr;
  for (const Variable& variable : names.visible_at(node.begin)) {
    if (names.type_of(*variable.declaration) != names.type_of(node)) continue;
    const bool is_remote = variable.is_global() && is_in_function && names.is_scalar(node);
    proposals.replace(node.text, variable.name(),
                      odds * likeness(node.name, variable.name()) * (is_remote ? 0.3 : 1));
  }
}

/// The entries and fields that the function reads elsewhere, as `fish.dir` for `dir`.
void propose_accesses(Proposals& proposals, const Node& node, double odds) {
  const Node* function = node.enclosing(Kind::kFunction);
  if (function == nullptr) return;
  std::set<std::string_view> seen;
  for (const Kind kind : {Kind::kIndex, Kind::kMember}) {
    for (const Node* other : function->all(kind)) {
      if (!is_accessed(*other) && !is_callee(proposals.tree, *other) && !other->contains(node) &&
          proposals.names.type_of(*other) == proposals.names.type_of(node) &&
          !seen.contains(other->text) && proposals.names.can_move(*other, node.begin)) {
        seen.insert(other->text);
        proposals.replace(node.text, other->text, odds * likeness(node.name, other->name));
      }
    }
  }
}

/// Any field of the objects at hand, as `prey.dir` for `dir`, even if the function never reads it.
void propose_fields(Proposals& proposals, const Node& node, double odds) {
  const Node* function = node.enclosing(Kind::kFunction);
  if (function == nullptr) return;
  std::map<std::string_view, const Node*> owners;
  for (const Node* member : function->all(Kind::kMember)) {
    if (!member->children.empty() && !last_name(*member).empty() &&
        !is_callee(proposals.tree, *member))
      owners.emplace(member->text.substr(0, member->text.size() - last_name(*member).size()),
                     member->children[0]);
  }
  for (const auto& [stem, owner] : owners) {
    if (!proposals.names.can_move(*owner, node.begin)) continue;
    for (const std::string& field : proposals.names.fields_of(*owner, node)) {
      proposals.replace(node.text, std::string(stem) + field,
                        odds * (field == node.name ? 10 : likeness(node.name, field)));
    }
  }
}

/// The sums that the function uses as subscripts elsewhere, as `depth - 1`, and its variables.
void propose_subscripts(Proposals& proposals, const Node& node) {
  const Node* function = node.enclosing(Kind::kFunction);
  if (function == nullptr) return;
  for (const Node* access : function->all(Kind::kIndex)) {
    if (access->children.size() != 2) continue;
    const Node& subscript = *access->children[1];
    const bool is_new_kind = subscript.kind == Kind::kBinary ||
                             (subscript.kind == Kind::kName && node.kind != Kind::kName);
    if (is_new_kind && proposals.names.can_move(subscript, node.begin))
      proposals.replace(node.text, subscript.text, subscript.kind == Kind::kBinary ? 0.1 : 0.03);
  }
}

/// One more or less, or with a term that was left out.
void propose_terms(Proposals& proposals, const Node& node) {
  const bool stands_alone = !node.is_in(Kind::kBinary) && !node.is_in(Kind::kUnary);
  const bool is_subscript = node.is_in(Kind::kIndex);
  const double odds = stands_alone && node.kind != Kind::kName ? 0.2 : 0.06;
  for (const char* term : {" - 1", " + 1"}) {
    proposals.replace_with_sum(node, std::string(node.text) + term, odds);
  }
  if (!stands_alone && node.kind != Kind::kIndex) return;
  if (is_subscript) return proposals.replace(node.text, fmt::format("{} % 8", node.text), 0.01);
  for (const Variable& variable : proposals.names.visible_at(node.begin)) {
    if (variable.is_global() || !proposals.names.is_number(*variable.declaration)) continue;
    const std::string sign = stands_alone ? " + " : " * ";
    proposals.replace(node.text, std::string(node.text) + sign + variable.name(),
                      Names::recurses(*node.parent) ? 0.05 : 0.015);
  }
}

void propose_for_number(Proposals& proposals, const Node& node, int value) {
  const auto propose = [&](int other, double odds) {
    const bool follows_sign = other < 0 && node.is_in(Kind::kBinary) &&
                              proposals.operator_of(*node.parent).find_first_of("+-") == 0;
    if (!follows_sign) proposals.replace(node.text, std::to_string(other), odds);
  };
  if (node.role == Role::kSize) {
    const bool is_parameter = node.parent->is_in(Kind::kFunction);
    if (!is_parameter) propose(value + 1, value % 8 == 0 || value == 3 ? 0.3 : 0.01);
    return;
  }
  propose(value + 1, 1);
  propose(value - 1, value == 0 ? 0.4 : 1);
  propose(-value, 0.1);
  // The numbers of the game: the side, the directions, the fish, and one either way.
  const int size = value < 2 ? 0 : value < 6 ? 1 : value < 12 ? 2 : 3;
  const std::vector<int> usual[] = {
      {-1, 0, 1}, {0, 1, 3, 4, 7, 8, 9}, {0, 1, 4, 7, 8, 9, 16}, {16, 17}};
  for (const int other : usual[size]) propose(other, 0.15);
  if (value == 1) propose(7, 0.03);
  if (node.role == Role::kFixed || node.is_in(Kind::kIndex)) return;
  if (value == 0 || value == 1 || value == -1) propose_variables(proposals, node, 0.04);
  if (value == 0 && !node.is_in(Kind::kBinary)) propose_accesses(proposals, node, 0.03);
}

void propose_for_boolean(Proposals& proposals, const Node& node) {
  if (node.role == Role::kTest) return;
  const bool is_true = node.text == "true" || node.text == "True";
  proposals.replace(node.text,
                    is_true ? proposals.spell("False", "false") : proposals.spell("True", "true"),
                    0.7);
  if (!node.is_in(Kind::kAssign) || node.parent->children[0]->kind != Kind::kName) {
    propose_accesses(proposals, node, 0.1);
    propose_fields(proposals, node, 0.1);
  }
}

void propose_for_access(Proposals& proposals, const Node& node) {
  const Names& names = proposals.names;
  if (is_callee(proposals.tree, node)) {
    if (node.name == "max" || node.name == "min") {
      proposals.replace(last_name(node), node.name == "max" ? "min" : "max", 0.5);
    }
    return;
  }
  const bool is_written = may_be_written(node);
  if (node.kind == Kind::kName) propose_variables(proposals, node, is_written ? 0.04 : 0.1);
  if (node.kind == Kind::kMember && !node.children.empty()) {
    for (const std::string& field : names.fields_like(node)) {
      proposals.replace(last_name(node), field, 0.15 * likeness(node.name, field));
    }
  }
  if (is_written || is_accessed(node)) return;
  if (node.kind != Kind::kName) propose_variables(proposals, node, 0.06);
  if (!names.is_scalar(node)) return;
  propose_accesses(proposals, node, node.is_in(Kind::kIndex) ? 0.004 : 0.02);
  if (node.is_in(Kind::kCall) || node.is_in(Kind::kAssign) || node.is_in(Kind::kVariable))
    propose_fields(proposals, node, 0.02);
  if (!names.is_number(node)) return;
  propose_terms(proposals, node);
  if (!node.is_in(Kind::kIndex) && !node.is_in(Kind::kUnary)) {
    for (const char* number : {"0", "-1", "1"}) proposals.replace(node.text, number, 0.02);
  }
}

/// Two neighbouring operands, such as a row and a column: swapped, or both another pair.
void propose_for_pair(Proposals& proposals, const Node& first, const Node& second) {
  const Names& names = proposals.names;
  if (names.type_of(first) != names.type_of(second)) return;
  proposals.swap(first.text, second.text, 0.4);
  if (first.kind != Kind::kName || second.kind != Kind::kName || !names.is_number(first)) return;
  const std::vector<Variable> visible = names.visible_at(first.begin);
  for (size_t at = 0; at + 1 < visible.size(); ++at) {
    const std::string& row = visible[at].name();
    const std::string& column = visible[at + 1].name();
    if (!names.is_number(*visible[at].declaration) ||
        !names.is_number(*visible[at + 1].declaration) || row == second.name ||
        column == first.name) {
      continue;
    }
    proposals.add(
        {{proposals.replacement(first.text, row), proposals.replacement(second.text, column)},
         fmt::format("replace {} and {} with {} and {}", as_code(first.text), as_code(second.text),
                     as_code(row), as_code(column)),
         0.02 * likeness(row, column) * likeness(row, first.name)});
  }
}

/// A wrong variable is often wrong throughout a statement.
void propose_renaming(Proposals& proposals, const Node& node) {
  const std::vector<const Node*> uses = node.all(Kind::kName);
  std::set<std::string> done;
  for (const Node* use : uses) {
    const auto is_same = [&](const Node* other) { return other->name == use->name; };
    if (std::count_if(uses.begin(), uses.end(), is_same) < 2 || !done.insert(use->name).second) {
      continue;
    }
    for (const Variable& variable : proposals.names.visible_at(node.begin)) {
      if (proposals.names.type_of(*variable.declaration) != proposals.names.type_of(*use)) continue;
      Edit edit{.what = fmt::format("replace each {} with {}", as_code(use->name),
                                    as_code(variable.name())),
                .odds = 0.05 * likeness(use->name, variable.name())};
      for (const Node* other : uses) {
        if (is_same(other))
          edit.splices.push_back(proposals.replacement(other->text, variable.name()));
      }
      proposals.add(std::move(edit));
    }
  }
}

}  // namespace

void propose_operands(Proposals& proposals, const Node& node) {
  // What lies within a name is a template's argument.
  if (node.parent == nullptr || node.is_in(Kind::kName) || Proposals::value_of(*node.parent))
    return;
  if (node.is_in(Kind::kIndex) && node.parent->children[0] != &node)
    propose_subscripts(proposals, node);
  if (const std::optional<int> value = Proposals::value_of(node)) {
    return propose_for_number(proposals, node, *value);
  }
  const auto& children = node.children;
  if (node.kind == Kind::kBoolean) propose_for_boolean(proposals, node);
  if (node.kind == Kind::kName || node.kind == Kind::kMember || node.kind == Kind::kIndex) {
    propose_for_access(proposals, node);
  }
  if (node.kind == Kind::kStatement || node.role == Role::kTest) propose_renaming(proposals, node);
  if (node.kind == Kind::kIndex && children.size() == 2 && children[0]->kind == Kind::kIndex) {
    propose_for_pair(proposals, *children[0]->children.back(), *children[1]);
  }
  if (node.kind == Kind::kAssign && children.size() == 2 && proposals.operator_of(node) == "=" &&
      proposals.names.is_place(*children[0]) && proposals.names.is_place(*children[1])) {
    proposals.swap(children[0]->text, children[1]->text, 0.2);
  }
  if (node.kind == Kind::kCall && proposals.names.is_number(node) &&
      !node.is_in(Kind::kStatement) && !node.is_in(Kind::kLoop) && !is_accessed(node)) {
    propose_terms(proposals, node);
  }
  if (node.kind != Kind::kCall && node.kind != Kind::kList) return;
  for (size_t at = 0; at + 1 < children.size(); ++at) {
    if (!is_callee(proposals.tree, *children[at])) {
      propose_for_pair(proposals, *children[at], *children[at + 1]);
    }
  }
}

}  // namespace sharkcheck::repairing
