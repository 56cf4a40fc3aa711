#include <fmt/format.h>

#include <algorithm>

#include "harness/repair/edits/proposals.h"
#include "support/text.h"

namespace sharkcheck::repairing {
namespace {

/// The assignment that `statement` is, or null.
const Node* assignment_in(const Node& statement) {
  const bool is_one = statement.kind == Kind::kStatement && statement.children.size() == 1;
  const Node* inner = is_one ? statement.children[0] : nullptr;
  return is_one && inner->kind == Kind::kAssign && inner->children.size() == 2 ? inner : nullptr;
}

/// A number that is stepped on from its own value may be a direction, which wraps around.
void propose_turn(Proposals& proposals, const Node& node) {
  if (node.children.empty() || !node.is_in(Kind::kStatement)) return;
  const std::string_view target = node.children[0]->text;
  const std::string_view rest = node.text.substr(std::min(node.text.size(), target.size()));
  const bool steps = node.kind == Kind::kUnary
                         ? node.text.find("++") != std::string_view::npos
                         : rest.ends_with("+= 1") || (rest.find(target) != std::string_view::npos &&
                                                      rest.find('1') != std::string_view::npos);
  if (!steps || !proposals.names.is_number(*node.children[0])) return;
  proposals.replace(node.text, fmt::format("{0} = ({0} + 1) % 8", target), 0.3);
  proposals.replace(node.text, fmt::format("{0} = {0} % 8 + 1", target), 0.3);
}

/// `a = b; b = a` loses `a`.
void propose_true_swaps(Proposals& proposals, const Node& block) {
  for (size_t at = 0; at + 1 < block.children.size(); ++at) {
    const Node& statement = *block.children[at];
    const Node* first = assignment_in(statement);
    const Node* second = assignment_in(*block.children[at + 1]);
    if (first == nullptr || second == nullptr ||
        first->children[0]->text != second->children[1]->text)
      continue;
    const std::string_view one = first->children[0]->text;
    const std::string_view other = second->children[0]->text;
    if (first->children[1]->text != other) continue;
    const std::string type = proposals.is(Language::kC) ? "__auto_type" : first->children[0]->type;
    const std::string swap =
        proposals.is(Language::kPython)       ? fmt::format("{0}, {1} = {1}, {0}", one, other)
        : proposals.is(Language::kJavaScript) ? fmt::format("[{0}, {1}] = [{1}, {0}];", one, other)
        : proposals.is(Language::kCxx)
            ? fmt::format("std::swap({}, {});", one, other)
            : fmt::format("{{ {2} held = {0}; {0} = {1}; {1} = held; }}", one, other, type);
    proposals.add({{proposals.replacement(statement.text, swap),
                    proposals.deletion(*block.children[at + 1]).value()},
                   fmt::format("really swap {} and {}", as_code(one), as_code(other)),
                   3});
  }
}

/// Fish that are taken in the order of a dictionary, or sorted as text.
void propose_ordering(Proposals& proposals, const Node& node) {
  if (proposals.is(Language::kJavaScript) && node.kind == Kind::kCall &&
      node.text.ends_with(".sort()")) {
    proposals.replace(node.text.substr(node.text.size() - 2), "((a, b) => a - b)", 2);
  }
  const bool is_looped_over = node.is_in(Kind::kLoop) && node.role != Role::kTarget &&
                              node.role != Role::kTest && !node.text.starts_with("range") &&
                              (node.kind == Kind::kCall || node.kind == Kind::kName);
  if (proposals.is(Language::kPython) && is_looped_over)
    proposals.replace(node.text, fmt::format("sorted({})", node.text), 0.5);
}

/// `while (inside && has_fish)` stops at a gap. The second test belongs around the bite alone.
void propose_passing_over(Proposals& proposals, const Node& loop, const Node& body) {
  const Node* test = loop.part(Role::kTest);
  if (test == nullptr || test->kind != Kind::kBinary || test->children.size() < 2) return;
  const std::string_view sign = proposals.operator_of(*test, test->children.size() - 2);
  if (sign != "&&" && sign != "and") return;
  const std::string_view kept = trim(test->text.substr(0, sign.data() - test->text.data()));
  const std::string_view moved = test->children.back()->text;
  const auto last =
      std::find_if(body.children.rbegin(), body.children.rend(),
                   [](const Node* statement) { return !statement->all(Kind::kCall).empty(); });
  if (last == body.children.rend()) return;
  // The statements after the last call may undo the bite, or step on.
  for (auto end = body.children.rbegin(); end <= last; ++end) {
    const std::string_view bite = proposals.tree.between(body.children[0]->begin, (*end)->end);
    const std::string line = proposals.insertion({body.children[0], true}, "").text;
    const std::string step = proposals.spell("    ", "  ");
    const std::string inner = line + step + replaced(bite, "\n", "\n" + step);
    proposals.add(
        {{proposals.replacement(test->text, kept),
          proposals.replacement(bite, proposals.is(Language::kPython)
                                          ? fmt::format("if {}:{}", moved, inner)
                                          : fmt::format("if ({}) {{{}{}}}", moved, inner, line))},
         fmt::format("test {} inside the loop, so that it does not end it", as_code(moved)),
         1});
  }
}

/// Ways in which `place`, which is `node` or else a flag of it, may say that a fish is eaten or a
/// cell is empty.
std::vector<std::string> signs_of_absence(const Proposals& proposals, const Node& node,
                                          const std::string& place) {
  const std::string negated = proposals.spell("not ", "!") + place;
  const bool is_typed = is_compiled(proposals.tree.dialect());
  if (place != node.text || node.type.starts_with("bool")) return {place, negated};
  if (!proposals.is(Language::kJava)) {
    if (is_typed && !proposals.names.is_number(node) && !node.type.ends_with('*')) return {};
    return {place, negated, place + " == -1"};
  }
  if (proposals.names.is_number(node)) return {place + " == -1", place + " == 0"};
  return {place + " == null"};
}

/// A loop over fish or cells that does not skip the absent ones.
void propose_guards(Proposals& proposals, const Node& body) {
  constexpr size_t kFewestStatements = 3;
  constexpr size_t kMostGaps = 4;
  std::vector<Gap> gaps = proposals.gaps_in(body);
  if (body.all(Kind::kStatement).size() < kFewestStatements && !Names::recurses(body)) return;
  gaps.resize(std::min(gaps.size(), kMostGaps));
  std::set<std::string> flags;
  for (const Node& node : proposals.tree.nodes()) {
    const bool sets_flag = node.kind == Kind::kAssign && node.children.size() == 2 &&
                           node.children[1]->kind == Kind::kBoolean;
    if (sets_flag && node.children[0]->kind == Kind::kMember) flags.insert(node.children[0]->name);
  }
  std::set<std::string> done;
  for (const Gap& gap : gaps) {
    for (const Kind kind : {Kind::kIndex, Kind::kMember, Kind::kName}) {
      for (const Node* node : body.all(kind)) {
        if (!proposals.names.is_place(*node) || is_callee(proposals.tree, *node) ||
            !proposals.names.can_move(*node, gap.offset()))
          continue;
        std::vector<std::string> places;
        if (node->is_in(Kind::kMember)) {
          for (const std::string& flag : flags)
            places.push_back(fmt::format("{}.{}", node->text, flag));
        }
        if (kind != Kind::kName && !is_accessed(*node)) places.emplace_back(node->text);
        for (const std::string& place : places) {
          if (!done.insert(place).second) continue;
          for (const std::string& test : signs_of_absence(proposals, *node, place)) {
            proposals.insert(gap,
                             proposals.is(Language::kPython) ? "if " + test + ": continue"
                                                             : "if (" + test + ") continue;",
                             0.05);
          }
        }
      }
    }
  }
}

}  // namespace

void propose_idioms(Proposals& proposals, const Node& node) {
  if (node.kind == Kind::kAssign || node.kind == Kind::kUnary) propose_turn(proposals, node);
  propose_ordering(proposals, node);
  if (node.kind != Kind::kBlock || node.children.empty()) return;
  propose_true_swaps(proposals, node);
  if (!node.is_in(Kind::kLoop)) return;
  propose_passing_over(proposals, *node.parent, node);
  propose_guards(proposals, node);
}

}  // namespace sharkcheck::repairing
