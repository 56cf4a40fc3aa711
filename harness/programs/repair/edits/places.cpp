// What new code can be made of.

#include <fmt/format.h>

#include <algorithm>

#include "harness/programs/repair/edits/proposals.h"

namespace sharkcheck::repairing {
namespace {

/// The ways to go on from a container to an entry, as "[n]" or "[r][c]", with the entry's sort.
std::map<std::string, const Sort*> entries_of(const Sort& container, const Sorts& sorts,
                                              const Nodes& variables,
                                              const std::vector<Pair>& pairs) {
  std::map<std::string, const Sort*> entries;
  const Sort* entry = container.part(Sort::kEntry);
  if (entry == nullptr) return entries;
  for (const Node* variable : variables) {
    if (&sorts.of(*variable) == container.part(Sort::kSubscript))
      entries[fmt::format("[{}]", variable->name)] = entry;
  }
  for (const auto& [row, column] : pairs) {
    if (&sorts.of(*row) == container.part(Sort::kSubscript) &&
        &sorts.of(*column) == entry->part(Sort::kSubscript)) {
      entries[fmt::format("[{}][{}]", spelling_of(*row), spelling_of(*column))] =
          entry->part(Sort::kEntry);
    }
  }
  return entries;
}

}  // namespace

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

std::vector<Pair> Proposals::pairs_at(const Gap& gap, bool with_declared) const {
  std::vector<Pair> pairs;
  std::set<std::pair<std::string_view, std::string_view>> seen;
  const auto can_stand = [&](const Node* node) {
    return node != nullptr && node->kind != Kind::kVariable && names.is_place(*node) &&
           sorts.of(*node).is_number() && !names.is_constant(*node) && names.can_move(*node, gap);
  };
  for (const Node* row : nodes_near(*gap.neighbour)) {
    const Node* column = counterpart_of(*row);
    if (can_stand(row) && can_stand(column) && row->text != column->text &&
        seen.emplace(row->text, column->text).second) {
      pairs.emplace_back(row, column);
    }
  }
  for (const Node* row : with_declared ? names.visible_at(gap) : Nodes()) {
    const Node* column = counterpart_of(*row);
    if (column != nullptr && names.variable_of(*column) == column && column->end <= gap.offset() &&
        sorts.of(*row).is_number() && sorts.of(*column).is_number() && !names.is_constant(*row) &&
        seen.emplace(row->name, column->name).second) {
      pairs.emplace_back(row, column);
    }
  }
  constexpr size_t kMost = 30;
  pairs.resize(std::min(pairs.size(), kMost));
  return pairs;
}

std::set<std::string> Proposals::marks_of(const Sort& sort) const {
  std::set<std::string> marks(sort.marks.begin(), sort.marks.end());
  if (sort.type.starts_with("bool") || std::ranges::any_of(marks, is_boolean))
    return is(Dialect::kC) ? std::set<std::string>{"0", "1"}
                           : std::set{spell("True", "true"), spell("False", "false")};
  // An empty cell may be marked by nothing but its first value.
  if (sort.is_number() && !marks.empty()) marks.insert("0");
  return marks;
}

const std::vector<Lvalue>& Proposals::places_at(const Gap& gap) {
  std::vector<Lvalue>& places = places_[{gap.neighbour, gap.is_after}];
  if (!places.empty()) return places;
  std::set<std::string> seen;
  constexpr size_t kMost = 300;
  const auto add = [&](const Lvalue& place) {
    if (place.sort != nullptr && places.size() < kMost && seen.insert(place.text).second)
      places.push_back(place);
  };
  Nodes variables = names.visible_at(gap);
  std::erase_if(variables, [&](const Node* variable) { return names.is_constant(*variable); });
  for (const Node* variable : variables)
    add({variable->name, &sorts.of(*variable), Lvalue::kNamed, true});
  for (const Node* node : nodes_near(*gap.neighbour)) {
    const bool is_place = (is_access(*node) || node->text == "this") && places.size() < kMost;
    if (is_place && !names.is_constant(*node) && names.can_move(*node, gap))
      add({std::string(node->text), &sorts.of(*node), Lvalue::kNamed});
  }
  // Each step is taken from all the places so far.
  const auto add_fields = [&](Lvalue::Novelty novelty) {
    for (const Lvalue& whole : std::vector(places)) {
      for (const auto& [step, part] : whole.sort->parts) {
        if (step != Sort::kEntry && step != Sort::kSubscript)
          add({whole.text + step, whole.sort->part(step), novelty});
      }
    }
  };
  add_fields(Lvalue::kOtherField);
  // The best score may have the sort of a fish's number, but it picks no fish.
  std::erase_if(variables, [&](const Node* variable) {
    const auto picks = [](const Node* use) { return use->is_in(Kind::kIndex); };
    return names.is_global(*variable) && std::ranges::none_of(names.uses_of(*variable), picks);
  });
  const std::vector<Pair> pairs = pairs_at(gap, /*with_declared=*/true);
  for (const Lvalue& whole : std::vector(places)) {
    for (const auto& [step, sort] : entries_of(*whole.sort, sorts, variables, pairs))
      add({whole.text + step, sort, Lvalue::kOtherEntry});
  }
  add_fields(Lvalue::kOtherEntry);
  return places;
}

}  // namespace sharkcheck::repairing
