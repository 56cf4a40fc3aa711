// What new code can be made of.

#include <fmt/format.h>

#include <algorithm>

#include "harness/programs/repair/edits/proposals.h"

namespace sharkcheck::repairing {

Nodes Proposals::nodes_near(const Node& node) const {
  constexpr size_t kReach = 4000;  // In bytes.
  Nodes near;
  for (Nodes left = {&routine_of(node)}; !left.empty();) {
    const Nodes& children = near.emplace_back(left.back())->children;
    left.pop_back();
    const auto first = std::ranges::partition_point(
        children, [&](const Node* child) { return child->end + kReach < node.begin; });
    auto last = std::ranges::upper_bound(children, node.begin + kReach, {}, &Node::begin);
    while (last > first) left.push_back(*--last);
  }
  return near;
}

std::vector<NodePair> Proposals::pairs_at(const Gap& gap) const {
  constexpr size_t kMost = 30;
  const Nodes visible = names.visible_at(gap);
  const auto can_stand = [&](const Node* node) {
    if (node == nullptr || !sorts.of(*node).is_number() || names.is_constant(*node)) return false;
    return node->kind == Kind::kVariable ? std::ranges::count(visible, node) > 0
                                         : names.is_place(*node) && names.can_move(*node, gap);
  };
  Nodes rows = nodes_near(*gap.neighbour);
  rows.insert(rows.end(), visible.begin(), visible.end());
  std::vector<NodePair> pairs;
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (const Node* row : rows) {
    const Node* column = pairs.size() < kMost && can_stand(row) ? counterpart_of(*row) : nullptr;
    if (can_stand(column) && row->text != column->text &&
        seen.emplace(spelling_of(*row), spelling_of(*column)).second)
      pairs.emplace_back(row, column);
  }
  return pairs;
}

std::set<std::string> Proposals::sentinels_of(const Sort& sort) const {
  if (sort.is_flag() && is(Dialect::kC)) return {"0", "1"};
  if (sort.is_flag()) return {spell("True", "true"), spell("False", "false")};
  std::set<std::string> sentinels = sort.sentinels;
  // An empty cell may be marked by nothing but its first value.
  if (sort.is_number() && !sentinels.empty()) sentinels.insert("0");
  return sentinels;
}

const std::vector<Lvalue>& Proposals::places_at(const Gap& gap) {
  constexpr size_t kMost = 300;
  std::vector<Lvalue>& places = places_[{gap.neighbour, gap.is_after}];
  if (!places.empty()) return places;
  std::set<std::string> seen;
  const auto add = [&](const Lvalue& place) {
    if (place.sort != nullptr && places.size() < kMost && seen.insert(place.text).second)
      places.push_back(place);
  };
  const auto add_fields = [&](bool is_new_entry) {
    for (const Lvalue& whole : std::vector(places)) {
      for (const auto& [step, part] : whole.sort->parts) {
        if (step != Sort::kEntry && step != Sort::kSubscript)
          add({whole.text + step, whole.sort->part(step), false, is_new_entry});
      }
    }
  };
  // The best score may have the sort of a fish's number, but it picks no fish.
  Nodes subscripts;
  for (const Node* variable : names.visible_at(gap)) {
    if (names.is_constant(*variable)) continue;
    add({variable->name, &sorts.of(*variable), true});
    if (!names.is_global(*variable)) subscripts.push_back(variable);
  }
  for (const Node* node : nodes_near(*gap.neighbour)) {
    const bool is_place = (is_access(*node) || node->text == "this") && places.size() < kMost;
    if (is_place && !names.is_constant(*node) && names.can_move(*node, gap))
      add({std::string(node->text), &sorts.of(*node)});
  }
  add_fields(false);
  const std::vector<NodePair> pairs = pairs_at(gap);
  for (const Lvalue& whole : std::vector(places)) {
    const Sort* entry = whole.sort->part(Sort::kEntry);
    const Sort* subscript = whole.sort->part(Sort::kSubscript);
    if (entry == nullptr) continue;
    for (const Node* variable : subscripts) {
      if (&sorts.of(*variable) == subscript)
        add({whole.text + "[" + variable->name + "]", entry, false, true});
    }
    for (const auto& [row, column] : pairs) {
      if (&sorts.of(*row) != subscript || &sorts.of(*column) != entry->part(Sort::kSubscript))
        continue;
      add({fmt::format("{}[{}][{}]", whole.text, spelling_of(*row), spelling_of(*column)),
           entry->part(Sort::kEntry), false, true});
    }
  }
  add_fields(true);
  return places;
}

}  // namespace sharkcheck::repairing
