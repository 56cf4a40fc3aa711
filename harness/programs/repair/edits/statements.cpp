// Edits that change, delete or move the statements that a program has.

#include "harness/programs/repair/edits/operators.h"

namespace sharkcheck::repairing {
namespace {

/// Whether their order may matter: one calls or jumps, or writes a sort that the other uses.
bool interfere(const Proposals& out, const Node& one, const Node& other) {
  const auto disturbs = [&](const Node& writer, const Node& reader) {
    // A variable, or else the sort of an entry or field.
    const auto holder_of = [&](const Node& node) -> const void* {
      if (is_access(node)) return &out.sorts.of(node);
      return out.names.variable_of(node);
    };
    std::set<const void*> written;
    for (const Node* node : writer.all()) {
      const bool acts = node->kind == Kind::kCall &&
                        (node->is_in(Kind::kStatement) || out.names.function_called(*node));
      if (acts || node->is_jump()) return true;
      if (is_written(*node) && holder_of(*node) != nullptr) written.insert(holder_of(*node));
    }
    // To hand on a container is to read all its entries.
    return std::ranges::any_of(reader.all(), [&](const Node* node) {
      return written.contains(holder_of(*node)) ||
             (!written.empty() && out.names.is_place(*node) && !is_accessed(*node) &&
              !out.sorts.of(*node).is_scalar());
    });
  };
  return disturbs(one, other) || disturbs(other, one);
}

/// Whether a variable that `statement` declares would be named before `gap`, or out of its scope.
bool strands_a_use(const Proposals& out, const Node& statement, const Nodes& run, const Gap& gap) {
  for (const Node* node : statement.all()) {
    if (out.names.variable_of(*node) != node) continue;
    for (const Node* use : out.names.uses_of(*node)) {
      const bool moves_too = run[0]->begin <= use->begin && use->end <= run.back()->end;
      const bool is_reached = use->begin >= gap.offset() &&
                              (out.is(Dialect::kPython) || gap.neighbour->parent->contains(*use));
      if (!moves_too && !is_reached) return true;
    }
  }
  return false;
}

/// `run` is some statements in a row.
void move_run(Proposals& out, const Nodes& run, const Gap& gap) {
  const Node& first = *run[0];
  if (!is_open(gap) || (run.size() > 1 && run.size() == first.parent->children.size())) return;
  Edit edit;
  std::vector<std::string> code;
  for (const Node* statement : run) {
    const std::optional<Splice> deletion = out.deletion(*statement);
    const bool leaves_loop = statement->kind != Kind::kLoop && !is_in_loop(*gap.neighbour) &&
                             std::ranges::any_of(statement->all(), &Node::is_jump) &&
                             statement->all(Kind::kReturn).empty();
    const bool ends_block = gap.is_after && sibling(*gap.neighbour, 1) == nullptr;
    if (!deletion || leaves_loop || (statement->is_jump() && !ends_block) ||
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
  edit.what = gap.is_after
                  ? say("move {code} to after {other}",
                        {{"code", as_code(text)}, {"other", as_code(gap.neighbour->text)}})
                  : say("move {code} to before {other}",
                        {{"code", as_code(text)}, {"other", as_code(gap.neighbour->text)}});
  out.add(std::move(edit));
}

/// Up and down its block, to just past each of the next `most` statements that it interferes with.
void move_in_block(Proposals& out, const Nodes& run, int most) {
  constexpr int kFarthest = 12;
  for (const int way : {1, -1}) {
    for (int places = 1, passed = 0; places <= kFarthest && passed < most; ++places) {
      const Node* other = sibling(way == 1 ? *run.back() : *run[0], way * places);
      if (other == nullptr || !is_statement(*other)) break;
      const auto matters = [&](const Node* each) { return interfere(out, *each, *other); };
      if (!matters(run[0]) && !matters(run.back())) continue;
      move_run(out, run, {other, way == 1});
      ++passed;
    }
  }
}

/// Out of its block, or into a loop or branch beside it.
void move_to_other_block(Proposals& out, const Nodes& run) {
  const Node& block = *run[0]->parent;
  for (const Node* around = block.parent; around != nullptr && around->kind != Kind::kFunction;
       around = around->parent) {
    if (!is_statement(*around)) continue;
    if (!declares(*run[0])) move_run(out, run, {around, false});
    if (!declares(*run[0])) move_run(out, run, {around, true});
  }
  for (const int places : {1, -1, 2, -2, 3, -3}) {
    const Node* other = sibling(places > 0 ? *run.back() : *run[0], places);
    if (other == nullptr || !is_statement(*other)) continue;
    const bool recurses = out.names.recurses(*other);
    if (!recurses && (std::abs(places) > 1 || run.size() > 1)) continue;
    for (const Node* inner : other->all(Kind::kBlock)) {
      if (inner->children.empty() ||
          (recurses ? !out.names.recurses(*inner) : inner->parent != other))
        continue;
      const Node& last = *inner->children.back();
      if (places > 0 || !recurses) move_run(out, run, {inner->children[0], false});
      if (places < 0 || !recurses) move_run(out, run, {&last, !last.is_jump()});
      for (const Node* call : inner->children) {
        if (out.names.recurses(*call) && !declares(*run[0])) move_run(out, run, {call, places < 0});
      }
    }
  }
}

Splice under_test(const Proposals& out, const Nodes& run, std::string_view test) {
  std::string code;
  for (const Node* each : run) code += replaced("\n" + out.unindented(*each), "\n", "\n    ");
  code = out.is(Dialect::kPython) ? fmt::format("if {}:{}", test, code)
                                  : fmt::format("if ({}) {{{}\n}}", test, code);
  return out.replacement(out.tree.between(run[0]->begin, run.back()->end),
                         out.indented(code, *run[0]));
}

bool is_movable(const Proposals& out, const Node* node) {
  constexpr size_t kLongest = 600;  // In bytes.
  return node != nullptr && is_statement(*node) && node->is_in(Kind::kBlock) &&
         node->text.size() <= kLongest && !out.names.recurses(*node);
}

}  // namespace

void other_jump(Proposals& out, const Node& node) {
  if (!node.is_jump()) return;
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

void loosen_if(Proposals& out, const Node& node) {
  if (node.kind != Kind::kIf || node.children.size() != 2 || !node.text.starts_with("if")) return;
  const Node& body = *node.children[1];
  if (std::ranges::any_of(body.all(), &Node::is_jump)) return;
  out.replace(node.text.substr(0, 2), "while");
  std::vector<std::string> code;
  for (const Node* statement : body.kind == Kind::kBlock ? body.children : Nodes{&body})
    code.push_back(out.unindented(*statement));
  if (code.empty() || (code.size() > 1 && !node.is_in(Kind::kBlock))) return;
  out.add({{out.replacement(node.text, out.indented(join(code, "\n"), node))},
           say("drop the test {code}", {{"code", as_code(node.children[0]->text)}})});
}

void move_past(Proposals& out, const Node& node) {
  // The calls in the search are the phases of the game, whose order is most often mistaken.
  const bool is_phase = action_of(node, Kind::kCall) != nullptr && out.names.recurses(*node.parent);
  if (is_movable(out, &node)) move_in_block(out, {&node}, is_phase ? 6 : 1);
}

void move_across(Proposals& out, const Node& node) {
  if (!is_movable(out, &node)) return;
  move_in_block(out, {&node}, 4);
  move_to_other_block(out, {&node});
}

void move_several(Proposals& out, const Node& node) {
  if (!is_movable(out, &node)) return;
  // Two go together as a row and its column do, and more as a backup does.
  const size_t most = out.names.recurses(*node.parent) ? 6 : 2;
  for (Nodes run = {&node}; run.size() < most && is_movable(out, sibling(*run.back(), 1));) {
    run.push_back(sibling(*run.back(), 1));
    move_in_block(out, run, run.size() == 2 ? 3 : 1);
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

void guard_writes(Proposals& out, const Node& node) {
  const Node* assignment = action_of(node, Kind::kAssign);
  if (assignment == nullptr || !is_access(*assignment->children[0]) || !node.is_in(Kind::kBlock))
    return;
  // A row's line takes its column's along.
  const Node* next = counterpart_of(*assignment->children[0]);
  const bool is_pair = next != nullptr && are_partners(assignment->children[0]->text, next->text);
  const Nodes run = is_pair ? Nodes{&node, &statement_of(*next)} : Nodes{&node};
  for (const Test& test : tests_for(out, *assignment->children[0], {&node})) {
    if (words_of(test.keep).size() > 2) continue;
    out.add({{under_test(out, run, test.keep)},
             say("do this only if {code}", {{"code", as_code(test.keep)}})});
  }
}

void test_inside(Proposals& out, const Node& node) {
  const Node* test = node.part(Role::kTest);
  const Node* body = node.part(Role::kBody);
  if (node.kind != Kind::kLoop || test == nullptr || body == nullptr ||
      body->kind != Kind::kBlock || test->children.size() < 2)
    return;
  const std::string_view sign = operator_of(*test, test->children.size() - 2);
  if (sign != "&&" && sign != "and") return;
  const std::string_view kept = trim(test->text.substr(0, sign.data() - test->text.data()));
  const std::string_view moved = test->children.back()->text;
  // The last statements may step on, and must stay outside.
  Nodes run;
  for (const Node* last : body->children) {
    run.push_back(last);
    if (last->all(Kind::kCall).empty() && sibling(*last, 3) != nullptr) continue;
    out.add({{out.replacement(test->text, kept), under_test(out, run, moved)},
             say("test {code} inside the loop, so that it does not end it",
                 {{"code", as_code(moved)}})});
  }
}

void keep_result(Proposals& out, const Node& node) {
  const Node* call = action_of(node, Kind::kCall);
  if (call == nullptr || call->type == "void" || out.sorts.of(*call).members == 1) return;
  for (const Lvalue& place : out.places_at({&node})) {
    if (!place.is_variable || place.sort != &out.sorts.of(*call)) continue;
    out.replace(call->text, fmt::format("{} = {}", place.text, call->text));
    if (out.names.recurses(node) && !out.max().empty())
      out.replace(call->text,
                  fmt::format("{0} = {1}({0}, {2})", place.text, out.max(), call->text));
  }
}

void reverse_assignment(Proposals& out, const Node& node) {
  if (!node.is_in(Kind::kStatement) || node.children.size() != 2 || operator_of(node) != "=")
    return;
  const Node& source = original_of(out, *node.children[1]);
  if (out.names.is_place(source) && !out.names.is_constant(source))
    out.replace_both({node.children[0], &source}, source.text, node.children[0]->text);
}

}  // namespace sharkcheck::repairing
