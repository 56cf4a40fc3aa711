#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "harness/repair/edits/proposals.h"
#include "support/text.h"

namespace sharkcheck::repairing {
namespace {

/// How the names of a row and of its column differ.
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kAxes = {
    {{"x", "y"},
     {"X", "Y"},
     {"r", "c"},
     {"R", "C"},
     {"row", "col"},
     {"Row", "Col"},
     {"i", "j"},
     {"first", "second"}}};

/// The variables and fields that `node` names, as parts of the text.
std::vector<std::string_view> names_in(const Proposals& proposals, const Node& node) {
  std::vector<std::string_view> names;
  for (const Kind kind : {Kind::kName, Kind::kMember}) {
    for (const Node* each : node.all(kind)) {
      if (!is_callee(proposals.tree, *each) && !last_name(*each).empty())
        names.push_back(last_name(*each));
    }
  }
  return names;
}

/// Splices that turn `node` from one axis to the other, as `f.x = nx` into `f.y = ny`.
std::vector<Splice> on_other_axis(const Proposals& proposals, const Node& node,
                                  std::string_view from, std::string_view to) {
  const std::string& text = proposals.tree.text();
  const std::vector<Variable> visible = proposals.names.visible_at(node.begin);
  std::vector<Splice> splices;
  for (const std::string_view name : names_in(proposals, node)) {
    std::string twin(name);
    if (name.ends_with(from)) {
      twin.replace(name.size() - from.size(), from.size(), to);
    } else if (name.starts_with(from)) {
      twin.replace(0, from.size(), to);
    }
    const bool is_visible = std::ranges::count(visible, twin, &Variable::name) > 0;
    const std::string_view before = proposals.tree.between(0, name.data() - text.data());
    const bool is_field = before.ends_with('.') || before.ends_with("->");
    if (twin != name && (is_field ? proposals.names.is_used(twin) : is_visible))
      splices.push_back(proposals.replacement(name, twin));
  }
  return splices;
}

/// Splices that make `node` work on another container or field, one list for each.
std::vector<std::vector<Splice>> on_other_state(const Proposals& proposals, const Node& node) {
  const Names& names = proposals.names;
  std::set<std::pair<std::string, std::string>> renamings;
  for (const Node* use : node.all(Kind::kName)) {
    if (names.is_scalar(*use) || !names.is_place(*use)) continue;
    for (const Variable& variable : names.visible_at(node.begin)) {
      if (names.type_of(*variable.declaration) == names.type_of(*use))
        renamings.emplace(use->name, variable.name());
    }
  }
  for (const Node* use : node.all(Kind::kMember)) {
    if (use->children.empty() || is_callee(proposals.tree, *use)) continue;
    for (const std::string& field : names.fields_like(*use)) renamings.emplace(use->name, field);
  }
  std::vector<std::vector<Splice>> lists;
  for (const auto& [from, to] : renamings) {
    if (from == to) continue;
    lists.emplace_back();
    for (const std::string_view name : names_in(proposals, node)) {
      if (name == from) lists.back().push_back(proposals.replacement(name, to));
    }
  }
  return lists;
}

}  // namespace

void propose_twins(Proposals& proposals, const Node& node) {
  const bool is_statement = node.kind == Kind::kStatement && node.is_in(Kind::kBlock);
  const bool is_part = node.is_in(Kind::kAssign) ? !is_target(node) : node.role == Role::kValue;
  if ((!is_statement && !is_part) || Names::recurses(node)) return;
  const auto add_beside = [&](const std::vector<Splice>& splices, double odds) {
    if (splices.empty() || node.text.find('\n') != std::string_view::npos) return;
    proposals.insert({&node, true}, spliced(node.text, splices, node.begin), odds);
  };
  for (const auto& [row, column] : kAxes) {
    for (const auto& [from, to] : {std::pair(row, column), std::pair(column, row)}) {
      const std::vector<Splice> splices = on_other_axis(proposals, node, from, to);
      if (is_statement) add_beside(splices, 0.25);
      if (splices.size() > 1)
        proposals.replace(node.text, spliced(node.text, splices, node.begin), 0.1);
    }
  }
  if (!is_statement) return;
  for (const std::vector<Splice>& splices : on_other_state(proposals, node)) {
    add_beside(splices, splices.size() > 1 ? 0.25 : 0.02);
  }
}

}  // namespace sharkcheck::repairing
