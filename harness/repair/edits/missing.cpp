#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "harness/repair/edits/proposals.h"

namespace sharkcheck::repairing {
namespace {

/// What a statement does, if it is an assignment or a call.
const Node* action_of(const Node& statement, Kind kind) {
  const bool is_it = statement.kind == Kind::kStatement && statement.children.size() == 1 &&
                     statement.children[0]->kind == kind;
  return is_it ? statement.children[0] : nullptr;
}

/// Adds the splices that make `node` copy in the other direction.
void add_reversal(const Proposals& proposals, const Node& node, std::vector<Splice>& splices) {
  const auto swap = [&](const Node& first, const Node& second) {
    const Names& names = proposals.names;
    if (!names.is_place(first) || !names.is_place(second) || first.type != second.type) return;
    splices.push_back(proposals.replacement(first.text, second.text));
    splices.push_back(proposals.replacement(second.text, first.text));
  };
  const Node* assignment = action_of(node, Kind::kAssign);
  const Node* call = action_of(node, Kind::kCall);
  if (assignment != nullptr && proposals.operator_of(*assignment) == "=") {
    const Node& value = *assignment->children[1];
    const bool is_wrapped = value.kind == Kind::kCall && value.children.size() == 2;
    swap(*assignment->children[0], is_wrapped ? *value.children[1] : value);
  } else if (call != nullptr && call->children.size() > 2) {
    std::vector<const Node*> states;
    std::copy_if(call->children.begin() + 1, call->children.end(), std::back_inserter(states),
                 [&](const Node* each) {
                   return proposals.names.is_place(*each) && !proposals.names.is_scalar(*each);
                 });
    const size_t half = states.size() / 2;
    // `copy(grid, fish, old_grid, old_fish)` or `copy(grid, old_grid, fish, old_fish)`.
    const bool is_by_halves = half > 0 && states[0]->type == states[half]->type;
    for (size_t at = 0; at < half; ++at) {
      swap(*states[is_by_halves ? at : 2 * at], *states[is_by_halves ? at + half : 2 * at + 1]);
    }
  } else if (node.kind == Kind::kLoop || node.kind == Kind::kBlock) {
    for (const Node* child : node.children) {
      if (child->role == Role::kBody || node.kind == Kind::kBlock)
        add_reversal(proposals, *child, splices);
    }
  }
}

/// Statements that would take back what `node` does.
std::vector<std::string> undoings_of(const Proposals& proposals, const Node& node) {
  std::vector<std::string> undoings;
  std::vector<Splice> reversal;
  add_reversal(proposals, node, reversal);
  if (!reversal.empty()) {
    Node reversed = node;
    const std::string text = spliced(node.text, reversal, node.begin);
    reversed.text = text;
    undoings.push_back(proposals.unindented(reversed));
  }
  const auto undo = [&](std::string_view target, std::string_view sign, std::string_view value) {
    undoings.push_back(proposals.statement(fmt::format("{} {} {}", target, sign, value)));
  };
  if (const Node* assignment = action_of(node, Kind::kAssign)) {
    const std::string_view sign = proposals.operator_of(*assignment);
    if (sign == "+=" || sign == "-=") {
      undo(assignment->children[0]->text,
           sign == "+=" ? "-=" : "+=", assignment->children[1]->text);
    }
  }
  if (node.kind != Kind::kDeclaration && node.kind != Kind::kVariable) return undoings;
  // `saved = state` or `saved = copy(state)`.
  for (const Node* variable : node.all(Kind::kVariable)) {
    const Node* value = variable->is_in(Kind::kAssign) ? variable->parent->children.back()
                                                       : variable->part(Role::kValue);
    if (value == nullptr || value == variable) continue;
    if (proposals.names.is_place(*value)) undo(value->text, "=", variable->name);
    if (value->kind == Kind::kCall && value->children.size() == 2 &&
        proposals.names.is_place(*value->children[1])) {
      const Node& state = *value->children[1];
      undo(state.text, "=", variable->name);
      undo(state.text, "=",
           spliced(value->text, {proposals.replacement(state.text, variable->name)}, value->begin));
    }
  }
  return undoings;
}

std::vector<const Node*> statements_in(const Node& function) {
  std::vector<const Node*> statements;
  for (const Node* block : function.all(Kind::kBlock)) {
    statements.insert(statements.end(), block->children.begin(), block->children.end());
  }
  for (const Node* statement : function.all(Kind::kStatement)) {
    if (statement->role == Role::kBody) statements.push_back(statement);
  }
  return statements;
}

/// After a recursive call, at the end of its function, or beside other copies: the undoing of an
/// earlier statement.
void propose_restores(Proposals& proposals, const Node& function, const Gap& gap, double odds) {
  std::vector<std::string> together;
  for (const Node* earlier : statements_in(function)) {
    if (earlier->end > gap.offset() || Names::recurses(*earlier) ||
        !proposals.names.can_move(*earlier, gap.offset())) {
      continue;
    }
    const std::vector<std::string> undoings = undoings_of(proposals, *earlier);
    for (const std::string& undoing : undoings) {
      proposals.insert(gap, undoing, odds);
      // State that is kept in two variables is saved by two statements in a row.
      if (!together.empty()) proposals.insert(gap, together[0] + "\n" + undoing, odds / 4);
    }
    together = undoings;
  }
}

/// A number, or a name in capitals.
bool is_constant(const Node& node) {
  const auto is_small = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  return Proposals::value_of(node) ||
         (node.kind == Kind::kName && std::ranges::none_of(node.text, is_small));
}

/// An entry or field that the function uses gets a value that is at hand.
void propose_writes(Proposals& proposals, const Node& function, const Gap& gap, double odds) {
  const Names& names = proposals.names;
  std::map<std::string, const Node*> targets;
  std::set<std::string> written;
  std::set<std::string> marked;
  for (const Kind kind : {Kind::kIndex, Kind::kMember}) {
    for (const Node* node : function.all(kind)) {
      if (is_accessed(*node) || is_callee(proposals.tree, *node) ||
          !names.can_move(*node, gap.offset())) {
        continue;
      }
      targets.emplace(node->text, node);
      if (is_target(*node) && gap.neighbour->parent->contains(*node)) written.emplace(node->text);
      if (is_target(*node) && is_constant(*node->parent->children.back()))
        marked.emplace(node->text);
      if (kind != Kind::kMember || node->children.empty() || !is_target(*node) ||
          last_name(*node).empty())
        continue;
      const std::string stem(node->text.substr(0, node->text.size() - node->name.size()));
      for (const std::string& field : names.fields_like(*node)) targets.emplace(stem + field, node);
    }
  }
  // The program has its own marks for an empty cell and for the shark.
  std::set<std::string> marks = {"0", "-1"};
  for (const Node* assignment : proposals.tree.root().all(Kind::kAssign)) {
    if (assignment->children.size() != 2 || assignment->children[0]->kind != Kind::kIndex) continue;
    const Node& value = *assignment->children[1];
    if (is_constant(value)) marks.emplace(value.text);
  }
  const std::vector<Variable> visible = names.visible_at(gap.offset());
  for (const auto& [text, target] : targets) {
    // What is written just before a recursive call is likely to need writing after it.
    const bool needs_undoing =
        gap.is_after && Names::recurses(*gap.neighbour) && written.contains(text);
    std::vector<std::string> values;
    if (names.is_number(*target)) values.assign(marks.begin(), marks.end());
    if (names.is_scalar(*target) && !proposals.is(Language::kC) &&
        (!names.is_number(*target) || target->type.empty())) {
      values.push_back(proposals.spell("True", "true"));
      values.push_back(proposals.spell("False", "false"));
    }
    if (!is_native(proposals.tree.dialect()) && !names.is_scalar(*target)) {
      values.push_back(proposals.spell("None", "null"));
    }
    for (const Variable& variable : visible) {
      if (names.type_of(*variable.declaration) != names.type_of(*target)) continue;
      // `copy.total = total` is what a copy is most likely to lack.
      if (text.ends_with("." + variable.name()) && !written.contains(text))
        proposals.insert(gap, proposals.statement(text + " = " + variable.name()), 50 * odds);
      if (!variable.is_global()) values.push_back(variable.name());
    }
    for (const std::string& value : values) {
      // A cell that gets one mark, such as the shark's, is likely to need another.
      const bool is_new_mark = marked.contains(text) && marks.contains(value);
      proposals.insert(gap, proposals.statement(fmt::format("{} = {}", text, value)),
                       needs_undoing ? 0.3 : odds * (is_new_mark ? 10 : 1));
    }
  }
}

/// Whether a statement of `block` itself writes an entry or a field.
bool writes_state(const Node& block) {
  return std::any_of(block.children.begin(), block.children.end(), [](const Node* statement) {
    const Node* assignment = action_of(*statement, Kind::kAssign);
    if (assignment == nullptr) return action_of(*statement, Kind::kCall) != nullptr;
    return assignment->children[0]->kind != Kind::kName;
  });
}

/// A number that was worked out from an entry or a field is written back there.
void propose_write_backs(Proposals& proposals, const Node& function, const Gap& gap) {
  for (const Variable& variable : proposals.names.visible_at(gap.offset())) {
    const Node& declaration = *variable.declaration;
    if (!function.contains(declaration) || !proposals.names.is_number(declaration)) continue;
    const Node& definition = declaration.is_in(Kind::kAssign) ? *declaration.parent : declaration;
    for (const Kind kind : {Kind::kIndex, Kind::kMember}) {
      for (const Node* place : definition.all(kind)) {
        if (is_accessed(*place) || is_callee(proposals.tree, *place) || is_target(*place) ||
            !proposals.names.is_number(*place) || !proposals.names.can_move(*place, gap.offset())) {
          continue;
        }
        const bool is_direction = variable.name().find_first_of("dD") != std::string::npos;
        proposals.insert(gap,
                         proposals.statement(fmt::format("{} = {}", place->text, variable.name())),
                         is_direction ? 0.25 : 0.04);
      }
    }
  }
}

/// The line that keeps the best score, run once more elsewhere.
void propose_repeats(Proposals& proposals, const Node& function, const Gap& gap) {
  for (const Node* statement : statements_in(function)) {
    const std::vector<const Node*> assignments = statement->all(Kind::kAssign);
    if (statement->kind == Kind::kLoop || assignments.size() != 1 || Names::recurses(*statement) ||
        assignments[0]->children[0]->kind != Kind::kName ||
        !statement->all(Kind::kReturn).empty() ||
        !proposals.names.can_move(*statement, gap.offset())) {
      continue;
    }
    proposals.insert(gap, proposals.unindented(*statement), 0.1);
  }
}

}  // namespace

void propose_missing(Proposals& proposals, const Node& node) {
  const std::vector<Gap> gaps = proposals.gaps_in(node);
  if (gaps.empty() || node.parent == nullptr) return;
  const Node* function = node.enclosing(Kind::kFunction);
  const Node* loop = node.enclosing(Kind::kLoop);
  if (is_in_loop(node) && !node.children.back()->is_jump()) {
    proposals.insert(gaps.back(), proposals.statement("break"), 0.4);
    if (node.is_in(Kind::kIf)) proposals.insert(gaps.back(), proposals.statement("continue"), 0.2);
  }
  if (function == nullptr) function = loop;
  if (function == nullptr) return;
  if (is_in_loop(node)) {
    propose_write_backs(proposals, *function, gaps.front());
    propose_write_backs(proposals, *function, gaps.back());
  }
  if (writes_state(node)) {
    propose_writes(proposals, *function, gaps.front(), 0.012);
    propose_writes(proposals, *function, gaps.back(), 0.02);
  }
  if (!Names::recurses(*function)) return;
  for (const Gap& gap : gaps) {
    const bool follows_call = gap.is_after && Names::recurses(*gap.neighbour);
    const bool is_last = &gap == &gaps.back();
    const bool precedes_call = !is_last && Names::recurses(*(&gap)[1].neighbour);
    if (follows_call || precedes_call) propose_writes(proposals, *function, gap, 0.02);
    if (follows_call || is_last)
      propose_restores(proposals, *function, gap, follows_call ? 0.5 : 0.1);
    if (node.parent == function && (is_last || &gap == &gaps.front())) {
      propose_repeats(proposals, *function, gap);
    }
  }
}

}  // namespace sharkcheck::repairing
