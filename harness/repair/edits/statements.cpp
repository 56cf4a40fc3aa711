#include <fmt/format.h>

#include <algorithm>

#include "harness/repair/edits/proposals.h"

namespace sharkcheck::repairing {
namespace {

bool has_loop_jump(const Node& node) {
  return node.kind != Kind::kLoop &&
         (!node.all(Kind::kBreak).empty() || !node.all(Kind::kContinue).empty());
}

bool may_return_nothing(const Node& node) {
  const Node* function = node.enclosing(Kind::kFunction);
  return function != nullptr && (function->type.empty() || function->type == "void");
}

void propose_for_jump(Proposals& proposals, const Node& node) {
  if (is_in_loop(node)) {
    proposals.replace(node.text, proposals.statement("continue"), 2);
    proposals.replace(node.text, proposals.statement("break"), 1.5);
  }
  // `return search(...)` in a loop tries only the first choice.
  if (is_in_loop(node) && !node.children.empty() && Names::recurses(node))
    proposals.replace(node.text, proposals.statement(node.children[0]->text), 2);
  if (node.kind != Kind::kReturn && may_return_nothing(node)) {
    proposals.replace(node.text, proposals.statement("return"), 0.2);
  }
}

/// The block that is the body of `node`, which is a loop or has branches.
std::vector<const Node*> blocks_of(const Node& node) {
  std::vector<const Node*> blocks;
  if (node.kind != Kind::kLoop && node.kind != Kind::kIf) return blocks;
  std::copy_if(node.children.begin(), node.children.end(), std::back_inserter(blocks),
               [](const Node* child) { return child->kind == Kind::kBlock; });
  return blocks;
}

/// Whether `node` calls a function from the one that searches. The order of such phases is the
/// game's.
bool is_phase(const Node& node) {
  const Node* function = node.enclosing(Kind::kFunction);
  return node.kind == Kind::kStatement && !node.children.empty() &&
         node.children[0]->kind == Kind::kCall && function != nullptr && Names::recurses(*function);
}

/// Up or down its own block, out of it, or into a loop or branch beside it.
void propose_moves(Proposals& proposals, const Node& node, bool declares) {
  const Node& block = *node.parent;
  const std::optional<Splice> deletion = proposals.deletion(node);
  if (!deletion) return;
  const auto move_to = [&](const Gap& gap, double odds) {
    const bool stays = gap.offset() >= deletion->begin && gap.offset() <= deletion->end;
    if (stays || (!declares && !proposals.names.can_move(node, gap.offset()))) return;
    if (has_loop_jump(node) && !is_in_loop(*gap.neighbour)) return;
    if (node.is_jump() &&
        (!gap.is_after || gap.neighbour != gap.neighbour->parent->children.back()))
      return;
    proposals.add({{*deletion, proposals.insertion(gap, proposals.unindented(node))},
                   fmt::format("move {} to {} {}", as_code(node.text),
                               gap.is_after ? "after" : "before", as_code(gap.neighbour->text)),
                   odds,
                   declares});
  };
  if (!declares) {
    const std::vector<Gap> gaps = proposals.gaps_in(block);
    const bool is_far_reaching = is_phase(node);
    const auto own = std::find_if(gaps.begin(), gaps.end(),
                                  [&](const Gap& gap) { return gap.offset() >= node.begin; });
    for (auto gap = gaps.begin(); gap != gaps.end(); ++gap) {
      const bool is_same_place = gap + 1 == own && own != gaps.end() && own->is_after;
      const double distance = static_cast<double>(1 + std::abs(gap - own));
      if (!is_same_place) move_to(*gap, is_far_reaching ? 1 + 1 / distance : 0.5 / distance);
    }
    double odds = 0.2;
    for (const Node* around = block.parent; around != nullptr && around->kind != Kind::kFunction;
         around = around->parent) {
      if (!around->is_in(Kind::kBlock) || proposals.gaps_in(*around->parent).empty()) continue;
      move_to({around, false}, odds);
      move_to({around, true}, odds);
      odds /= 2;
    }
  }
  for (const Node* sibling : block.children) {
    const bool recurses = sibling->kind == Kind::kLoop && Names::recurses(*sibling);
    if (sibling == &node || (declares && (!recurses || sibling->begin < node.begin))) continue;
    for (const Node* inner : recurses ? sibling->all(Kind::kBlock) : blocks_of(*sibling)) {
      const std::vector<Gap> gaps = proposals.gaps_in(*inner);
      if (gaps.empty() || (recurses && !Names::recurses(*inner))) continue;
      move_to(gaps.front(), recurses ? 0.4 : 0.03);
      if (!declares) move_to(gaps.back(), recurses ? 0.4 : 0.03);
    }
  }
}

/// A copy that is made once for all choices: its declaration and what fills it, moved together.
void propose_moving_copy(Proposals& proposals, const Node& loop) {
  const std::vector<const Node*>& siblings = loop.parent->children;
  const auto end = std::find(siblings.begin(), siblings.end(), &loop);
  const std::vector<const Node*> bodies = blocks_of(loop);
  if (bodies.empty() || bodies[0]->children.empty()) return;
  constexpr int kMostStatements = 5;
  for (auto last = end; last != siblings.begin() && end - last <= 2; --last) {
    Edit edit{.odds = 0.15};
    std::string code;
    for (auto first = last; first != siblings.begin() && last - first < kMostStatements;) {
      const Node& moved = **--first;
      code.insert(0, proposals.unindented(moved) + (code.empty() ? "" : "\n"));
      edit.splices.insert(edit.splices.begin(), proposals.deletion(moved).value());
      if (edit.splices.size() == 1 || moved.kind == Kind::kLoop) continue;
      Edit whole = edit;
      whole.splices.push_back(proposals.insertion({bodies[0]->children[0], false}, code));
      whole.what = fmt::format("move {} statements from {} on into the loop", edit.splices.size(),
                               as_code(moved.text));
      proposals.add(std::move(whole));
    }
  }
}

void propose_for_if(Proposals& proposals, const Node& node) {
  const Node* test = node.part(Role::kTest);
  if (test == nullptr || node.children.size() != 2 || !node.text.starts_with("if")) return;
  proposals.replace(node.text.substr(0, 2), "while", 0.15);
  const Node& body = *node.children[1];
  if (body.kind != Kind::kBlock || body.children.size() != 1) {
    proposals.replace(test->text,
                      proposals.is(Language::kC) ? "1" : proposals.spell("True", "true"), 0.15);
  } else if (!body.children[0]->is_jump()) {
    proposals.replace(node.text, body.children[0]->text, 0.15);
  }
}

}  // namespace

void propose_statements(Proposals& proposals, const Node& node) {
  const bool is_statement = node.is_in(Kind::kBlock) || node.role == Role::kBody;
  const bool is_run =
      node.enclosing(Kind::kFunction) != nullptr || !is_compiled(proposals.tree.dialect());
  if (!is_statement || !is_run) return;
  if (node.is_jump()) propose_for_jump(proposals, node);
  if (node.kind == Kind::kIf) propose_for_if(proposals, node);

  const bool is_needed =
      node.kind == Kind::kReturn && !node.children.empty() && node.parent->is_in(Kind::kFunction);
  const bool acts = node.kind == Kind::kStatement || node.kind == Kind::kIf ||
                    node.kind == Kind::kLoop || (node.is_jump() && !is_needed);
  if (const std::optional<Splice> deletion = proposals.deletion(node); acts && deletion) {
    proposals.add(
        {{*deletion}, "delete " + as_code(node.text), node.kind == Kind::kLoop ? 0.05 : 1.1});
  }
  if (!node.is_in(Kind::kBlock)) return;
  if (node.kind == Kind::kLoop && Names::recurses(node)) propose_moving_copy(proposals, node);
  const bool declares = node.kind == Kind::kDeclaration || node.kind == Kind::kVariable;
  constexpr size_t kLongestMoved = 400;
  if (node.text.size() > kLongestMoved || Names::recurses(node)) return;
  // Only a compiler minds where a declaration stands.
  if (acts || (declares && !is_compiled(proposals.tree.dialect()))) {
    propose_moves(proposals, node, false);
  } else if (declares && !node.text.ends_with(',')) {
    propose_moves(proposals, node, true);
  }
}

}  // namespace sharkcheck::repairing
