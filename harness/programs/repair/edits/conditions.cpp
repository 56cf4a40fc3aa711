// Edits that add, drop or negate a condition.

#include "harness/programs/repair/edits/operators.h"

namespace sharkcheck::repairing {
namespace {

/// A condition that a program may lack, as it reads when a cell or fish must be skipped, and when
/// it must not.
struct Guard {
  std::string skip;
  std::string keep;
};

/// Those on the variables of `code`, and on the entries and fields that they pick.
std::vector<Guard> guards_for(Proposals& out, const Node& code, const Gap& gap) {
  const std::vector<std::string> named = words_of(code.text);
  const auto is_named = [&](std::string_view word) { return std::ranges::count(named, word) > 0; };
  const std::string negation = out.spell("not ", "!");
  std::vector<Guard> guards;
  for (const Lvalue& place : out.places_at(gap)) {
    const std::string& text = place.text;
    if (std::ranges::none_of(words_of(text), is_named)) continue;
    if (place.sort->is_flag()) {
      guards.insert(guards.end(), {{text, negation + text}, {negation + text, text}});
      continue;
    }
    for (const std::string& sentinel : place.sort->sentinels)
      guards.push_back(
          {fmt::format("{} == {}", text, sentinel), fmt::format("{} != {}", text, sentinel)});
    if (place.sort->is_number() && place.is_variable)
      guards.insert(guards.end(),
                    {{text + " < 0", text + " >= 0"}, {text + " >= 4", text + " < 4"}});
  }
  return guards;
}

Splice under_test(const Proposals& out, const Nodes& run, std::string_view test) {
  std::string code;
  for (const Node* each : run) code += replaced("\n" + out.unindented(*each), "\n", "\n    ");
  code = out.is(Dialect::kPython) ? fmt::format("if {}:{}", test, code)
                                  : fmt::format("if ({}) {{{}\n}}", test, code);
  return out.replacement(out.tree.between(run[0]->begin, run.back()->end),
                         out.indented(code, *run[0]));
}

}  // namespace

void negate(Proposals& out, const Node& node) {
  if (out.names.is_constant(node) || node.is_in(Kind::kLoop)) return;
  const std::string test(node.text);
  out.replace(node,
              out.spell("not ", "!") + (node.kind == Kind::kBinary ? "(" + test + ")" : test));
}

void loosen_if(Proposals& out, const Node& node) {
  if (node.children.size() != 2 || !node.text.starts_with("if")) return;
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

void add_test(Proposals& out, const Node& node) {
  if (node.parent->text.starts_with("for") || out.names.is_constant(node)) return;
  const std::string either = out.spell("or", "||");
  const std::string test(node.text);
  const std::string tight = operator_of(node) == either ? "(" + test + ")" : test;
  for (const Guard& guard : guards_for(out, *node.parent, {&node})) {
    out.replace(node, fmt::format("{} {} {}", test, either, guard.skip));
    out.replace(node, fmt::format("{} {} {}", tight, out.spell("and", "&&"), guard.keep));
  }
}

void add_guard(Proposals& out, const Gap& gap) {
  const Node& block = *gap.neighbour->parent;
  if (!block.is_in(Kind::kLoop) || gap.next() == nullptr) return;
  // As soon as there is something new to test.
  const bool has_news = !gap.is_after || gap.neighbour->kind == Kind::kIf ||
                        (!declares(*gap.next()) && !action_of(*gap.next(), Kind::kAssign));
  if (!has_news || (block.children.size() < 3 && block.all(Kind::kCall).empty())) return;
  for (const Guard& guard : guards_for(out, block, gap))
    out.insert(gap, out.guarded(guard.skip, "continue"));
}

void guard_writes(Proposals& out, const Node& node) {
  const Node* assignment = action_of(node, Kind::kAssign);
  if (assignment == nullptr || !is_access(*assignment->children[0]) || !node.is_in(Kind::kBlock))
    return;
  // A row's line takes its column's along.
  const Node* next = counterpart_of(*assignment->children[0]);
  const bool is_pair = next != nullptr && are_partners(assignment->children[0]->text, next->text);
  const Nodes run = is_pair ? Nodes{&node, &statement_of(*next)} : Nodes{&node};
  for (const Guard& guard : guards_for(out, *assignment->children[0], {&node})) {
    if (words_of(guard.keep).size() > 2) continue;
    out.add({{under_test(out, run, guard.keep)},
             say("do this only if {code}", {{"code", as_code(guard.keep)}})});
  }
}

void test_inside(Proposals& out, const Node& node) {
  const Node* test = node.part(Role::kTest);
  const Node* body = node.part(Role::kBody);
  if (test == nullptr || body == nullptr || body->kind != Kind::kBlock || test->children.size() < 2)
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

}  // namespace sharkcheck::repairing
