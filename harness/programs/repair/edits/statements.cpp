// Edits that change, delete or move the statements that a program has.

#include "harness/programs/repair/edits/operators.h"

namespace sharkcheck::repairing {
namespace {

/// Whether a variable that `statement` of `run` declares would be named before `gap`, or out of
/// scope.
bool strands_a_use(const Proposals& out, const Node& statement, const Nodes& run, const Gap& gap) {
  return std::ranges::any_of(statement.all(), [&](const Node* node) {
    if (out.names.variable_of(*node) != node) return false;
    return std::ranges::any_of(out.names.uses_of(*node), [&](const Node* use) {
      const bool moves_too = run[0]->begin <= use->begin && use->end <= run.back()->end;
      const bool is_in_scope = out.is(Dialect::kPython) || gap.neighbour->parent->contains(*use);
      return !moves_too && (use->begin < gap.offset() || !is_in_scope);
    });
  });
}

/// `run` is some statements in a row.
void move_run(Proposals& out, const Nodes& run, const Gap& gap) {
  const Node& first = *run[0];
  if (!gap.is_open() || (run.size() > 1 && run.size() == first.parent->children.size())) return;
  Edit edit;
  std::vector<std::string> code;
  for (const Node* statement : run) {
    const std::optional<Splice> deletion = out.deletion(*statement);
    if (!deletion || (statement->is_jump() && gap.next() != nullptr) ||
        (deletion->begin <= gap.neighbour->begin && gap.neighbour->end <= deletion->end) ||
        shares_type(*statement) || strands_a_use(out, *statement, run, gap) ||
        !out.names.can_move(*statement, gap, first.begin))
      return;
    edit.splices.push_back(*deletion);
    edit.needs_own_build |= declares(*statement) && is_compiled(out.tree.dialect());
    code.push_back(out.unindented(*statement));
  }
  // Within its block, a declaration can stay while the others move. A build is worth spending on a
  // copy that is made once for all choices.
  if (edit.needs_own_build) {
    const Nodes declared = first.all(Kind::kVariable);
    if (!declares(first) || declared.empty() || out.sorts.of(*declared[0]).is_scalar() ||
        gap.neighbour->parent == first.parent || !out.names.recurses(*gap.neighbour->parent))
      return;
  }
  const std::string text = join(code, "\n");
  edit.splices.push_back(out.insertion(gap, text));
  edit.what = say(gap.is_after ? marked("move {code} to after {other}")
                               : marked("move {code} to before {other}"),
                  {{"code", as_code(text)}, {"other", as_code(gap.neighbour->text)}});
  out.add(std::move(edit));
}

/// Up and down its block, past up to `most` statements.
void move_in_block(Proposals& out, const Nodes& run, int most) {
  for (int places = 1; places <= most; ++places) {
    for (const int way : {1, -1}) {
      const Node* other = sibling(way == 1 ? *run.back() : *run[0], way * places);
      if (other != nullptr && is_statement(*other)) move_run(out, run, {other, way == 1});
    }
  }
}

/// Out of its block, or into a loop or branch nearby.
void move_to_other_block(Proposals& out, const Nodes& run) {
  for (const Node* around = run[0]->parent; around != nullptr && around->kind != Kind::kFunction;
       around = around->parent) {
    if (!is_statement(*around) || declares(*run[0])) continue;
    for (const bool is_after : {false, true}) move_run(out, run, {around, is_after});
  }
  for (const int places : {1, -1, 2, -2, 3, -3}) {
    const Node* other = sibling(places > 0 ? *run.back() : *run[0], places);
    if (other == nullptr || !is_statement(*other)) continue;
    const bool is_adjacent = std::abs(places) == 1 && run.size() == 1;
    for (const Node* inner : other->all(Kind::kBlock)) {
      if (inner->children.empty() ||
          !(out.names.recurses(*inner) || (is_adjacent && inner->parent == other)))
        continue;
      move_run(out, run, {inner->children[0], false});
      move_run(out, run, {inner->children.back(), !inner->children.back()->is_jump()});
      for (const Node* call : inner->children) {
        if (out.names.recurses(*call) && !declares(*run[0])) move_run(out, run, {call, places < 0});
      }
    }
  }
}

bool is_movable(const Proposals& out, const Node* node) {
  constexpr size_t kLongest = 600;  // In bytes.
  return node != nullptr && is_statement(*node) && node->is_in(Kind::kBlock) &&
         node->text.size() <= kLongest && !out.names.recurses(*node);
}

}  // namespace

void other_jump(Proposals& out, const Node& node) {
  if (is_in_loop(node)) {
    for (const char* jump : {"continue", "break"}) out.replace(node.text, out.statement(jump));
    if (out.names.recurses(node)) out.replace(node.text, out.statement(node.children[0]->text));
  }
  if (node.kind != Kind::kReturn && may_return_nothing(node))
    out.replace(node.text, out.statement("return"));
}

void remove_statement(Proposals& out, const Node& node) {
  const bool is_result = node.kind == Kind::kReturn && node.parent->is_in(Kind::kFunction);
  if (declares(node) || is_result || node.kind == Kind::kLoop) return;
  if (const std::optional<Splice> deletion = out.deletion(node))
    out.add({{*deletion}, say("delete {code}", {{"code", as_code(node.text)}})});
}

void move_past(Proposals& out, const Node& node) {
  // The calls in the search are the phases of the game, whose order is most often mistaken.
  const bool is_phase = action_of(node, Kind::kCall) != nullptr && out.names.recurses(*node.parent);
  if (is_movable(out, &node)) move_in_block(out, {&node}, is_phase ? 6 : 1);
}

void move_across(Proposals& out, const Node& node) {
  if (!is_movable(out, &node)) return;
  move_in_block(out, {&node}, 6);
  move_to_other_block(out, {&node});
}

void move_several(Proposals& out, const Node& node) {
  if (!is_movable(out, &node)) return;
  // Two go together as a row and its column do, and more as a backup does.
  const size_t most = out.names.recurses(*node.parent) ? 6 : 2;
  for (Nodes run = {&node}; run.size() < most && is_movable(out, sibling(*run.back(), 1));) {
    run.push_back(sibling(*run.back(), 1));
    move_in_block(out, run, run.size() == 2 ? 3 : 2);
    if (out.names.recurses(*node.parent)) move_to_other_block(out, run);
  }
}

void true_swap(Proposals& out, const Node& node) {
  const Node* first = action_of(node, Kind::kAssign);
  if (first == nullptr || operator_of(*first) != "=") return;
  const std::string_view one = first->children[0]->text;
  const std::string_view other = first->children[1]->text;
  const Node& value = *first->children[1];
  if (!out.names.is_place(value) || out.names.is_constant(value)) return;
  if (is_access(value) == is_access(*first->children[0]))
    out.replace_both({first->children[0], &value}, other, one);
  const Node* next = node.is_in(Kind::kBlock) ? sibling(node, 1) : nullptr;
  const Node* second = next == nullptr ? nullptr : action_of(*next, Kind::kAssign);
  if (second == nullptr || second->children[0]->text != other) return;
  const std::string type = out.is(Dialect::kC) ? "__auto_type" : value.type;
  const std::string swap =
      out.is(Dialect::kPython)       ? fmt::format("{0}, {1} = {1}, {0}", one, other)
      : out.is(Dialect::kJavaScript) ? fmt::format("[{0}, {1}] = [{1}, {0}];", one, other)
      : out.is(Dialect::kCxx)
          ? fmt::format("std::swap({}, {});", one, other)
          : fmt::format("{{ {2} held = {0}; {0} = {1}; {1} = held; }}", one, other, type);
  out.add(
      {{out.replacement(out.tree.between(node.begin, next->end), swap)},
       say("really swap {one} and {other}", {{"one", as_code(one)}, {"other", as_code(other)}})});
}

}  // namespace sharkcheck::repairing
