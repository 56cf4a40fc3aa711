// Edits of constants, variables, entries and fields.

#include "harness/programs/repair/edits/operators.h"

namespace sharkcheck::repairing {
namespace {

void put_numbers(Proposals& out, const Node& node, std::initializer_list<int> values) {
  const bool is_term = node.is_in(Kind::kBinary) && is_among(operator_of(*node.parent), "+ -");
  for (const int value : values) {
    if (value >= 0 || !is_term) out.replace(node, std::to_string(value));
  }
}

/// Whether another variable could be meant. A constant is a guess only where it is handed on.
bool may_be_mistaken(const Proposals& out, const Node& node) {
  if (node.kind == Kind::kCall)
    return !node.is_in(Kind::kStatement) && out.sorts.of(node).is_number();
  if (out.names.variable_of(node) == &node || node.role == Role::kFixed) return false;
  if (!out.names.is_constant(node) || is_accessed(node)) return out.names.is_place(node);
  return node.is_in(Kind::kCall) || node.is_in(Kind::kAssign) || node.is_in(Kind::kReturn) ||
         node.is_in(Kind::kVariable) || node.is_in(Kind::kOther) || node.is_in(Kind::kList);
}

/// Whether `node` is a number that is read, and no literal.
bool is_read_number(const Proposals& out, const Node& node) {
  return (may_be_mistaken(out, node) || out.names.is_constant(node)) && node.role != Role::kTest &&
         node.kind != Kind::kVariable && node.kind != Kind::kBoolean && !value_of(node) &&
         !is_written(node) && !is_accessed(node) && !node.is_in(Kind::kLoop) &&
         out.sorts.of(node).is_number();
}

}  // namespace

std::vector<std::string> other_names_for(const Proposals& out, const Node& node) {
  const Sort& sort = out.sorts.of(node);
  std::vector<std::string> names;
  if (node.kind == Kind::kName && !sort.is_scalar()) {
    for (const Node* other : out.names.visible_at({&node})) {
      if (other->name != node.name && out.sorts.of(*other).is_like(sort) &&
          out.names.is_constant(*other) == out.names.is_constant(node))
        names.push_back(other->name);
    }
  }
  if (node.kind != Kind::kMember || !is_access(node) || last_name(node).empty()) return names;
  const Sort& owner = out.sorts.of(*node.children[0]);
  for (const auto& [step, part] : owner.parts) {
    const Sort& field = *owner.part(step);
    if (step.find_first_of(".-") == 0 && field.type == sort.type &&
        (field.is_like(sort) || (field.is_scalar() && sort.is_scalar())))
      names.push_back(step.substr(step.find_first_not_of(".->")));
  }
  std::erase(names, node.name);
  return names;
}

void off_by_one(Proposals& out, const Node& node) {
  if (node.kind == Kind::kBoolean && node.role != Role::kTest) {
    for (const std::string& other : {out.spell("True", "true"), out.spell("False", "false")})
      out.replace(node, other);
  }
  // A constant that the compiler must know costs a build, and is mostly a size that is too small.
  const std::optional<int> value = value_of(node);
  if (value && node.role != Role::kFixed) put_numbers(out, node, {*value + 1, *value - 1});
  if (value >= 2) put_numbers(out, node, {*value + 1});
}

void other_constant(Proposals& out, const Node& node) {
  if (is_written(node) || is_accessed(node) || node.kind == Kind::kVariable ||
      node.is_in(Kind::kIndex))
    return;
  const std::optional<int> value = value_of(node);
  if (value && node.role == Role::kFixed) return put_numbers(out, node, {*value + 1, *value - 1});
  const bool is_handed_on =
      may_be_mistaken(out, node) && !node.is_in(Kind::kBinary) && !node.is_in(Kind::kUnary);
  if (!is_handed_on && (!out.names.is_constant(node) || is_access(node))) return;
  for (const std::string& sentinel : out.sentinels_of(out.sorts.of(node)))
    out.replace_with_sum(node, sentinel);
  if (is_handed_on && out.sorts.of(node).is_number()) out.replace(node, "0");
  if (value) put_numbers(out, node, {-*value});
  if (value > 1) put_numbers(out, node, {1, kSide, kDirections, kFishCount});
}

void enlarge(Proposals& out, const Node& node) {
  // A table that is spelled out has its size, and so has a row.
  const auto may_be_short = [&](const Node& size) {
    return size.role == Role::kSize && value_of(size) >= 2 && sibling(size, -1) == nullptr &&
           !size.parent->is_in(Kind::kFunction) && !out.names.is_constant(*size.parent);
  };
  if (!may_be_short(node)) return;
  // Arrays that are indexed alike and as long are too short together.
  const std::string larger = std::to_string(value_of(node).value_or(0) + 1);
  Edit edit{.what = say("replace each {old} with {new}",
                        {{"old", as_code(node.text)}, {"new", as_code(larger)}})};
  for (const Node* other : out.focus) {
    if (other->text == node.text && may_be_short(*other) &&
        out.sorts.of(*other->parent).part(Sort::kSubscript) ==
            out.sorts.of(*node.parent).part(Sort::kSubscript))
      edit.splices.push_back(out.replacement(other->text, larger));
  }
  edit.splices.size() == 1 ? out.replace(node, larger) : out.add(std::move(edit));
}

void other_name(Proposals& out, const Node& node) {
  if (!may_be_mistaken(out, node)) return;
  for (const std::string& name : other_names_for(out, node))
    node.kind == Kind::kName ? out.replace(node, name) : out.replace(last_name(node), name);
}

void other_place(Proposals& out, const Node& node) {
  const Sort& sort = out.sorts.of(node);
  if (!may_be_mistaken(out, node) || (is_accessed(node) && sort.part(Sort::kEntry) != nullptr))
    return;
  // A subscript is nearly always a variable, and so is the target that one is taken for.
  const bool wants_variable = node.is_in(Kind::kIndex) || is_written(node);
  const bool is_passed = node.is_in(Kind::kCall) || node.is_in(Kind::kList);
  for (const Lvalue& place : out.places_at({&node})) {
    if (place.sort == &sort && (is_passed || !place.is_new_entry) &&
        (!wants_variable || place.is_variable == (node.kind == Kind::kName)))
      out.replace(node, place.text);
  }
}

void any_place(Proposals& out, const Node& node) {
  if (!may_be_mistaken(out, node) || is_accessed(node)) return;
  const Sort& sort = out.sorts.of(node);
  for (const Lvalue& place : out.places_at({&node})) {
    const bool is_near = node.is_in(Kind::kIndex) ? place.is_variable : !place.is_new_entry;
    if (place.sort == &sort || (is_near && sort.is_number() && place.sort->is_number()))
      out.replace(node, place.text);
  }
}

void other_pair(Proposals& out, const Node& node) {
  const Node* next = counterpart_of(node);
  if (next == nullptr || !may_be_mistaken(out, node) || !may_be_mistaken(out, *next)) return;
  const Sort& first = out.sorts.of(node);
  const Sort& second = out.sorts.of(*next);
  if ((first.is_like(second) || (first.is_number() && second.is_number())) &&
      out.names.can_move(*next, {&node}))
    out.replace_both({&node, next}, next->text, node.text);
  for (const auto& [row, column] : out.pairs_at({&node})) {
    if (&out.sorts.of(*row) == &first && &out.sorts.of(*column) == &second)
      out.replace_both({&node, next}, spelling_of(*row), spelling_of(*column));
  }
}

void add_one(Proposals& out, const Node& node) {
  const bool is_operand = node.is_in(Kind::kBinary) || node.is_in(Kind::kUnary);
  if (operator_of(node) == "+" && out.sorts.of(node).is_number() && !is_operand)
    out.replace(node, fmt::format("({}) % {}", node.text, kDirections));
  const bool is_bound = out.names.is_constant(node) && !is_access(node);
  if (!is_read_number(out, node) || (is_operand && !is_bound)) return;
  for (const char* term : {" - 1", " + 1"})
    out.replace_with_sum(node, std::string(node.text) + term);
  if (!node.is_in(Kind::kIndex) && !is_bound)
    out.replace(node, fmt::format("{} % {}", node.text, kDirections));
}

}  // namespace sharkcheck::repairing
