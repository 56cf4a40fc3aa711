// Edits of constants, variables, entries and fields.

#include "harness/programs/repair/edits/operators.h"
#include "sharkcheck/game/board.h"

namespace sharkcheck::repairing {
namespace {

using Steps = std::array<int, kDirections>;
constexpr Steps kRowSteps = {-1, -1, 0, 1, 1, 1, 0, -1};
constexpr Steps kColumnSteps = {0, -1, -1, -1, 0, 1, 1, 1};

/// The rows' or the columns' steps in `list`: one table for numbers, and two for pairs. A table has
/// eight entries, after an unused one if directions are from 1.
std::vector<Nodes> tables_in(const Node& list) {
  std::vector<Nodes> tables(2);
  if (list.children.size() < kDirections || list.children.size() > 3 * kDirections) return {};
  for (const Node* entry : list.children) {
    Nodes steps = entry->all(Kind::kNumber);
    for (const Node*& step : steps) step = value_of(*step->parent) ? step->parent : step;
    std::erase_if(steps,
                  [](const Node* step) { return std::abs(value_of(*step).value_or(2)) > 1; });
    // A key of a dictionary is no step.
    if (list.kind == Kind::kOther && steps == Nodes{entry}) continue;
    if (steps.size() > tables.size()) steps.erase(steps.begin(), steps.end() - 2);
    for (size_t at = 0; at < steps.size(); ++at) tables[at].push_back(steps[at]);
  }
  std::erase_if(tables, [](const Nodes& table) {
    return table.size() != kDirections && table.size() != kDirections + 1;
  });
  return tables;
}

void set_steps(const Proposals& out, const Nodes& table, const Steps& steps, int first,
               Edit& edit) {
  for (size_t at = 0; at < kDirections; ++at) {
    const Node& entry = *table[table.size() - kDirections + at];
    const int step = steps[(at + first) % kDirections];
    if (value_of(entry) != step)
      edit.splices.push_back(out.replacement(entry.text, std::to_string(step)));
  }
}

/// An edit for each way in which the table `node` may be meant, the smallest first.
std::vector<Edit> compasses_for(const Proposals& out, const Node& node) {
  std::vector<Nodes> tables = tables_in(node);
  if (tables.empty()) return {};
  if (const Node* next = counterpart_of(node); next != nullptr && tables.size() == 1) {
    for (Nodes& table : tables_in(*next)) tables.push_back(std::move(table));
  }
  std::vector<Edit> edits;
  // A program that takes directions modulo 8 keeps the eighth first.
  for (const int first : {0, kDirections - 1}) {
    for (const bool rows_first : {true, false}) {
      Edit& edit = edits.emplace_back(Edit{.what = say("correct the table of directions")});
      set_steps(out, tables[0], rows_first ? kRowSteps : kColumnSteps, first, edit);
      if (tables.size() > 1)
        set_steps(out, tables[1], rows_first ? kColumnSteps : kRowSteps, first, edit);
    }
  }
  std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return edit.splices.size(); });
  return edits;
}

bool is_term(const Node& node) {
  return node.is_in(Kind::kBinary) && operator_of(*node.parent).find_first_of("+-") == 0;
}

void put_number(Proposals& out, const Node& node, int value) {
  if (value >= 0 || !is_term(node)) out.replace(node.text, std::to_string(value));
}

/// JavaScript's `{ row }` needs its key spelled out once the value is another.
void put_value(Proposals& out, const Node& node, const std::string& text) {
  const bool is_shorthand =
      out.is(Dialect::kJavaScript) && node.is_in(Kind::kOther) && node.parent->text == node.text;
  if (text != node.text) out.replace(node.text, is_shorthand ? node.name + ": " + text : text);
}

