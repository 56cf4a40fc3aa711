// Edits of the compass: the table of the steps that the eight directions take.

#include "harness/programs/repair/edits/operators.h"

namespace sharkcheck::repairing {
namespace {

/// The rows' steps, and the columns'.
constexpr std::array<std::array<int, kDirections>, 2> kCompass = {
    {{-1, -1, 0, 1, 1, 1, 0, -1}, {0, -1, -1, -1, 0, 1, 1, 1}}};

/// The rows' or the columns' steps in `list`: one table for numbers, and two for pairs. A table has
/// eight entries, after an unused one if directions are from 1.
std::vector<Nodes> tables_in(const Node& list) {
  std::vector<Nodes> tables(2);
  if (list.children.size() < kDirections || list.children.size() > 3 * kDirections) return {};
  for (const Node* entry : list.children) {
    Nodes steps = entry->all(Kind::kNumber);
    for (const Node*& step : steps) step = value_of(*step->parent) ? step->parent : step;
    std::erase_if(steps,
                  [](const Node* step) { return std::abs(value_of(*step).value_or(2)) > 1; });
    // A key of a dictionary is no step.
    if (list.kind == Kind::kOther && steps == Nodes{entry}) continue;
    if (steps.size() > tables.size()) steps.erase(steps.begin(), steps.end() - 2);
    for (size_t at = 0; at < steps.size(); ++at) tables[at].push_back(steps[at]);
  }
  std::erase_if(tables, [](const Nodes& table) {
    return table.size() != kDirections && table.size() != kDirections + 1;
  });
  return tables;
}

}  // namespace

void fix_compass(Proposals& out, const Node& node) {
  std::vector<Nodes> tables = tables_in(node);
  if (tables.empty()) return;
  if (const Node* next = counterpart_of(node); next != nullptr && tables.size() == 1)
    std::ranges::move(tables_in(*next), std::back_inserter(tables));
  std::vector<Edit> edits;
  // A program that takes directions modulo 8 keeps the eighth first. Columns may come before rows.
  for (const auto& [first, axis] : {std::pair(0, 0), {0, 1}, {7, 0}, {7, 1}}) {
    Edit& edit = edits.emplace_back(Edit{.what = say("correct the table of directions")});
    for (size_t table = 0; table < std::min(tables.size(), kCompass.size()); ++table) {
      for (size_t at = 0; at < kDirections; ++at) {
        const Node& entry = *std::span(tables[table]).last(kDirections)[at];
        const int step = kCompass[(table + axis) % 2][(at + first) % kDirections];
        if (value_of(entry) != step)
          edit.splices.push_back(out.replacement(entry.text, std::to_string(step)));
      }
    }
  }
  std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return edit.splices.size(); });
  // A table that is right for one reading is left alone.
  if (edits[0].splices.empty()) return;
  for (Edit& edit : edits) out.add(std::move(edit));
}

}  // namespace sharkcheck::repairing
