#include <fmt/format.h>

#include <array>

#include "harness/repair/edits/proposals.h"
#include "sharkcheck/game/board.h"

namespace sharkcheck::repairing {
namespace {

using Steps = std::array<int, kDirections>;
constexpr Steps kRowSteps = {-1, -1, 0, 1, 1, 1, 0, -1};
constexpr Steps kColumnSteps = {0, -1, -1, -1, 0, 1, 1, 1};

/// The rows' or the columns' steps: eight numbers, after an unused one if directions are from 1.
using Table = std::vector<const Node*>;

bool is_step(const Node* node) { return std::abs(Proposals::value_of(*node).value_or(2)) <= 1; }

/// One table for a list of numbers, and two for a list of pairs.
std::vector<Table> tables_in(const Node& list) {
  std::vector<Table> tables(2);
  for (const Node* entry : list.children) {
    Table steps;
    if (is_step(entry)) steps = {entry};
    for (const Node* part : entry->children) {
      if (!is_step(entry) && is_step(part)) steps.push_back(part);
    }
    if (steps.size() > tables.size()) return {};
    for (size_t at = 0; at < steps.size(); ++at) tables[at].push_back(steps[at]);
  }
  std::erase_if(tables, [](const Table& table) {
    return table.size() != kDirections && table.size() != kDirections + 1;
  });
  return tables;
}

/// Adds what makes the last eight entries of `table` read `steps`, from `first` on.
void set_entries(const Proposals& proposals, const Table& table, const Steps& steps, int first,
                 Edit& edit) {
  for (size_t at = 0; at < kDirections; ++at) {
    const Node& entry = *table[table.size() - kDirections + at];
    const int step = steps[(at + first) % kDirections];
    if (Proposals::value_of(entry) == step) continue;
    edit.splices.push_back(proposals.replacement(entry.text, std::to_string(step)));
  }
}

}  // namespace

void propose_tables(Proposals& proposals) {
  std::vector<Table> tables;
  for (const Node& node : proposals.tree.nodes()) {
    if (node.kind != Kind::kList && node.kind != Kind::kOther && node.kind != Kind::kCall) continue;
    for (Table& table : tables_in(node)) tables.push_back(std::move(table));
  }
  const auto add = [&](Edit edit) {
    if (edit.splices.empty()) return;
    edit.what =
        edit.splices.size() == 1
            ? "change one entry of the table of directions to " + edit.splices[0].text
            : fmt::format("change {} entries of the table of directions", edit.splices.size());
    edit.odds = 1 + 1.0 / static_cast<double>(edit.splices.size());
    proposals.add(std::move(edit));
  };
  for (size_t at = 0; at < tables.size(); ++at) {
    // A program that takes directions modulo 8 keeps the eighth first.
    for (const int first : {0, kDirections - 1}) {
      for (const bool rows_first : {true, false}) {
        Edit edit;
        set_entries(proposals, tables[at], rows_first ? kRowSteps : kColumnSteps, first, edit);
        add(edit);
        if (at + 1 == tables.size()) continue;
        set_entries(proposals, tables[at + 1], rows_first ? kColumnSteps : kRowSteps, first, edit);
        add(edit);
      }
    }
    const Table& table = tables[at];
    for (size_t left = 0; left < table.size(); ++left) {
      for (size_t right = left + 1; right < table.size(); ++right) {
        proposals.swap(table[left]->text, table[right]->text, 0.02);
      }
    }
  }
}

}  // namespace sharkcheck::repairing