/// Whether another variable could be meant. A constant is a guess only where it is handed on.
bool may_be_mistaken(const Proposals& out, const Node& node) {
  if (node.kind == Kind::kCall)
    return !node.is_in(Kind::kStatement) && out.sorts.of(node).is_number();
  if (out.names.variable_of(node) == &node || node.role == Role::kFixed || node.role == Role::kSize)
    return false;
  if (!out.names.is_constant(node) || is_accessed(node)) return out.names.is_place(node);
  return node.is_in(Kind::kCall) || node.is_in(Kind::kAssign) || node.is_in(Kind::kReturn) ||
         node.is_in(Kind::kVariable) || node.is_in(Kind::kOther) ||
         (node.is_in(Kind::kList) && node.parent->children.size() < kDirections);
}

bool could_stand_for(const Proposals& out, const Node& variable, const Node& use) {
  return are_kin(out.sorts.of(variable), out.sorts.of(use)) &&
         out.names.is_constant(variable) == out.names.is_constant(use);
}

bool is_read_number(const Proposals& out, const Node& node) {
  const bool is_result = node.kind == Kind::kCall && !node.is_in(Kind::kStatement) &&
                         !node.is_in(Kind::kLoop) && node.role != Role::kTest;
  return (out.names.is_place(node) || is_result || out.names.is_constant(node)) &&
         node.kind != Kind::kVariable && node.kind != Kind::kBoolean && !value_of(node) &&
         node.role != Role::kSize && !is_written(node) && !is_accessed(node) &&
         out.sorts.of(node).is_number();
}

}  // namespace

bool are_kin(const Sort& one, const Sort& other) {
  if (&one == &other) return true;
  if (one.is_scalar() || other.is_scalar() || one.type != other.type) return false;
  const auto rank_of = [](const Sort& sort) {
    const Sort* entry = sort.part(Sort::kEntry);
    return entry == nullptr ? 0 : entry->part(Sort::kEntry) == nullptr ? 1 : 2;
  };
  return !one.type.empty() || rank_of(one) == rank_of(other);
}

std::vector<std::string> other_names_for(const Proposals& out, const Node& node) {
  std::vector<std::string> names;
  const Sort& sort = out.sorts.of(node);
  if (node.kind == Kind::kName && !sort.is_scalar()) {
    for (const Node* variable : out.names.visible_at({&node})) {
      if (could_stand_for(out, *variable, node)) names.push_back(variable->name);
    }
  }
  if (node.kind == Kind::kMember && is_access(node)) {
    const Sort& owner = out.sorts.of(*node.children[0]);
    for (const auto& [step, part] : owner.parts) {
      const Sort& field = *owner.part(step);
      if (step.find_first_of(".-") == 0 && field.type == sort.type &&
          (are_kin(field, sort) || (field.is_scalar() && sort.is_scalar())))
        names.push_back(step.substr(step.find_first_not_of(".->")));
    }
  }
  std::erase(names, node.name);
  return names;
}

void off_by_one(Proposals& out, const Node& node) {
  if (node.kind == Kind::kBoolean && node.role != Role::kTest) {
    const bool is_true = node.text == out.spell("True", "true");
    out.replace(node.text, is_true ? out.spell("False", "false") : out.spell("True", "true"));
  }
  const std::optional<int> value = value_of(node);
  const bool is_in_table = node.is_in(Kind::kList) && node.parent->children.size() >= kDirections;
  if (!value || is_in_table || is_written(node) || node.role == Role::kSize ||
      node.role == Role::kFixed)
    return;
  for (const int other : {*value + 1, *value - 1}) put_number(out, node, other);
}

