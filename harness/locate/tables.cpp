#include "harness/locate/tables.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "harness/locate/layout.h"

namespace sharkcheck::follow {
namespace {

constexpr std::array<int, kDirections> kRowSteps = {-1, -1, 0, 1, 1, 1, 0, -1};
constexpr size_t kMostTypos = 3;
/// Of the eight, as some are left to an `else`, or lie beyond the last line that ran.
constexpr size_t kFewestCases = 4;

using Column = std::map<Key, int>;

/// The last thing that the slot held.
Value final_value(const Trace& trace, const Trace::Slot& slot) {
  for (auto index = slot.writes.rbegin(); index != slot.writes.rend(); ++index) {
    if (trace.write(*index).value != Value{}) return trace.write(*index).value;
  }
  return {};
}

/// The width of the flat grid whose steps `object` holds, or 0.
int flat_width(const Trace& trace, const Trace::Object& object) {
  for (const int width : {kSide + 1, kSide + 2, 2 * kSide, 10}) {
    std::set<int64_t> steps;
    for (const Trace::Slot& slot : object.slots) {
      const Value item = final_value(trace, slot);
      const int64_t size = std::abs(item.content);
      if (item.is_number() && (size == 1 || std::abs(size - width) <= 1))
        steps.insert(item.content);
    }
    if (steps.size() >= kDirections - 1) return width;
  }
  return 0;
}

/// One column for a list of numbers, and two for a list of pairs or of steps on a flat grid.
std::vector<Column> columns_of(const Trace& trace, const Trace::Object& object, int width) {
  std::vector<Column> columns(2);
  for (const Trace::Slot& slot : object.slots) {
    const Value item = final_value(trace, slot);
    if (item.is_number()) columns[0][slot.key] = static_cast<int>(item.content);
    if (item.is_number() && width > 0) {
      const int row = item.content > 1 ? 1 : item.content < -1 ? -1 : 0;
      columns[0][slot.key] = row;
      columns[1][slot.key] = static_cast<int>(item.content) - row * width;
    }
    if (item.object() < 0 || trace.object(item.object()).slots.size() != 2) continue;
    for (const int half : {0, 1}) {
      const Value value = final_value(trace, trace.object(item.object()).slots[half]);
      if (value.is_number()) columns[half][slot.key] = static_cast<int>(value.content);
    }
  }
  std::erase_if(columns, [](const Column& column) {
    const auto count = [&](int value) {
      return std::count_if(column.begin(), column.end(),
                           [&](const auto& entry) { return entry.second == value; });
    };
    return count(-1) == 0 || count(1) == 0 || count(-1) + count(0) + count(1) < kDirections - 1;
  });
  return columns;
}

std::optional<Table> fit(const Column& column) {
  std::optional<Table> best;
  // A table of nine whose first entry is 0 is read from 1 if that fits as well.
  for (const int first : {1, 0}) {
    if (!column.contains(first) || !column.contains(first + kDirections - 1)) continue;
    for (int shift = 0; shift < kDirections; ++shift) {
      Table table{.shift = shift};
      for (int index = first; index < first + kDirections; ++index) {
        const int meant = kRowSteps[(index + shift) % kDirections];
        const auto entry = column.find(index);
        if (entry != column.end() && entry->second != meant) {
          table.typos.push_back({index, entry->second, meant});
        }
      }
      if (!best || table.typos.size() < best->typos.size()) best = table;
    }
  }
  return best && best->typos.size() <= kMostTypos ? best : std::nullopt;
}

/// The line of the number that comes `skipped` numbers after the `=` of a declaration.
int line_of_number(const Listing& listing, int declaration, int skipped) {
  bool started = false;
  for (int line = declaration; line <= listing.last_line(); ++line) {
    const auto tokens = listing.tokens(line);
    for (size_t at = 0; at < tokens.size(); ++at) {
      started |= tokens[at] == "=" || tokens[at] == "{";
      const bool is_key = at + 1 < tokens.size() && tokens[at + 1] == ":";
      if (started && !is_key && is_index(key_of(tokens[at])) && skipped-- == 0) return line;
    }
  }
  return declaration;
}

}  // namespace

Point point_of(Cell cell) { return {cell.row(), cell.column()}; }

Point point_ahead(Cell cell, int number, int distance) {
  return {cell.row() + distance * kRowSteps[(number - 1) & 7],
          cell.column() + distance * kRowSteps[(number - 3) & 7]};
}

std::vector<Table> find_tables(const Trace& trace, const Listing& listing) {
  std::vector<Table> tables;
  for (int index = 0; index < trace.object_count(); ++index) {
    const Trace::Object& object = trace.object(index);
    if (object.is_scope || object.slots.size() < kDirections || object.slots.size() > 10) continue;
    const int width = flat_width(trace, object);
    const std::vector<Column> columns = columns_of(trace, object, width);
    for (size_t half = 0; half < columns.size(); ++half) {
      std::optional<Table> table = fit(columns[half]);
      if (!table) continue;
      for (const Key name : names_of(trace, index)) {
        const auto is_same = [&](const Table& other) {
          return other.name == name && other.shift == table->shift;
        };
        if (std::any_of(tables.begin(), tables.end(), is_same)) continue;
        table->name = name;
        table->width = width;
        table->line = listing.declaration(name);
        for (Table::Typo& typo : table->typos) {
          const auto before = std::distance(columns[half].begin(), columns[half].find(typo.index));
          typo.line =
              line_of_number(listing, table->line,
                             static_cast<int>(width > 0 ? before : before * columns.size() + half));
        }
        tables.push_back(*table);
      }
    }
  }
  return tables;
}

std::vector<StepFunction> find_step_functions(const Trace& trace, const Listing& listing,
                                              const Views& views) {
  struct Body {
    std::string name;
    int last_line = 0;
    bool changes_fish = false;
  };
  std::map<int, Body> by_heading;
  for (Time time = 1; time <= trace.last(); ++time) {
    const Trace::Frame& frame = trace.frame_at(time);
    Body& body = by_heading[trace.line(frame.start)];
    body.name = frame.function;
    body.last_line = std::max(body.last_line, trace.line(time));
    body.changes_fish |= !views.changes(frame.start, frame.end).empty();
  }
  std::vector<StepFunction> functions;
  for (const auto& [heading, body] : by_heading) {
    std::set<SourceToken> cases;
    for (int line = heading; line <= body.last_line && !body.changes_fish; ++line) {
      const auto words = listing.tokens(line);
      for (size_t at = 2; at <= words.size(); ++at) {
        const bool is_case =
            words[at - 2] == "case" || (at > 2 && words[at - 3] == "=" && words[at - 2] == "=");
        if (is_case && is_index(key_of(words[at - 1]))) cases.insert(words[at - 1]);
      }
    }
    const std::string name = body.name.substr(body.name.rfind('.') + 1);
    if (cases.size() >= kFewestCases) functions.push_back({key_of(name), heading});
  }
  return functions;
}

}  // namespace sharkcheck::follow
