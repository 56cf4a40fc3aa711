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

}  // namespace sharkcheck::repairing