void other_constant(Proposals& out, const Node& node) {
  if (node.role == Role::kSize || is_written(node) || is_accessed(node) ||
      node.kind == Kind::kVariable)
    return;
  const std::optional<int> value = value_of(node);
  if (value && node.role == Role::kFixed) {
    for (const int other : {*value + 1, *value - 1}) put_number(out, node, other);
    return;
  }
  const bool is_handed_on = may_be_mistaken(out, node) && !node.is_in(Kind::kIndex) &&
                            !node.is_in(Kind::kBinary) && !node.is_in(Kind::kUnary);
  if (!is_handed_on && (!out.names.is_constant(node) || is_access(node))) return;
  if (node.is_in(Kind::kIndex)) return;
  for (const std::string& mark : out.marks_of(out.sorts.of(node))) {
    if (!mark.starts_with('-') || !is_term(node)) put_value(out, node, mark);
  }
  if (out.sorts.of(node).is_number() && is_handed_on) put_value(out, node, "0");
  if (!value) return;
  put_number(out, node, -*value);
  if (std::abs(*value) <= 1) return;
  for (const int other : {1, kSide, kDirections, kFishCount}) put_number(out, node, other);
}

void enlarge(Proposals& out, const Node& node) {
  const std::optional<int> value = value_of(node);
  if (!value || *value < 2) return;
  if (node.role == Role::kFixed) put_number(out, node, *value + 1);
  // A table that is spelled out has its size, and so has a row.
  const auto may_be_short = [&](const Node& size) {
    return size.role == Role::kSize && sibling(size, -1) == nullptr &&
           !size.parent->is_in(Kind::kFunction) && !out.names.is_constant(*size.parent);
  };
  const auto counted_by = [&](const Node& size) {
    return out.sorts.of(*size.parent).part(Sort::kSubscript);
  };
  if (!may_be_short(node)) return;
  // Arrays that are indexed alike and as long are too short together.
  std::vector<std::string_view> sizes;
  for (const Node* other : out.focus) {
    if (other->text == node.text && may_be_short(*other) && counted_by(*other) == counted_by(node))
      sizes.push_back(other->text);
  }
  if (sizes.size() == 1) put_number(out, node, *value + 1);
  out.replace_each(sizes, std::to_string(*value + 1));
}

void fix_compass(Proposals& out, const Node& node) {
  for (Edit& edit : compasses_for(out, node)) {
    if (edit.splices.empty()) return;
    out.add(std::move(edit));
  }
}

void turn_compass(Proposals& out, const Node& node) {
  for (Edit& edit : compasses_for(out, node)) {
    // A table that is right for one reading may only make up for a slip in how it is read.
    edit.is_workaround = true;
    out.add(std::move(edit));
  }
}

void other_place(Proposals& out, const Node& node) {
  if (!may_be_mistaken(out, node)) return;
  const Sort& sort = out.sorts.of(node);
  for (const std::string& name : other_names_for(out, node)) {
    if (node.kind == Kind::kName) put_value(out, node, name);
    if (node.kind == Kind::kMember) out.replace(last_name(node), name);
  }
  if (is_accessed(node) && node.kind != Kind::kMember && sort.part(Sort::kEntry) != nullptr) return;
  for (const Lvalue& place : out.places_at({&node})) {
    // A subscript is nearly always a variable, and so is the target that one is taken for.
    const bool wants_variable = node.is_in(Kind::kIndex) || is_written(node);
    const bool is_passed = node.is_in(Kind::kCall) || node.is_in(Kind::kList);
    if (place.sort == &sort && (is_passed || place.novelty != Lvalue::kOtherEntry) &&
        (!wants_variable || place.is_variable == (node.kind == Kind::kName)))
      put_value(out, node, place.text);
  }
}

void any_place(Proposals& out, const Node& node) {
  if (!may_be_mistaken(out, node) || is_accessed(node)) return;
  const Sort& sort = out.sorts.of(node);
  for (const Lvalue& place : out.places_at({&node})) {
    const bool is_near = node.is_in(Kind::kIndex) ? place.is_variable && node.kind == Kind::kName
                                                  : place.novelty != Lvalue::kOtherEntry;
    if (place.sort == &sort || (is_near && sort.is_number() && place.sort->is_number()))
      put_value(out, node, place.text);
  }
}

void other_pair(Proposals& out, const Node& node) {
  const Node* next = counterpart_of(node);
  if (next == nullptr || !may_be_mistaken(out, node) || !may_be_mistaken(out, *next)) return;
  const Sort& first = out.sorts.of(node);
  const Sort& second = out.sorts.of(*next);
  if ((are_kin(first, second) || (first.is_number() && second.is_number())) &&
      out.names.can_move(*next, {&node}))
    out.replace_both({&node, next}, next->text, node.text);
  for (const auto& [row, column] : out.pairs_at({&node}, /*with_declared=*/true)) {
    if (&out.sorts.of(*row) == &first && &out.sorts.of(*column) == &second)
      out.replace_both({&node, next}, spelling_of(*row), spelling_of(*column));
  }
}

void add_one(Proposals& out, const Node& node) {
  const bool is_sum =
      node.kind == Kind::kBinary && operator_of(node) == "+" && out.sorts.of(node).is_number();
  if (is_sum && !node.is_in(Kind::kBinary) && !node.is_in(Kind::kGroup))
    out.replace(node.text, fmt::format("({}) % {}", node.text, kDirections));
  const bool is_bound =
      node.is_in(Kind::kBinary) && out.names.is_constant(node) && !is_access(node);
  if (!is_read_number(out, node) || (node.is_in(Kind::kBinary) && !is_bound)) return;
  for (const char* term : {" - 1", " + 1"}) {
    if (node.is_in(Kind::kOther)) put_value(out, node, std::string(node.text) + term);
    if (!node.is_in(Kind::kOther)) out.replace_with_sum(node, std::string(node.text) + term);
  }
  if (!node.is_in(Kind::kIndex) && !is_bound && !node.is_in(Kind::kUnary))
    put_value(out, node, fmt::format("{} % {}", node.text, kDirections));
}

void add_term(Proposals& out, const Node& node) {
  if (!is_read_number(out, node) || node.is_in(Kind::kIndex) || node.is_in(Kind::kUnary)) return;
  const Node* next = counterpart_of(node);
  const bool is_step = node.kind == Kind::kIndex && node.is_in(Kind::kBinary) && next != nullptr &&
                       operator_of(*node.parent) == "+";
  for (const Lvalue& place : out.places_at({&node})) {
    if (!place.sort->is_number() || place.novelty == Lvalue::kOtherEntry) continue;
    if (is_step && place.is_variable) {
      out.replace_both({&node, next}, fmt::format("{} * {}", node.text, place.text),
                       fmt::format("{} * {}", next->text, place.text));
    } else if (!node.is_in(Kind::kBinary) && place.text != node.text &&
               (place.sort == &out.sorts.of(node) || out.names.recurses(*node.parent) ||
                node.is_in(Kind::kReturn))) {
      put_value(out, node, fmt::format("{} + {}", node.text, place.text));
    }
  }
}

void same_slip_again(Proposals& out, const Node& node) {
  const std::optional<int> value = value_of(node);
  const Node* variable = out.names.variable_of(node);
  if (node.role == Role::kSize || variable == &node || (!value && variable == nullptr)) return;
  std::vector<std::string> meant;
  if (value && *value > 1) meant = {std::to_string(*value + 1), std::to_string(*value - 1)};
  for (const Node* other : value ? Nodes() : out.names.visible_at({&node})) {
    if (could_stand_for(out, *other, node)) meant.push_back(other->name);
  }
  Nodes same = out.nodes_near(node);
  std::erase_if(same, [&](const Node* other) {
    return other->text != node.text || other->kind != node.kind || other->begin < node.begin;
  });
  // On this line, on the next too, and in the rest of the function.
  for (const int lines : {0, 1, std::numeric_limits<int>::max()}) {
    std::vector<std::string_view> parts;
    for (const Node* other : same) {
      if (out.tree.line_of(other->begin) - out.tree.line_of(node.begin) <= lines)
        parts.push_back(other->text);
    }
    if (lines > 1 && !value && out.sorts.of(node).is_scalar()) continue;
    for (const std::string& text : meant) out.replace_each(parts, text);
  }
}

}  // namespace sharkcheck::repairing
