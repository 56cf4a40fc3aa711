#include "harness/programs/locate/align/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <tuple>

#include "oracle/rules.h"

namespace sharkcheck::locating {
namespace {

/// The board is read, and its first copies made, long before this many steps have changed objects.
constexpr int kStepsSearched = 600;
constexpr int kDeepestNesting = 4;
constexpr int kLargestValue = 10'000;
constexpr int kWidestPadding = 2;

using Values = std::array<Value, kCells>;

/// Calls `visit` with each write from `object` to an entry's value, and returns that value.
template <typename Visit>
Value walk(const Layout& layout, const Trace& trace, int object, int entry, Time time,
           const Visit& visit) {
  Value value{Value::Kind::kObject, object};
  const auto enter = [&](Key key) {
    const Trace::Write* write = trace.last_write(value.object(), key, time);
    if (write != nullptr) visit(write);
    value = write == nullptr ? Value{} : write->value;
  };
  if (layout.number_field) {
    const auto& slots = trace.object(object).slots;
    const auto slot = std::find_if(slots.begin(), slots.end(), [&](const Trace::Slot& item) {
      return trace.value(trace.value(object, item.key, time).object(), *layout.number_field,
                         time) == Value{Value::Kind::kNumber, entry + 1};
    });
    if (slot == slots.end()) return {};
    enter(slot->key);
  }
  for (const Key key : layout.items[entry]) enter(key);
  for (const Key key : layout.field) enter(key);
  return value;
}

Entries decoded(const Layout& layout, const Values& values) {
  Entries entries;
  for (int entry = 0; entry < kCells; ++entry) entries[entry] = layout.decode(values[entry]);
  return entries;
}

/// Every way to index the fish that does not depend on the names of fields.
std::vector<Layout> indexings() {
  std::vector<Layout> layouts;
  const auto by_cell = [&](const std::function<std::vector<Key>(Key, Key)>& keys) {
    for (const bool transposed : {false, true}) {
      Layout& layout = layouts.emplace_back();
      for (const Cell cell : kAllCells) {
        layout.items[cell.index] =
            transposed ? keys(cell.column(), cell.row()) : keys(cell.row(), cell.column());
      }
    }
  };
  using Keys = std::vector<Key>;
  for (Key pad = 0; pad <= kWidestPadding; ++pad) {
    by_cell([=](Key row, Key column) { return Keys{row + pad, column + pad}; });
    by_cell([=](Key row, Key column) { return Keys{row * kSide + column + pad}; });
    by_cell([=](Key row, Key column) {
      return Keys{key_of(fmt::format("{},{}", row + pad, column + pad))};
    });
  }
  for (const Key width : {kSide + 1, kSide + 2}) {
    by_cell([=](Key row, Key column) { return Keys{(row + 1) * width + column + 1}; });
  }
  // The number and the direction side by side, as in the input.
  for (const Key half : {0, 1}) {
    by_cell([=](Key row, Key column) { return Keys{row, 2 * column + half}; });
    by_cell([=](Key row, Key column) { return Keys{2 * (row * kSide + column) + half}; });
  }
  for (const Key first : {0, 1}) {
    layouts.push_back({.by_cell = false});
    for (int entry = 0; entry < kCells; ++entry) layouts.back().items[entry] = {first + entry};
  }
  return layouts;
}

/// The paths from `item` to the numbers in it.
void add_fields(const Trace& trace, Value item, Time time, const std::vector<Key>& path,
                std::vector<std::vector<Key>>& fields) {
  constexpr size_t kMostFields = 8;
  if (item.is_number()) fields.push_back(path);
  if (item.object() < 0 || path.size() == 2) return;
  const auto& slots = trace.object(item.object()).slots;
  for (size_t index = 0; index < std::min(slots.size(), kMostFields); ++index) {
    std::vector<Key> longer = path;
    longer.push_back(slots[index].key);
    add_fields(trace, trace.value(item.object(), slots[index].key, time), time, longer, fields);
  }
}

class LayoutFinder {
 public:
  explicit LayoutFinder(const Trace& trace) : trace_(trace) {}

  void examine(int object, Time time) {
    // A list of records that starts in the order of the cells, or of the numbers, may not stay so.
    if (try_records(object, time)) return;
    for (const Layout& indexing : indexings_) try_fields(indexing, object, time);
  }

  std::vector<Layout> found;

 private:
  bool try_records(int object, Time time) {
    const auto& slots = trace_.object(object).slots;
    if (slots.size() < kFishCount - 1) return false;
    const int item = trace_.value(object, slots[slots.size() / 2].key, time).object();
    if (item < 0) return false;
    const size_t known = found.size();
    for (const Trace::Slot& slot : trace_.object(item).slots) {
      if (try_fields({.by_cell = false, .number_field = slot.key}, object, time)) return true;
      found.resize(known);
    }
    return false;
  }

  /// Returns whether one of the fields tells where the fish are.
  bool try_fields(const Layout& indexing, int object, Time time) {
    const Value item = indexing.value(trace_, object, kCells - 1, time);
    if (item == Value{}) return false;
    std::vector<std::vector<Key>> fields;
    add_fields(trace_, item, time, {}, fields);
    Layout layout = indexing;
    bool any = false;
    for (const std::vector<Key>& field : fields) {
      layout.field = field;
      Values values;
      for (int entry = 0; entry < kCells; ++entry) {
        values[entry] = layout.value(trace_, object, entry, time);
      }
      const auto is_number = [](Value value) { return value.is_number(); };
      if (std::count_if(values.begin(), values.end(), is_number) < kFishCount - 1) continue;
      any |= try_aspects(layout, values, object, time);
    }
    return any;
  }

  bool try_aspects(Layout layout, const Values& values, int object, Time time) {
    bool any = false;
    const std::vector<Aspect> aspects =
        layout.by_cell
            ? std::vector{Aspect::kNumber, Aspect::kDirection}
            : std::vector{Aspect::kCell, Aspect::kRow, Aspect::kColumn, Aspect::kDirection};
    // Most of what is examined is still empty. The fish need at least a value for each row.
    std::set<int64_t> distinct;
    for (const Value value : values) distinct.insert(value.content);
    for (const Aspect aspect : aspects) {
      if (distinct.size() < kSide) break;
      layout.aspect = aspect;
      if (!fit_coding(layout, values)) continue;
      keep(layout, object);
      any |= layout.tells_place();
      if (layout.divisor == 1 && layout.modulus == 0) break;
    }
    const int eaten = layout.entry_of(calibration_board().grid, rules::kFirstBite);
    const Value alive = values.back();
    if (!layout.by_cell && values[eaten].is_number() && values[eaten] != alive &&
        std::abs(alive.content) <= 1 &&
        std::count(values.begin(), values.end(), alive) == kFishCount - 1) {
      layout.aspect = Aspect::kAlive;
      layout.offset = static_cast<int>(alive.content);
      layout.divisor = layout.sign = 1;
      layout.modulus = 0;
      // An array that is being filled reads the same for a moment.
      constexpr int kAWhile = 40;
      if (layout.read(trace_, object, time + kAWhile) == decoded(layout, values))
        keep(layout, object);
    }
    return any;
  }

  /// Tries the plain value first, and then either half of two numbers packed into one.
  bool fit_coding(Layout& layout, const Values& values) const {
    for (const int base : {1, 4, 5, 6, 8, 9, 10, 16, 17, 32, 100}) {
      for (const bool high : {true, false}) {
        layout.divisor = high ? base : 1;
        layout.modulus = high ? 0 : base;
        if (fit_offset(layout, values)) return true;
      }
    }
    return false;
  }

  bool fit_offset(Layout& layout, const Values& values) const {
    const bool is_direction = layout.aspect == Aspect::kDirection;
    for (const int sign : {1, -1}) {
      layout.sign = sign;
      for (int offset = is_direction ? -7 : -kWidestPadding; offset <= 1; ++offset) {
        layout.offset = offset;
        if (layout.shows(decoded(layout, values), opening_.grid)) return true;
      }
      if (!is_direction) break;
    }
    return false;
  }

  void keep(const Layout& layout, int object) {
    const auto identity = [](const Layout& of) {
      return std::tie(of.items, of.number_field, of.field, of.aspect, of.divisor, of.modulus,
                      of.sign, of.offset);
    };
    auto known = std::find_if(found.begin(), found.end(), [&](const Layout& other) {
      return identity(other) == identity(layout);
    });
    if (known == found.end()) known = found.insert(known, layout);
    known->names.insert(name_of(trace_, object));
  }

  const Trace& trace_;
  const std::vector<Layout> indexings_ = indexings();
  const Position opening_ = rules::opening(calibration_board());
};

}  // namespace

std::vector<const Trace::Write*> Layout::path(const Trace& trace, int object, int entry,
                                              Time time) const {
  std::vector<const Trace::Write*> writes;
  walk(*this, trace, object, entry, time, [&](const auto* write) { writes.push_back(write); });
  return writes;
}

Value Layout::value(const Trace& trace, int object, int entry, Time time) const {
  return walk(*this, trace, object, entry, time, [](const auto* /*write*/) {});
}

int8_t Layout::decode(Value value) const {
  if (!value.is_number() || std::abs(value.content) > kLargestValue) return kUnknown;
  const int raw = static_cast<int>(value.content);
  if (aspect == Aspect::kAlive) return raw == offset ? 1 : 0;
  if (raw < 0) return kUnknown;
  const int part = raw / divisor;
  const int entry = sign * (modulus == 0 ? part : part % modulus) + offset;
  if (aspect == Aspect::kDirection) return static_cast<int8_t>((entry & 7) + 1);
  return entry < 0 || entry > kFishCount ? kUnknown : static_cast<int8_t>(entry);
}

Entries Layout::read(const Trace& trace, int object, Time time) const {
  Values values;
  for (int entry = 0; entry < kCells; ++entry) values[entry] = value(trace, object, entry, time);
  return decoded(*this, values);
}

int Layout::expected(const Grid& grid, Cell cell) const {
  switch (aspect) {
    case Aspect::kNumber:
      return grid[cell].fish;
    case Aspect::kCell:
      return cell.index;
    case Aspect::kRow:
      return cell.row();
    case Aspect::kColumn:
      return cell.column();
    case Aspect::kDirection:
      return number_of(grid[cell].direction);
    case Aspect::kAlive:
      break;
  }
  return 1;
}

bool Layout::shows(const Entries& entries, const Grid& grid) const {
  return std::all_of(kAllCells.begin(), kAllCells.end(), [&](Cell cell) {
    return !grid[cell].has_fish() || entries[entry_of(grid, cell)] == expected(grid, cell);
  });
}

int Layout::fish_shown(const Entries& entries, const Grid& grid) const {
  return static_cast<int>(std::count_if(kAllCells.begin(), kAllCells.end(), [&](Cell cell) {
    return grid[cell].has_fish() && entries[entry_of(grid, cell)] == expected(grid, cell);
  }));
}

const Board& calibration_board() {
  static constexpr Board kBoard = [] {
    constexpr std::array kNumbers{7, 2, 15, 9, 3, 12, 14, 10, 6, 13, 4, 11, 16, 8, 5, 1};
    constexpr std::array kHeadings{3, 5, 6, 8, 1, 7, 4, 2, 8, 6, 3, 1, 7, 2, 5, 4};
    Board board;
    for (const Cell cell : kAllCells) {
      board.grid[cell] = Square::of(kNumbers[cell.index], kHeadings[cell.index]);
    }
    return board;
  }();
  return kBoard;
}

std::vector<Layout> find_layouts(const Trace& trace) {
  LayoutFinder finder(trace);
  int searched = 0;
  for (Time time = 0; time <= trace.last() && searched < kStepsSearched; ++time) {
    const std::vector<int> changed = changed_objects(trace, time);
    for (const int object : changed) finder.examine(object, time);
    searched += changed.empty() ? 0 : 1;
  }
  return std::move(finder.found);
}

std::vector<int> with_holders(const Trace& trace, const std::vector<int>& objects, Time time) {
  std::vector<int> found;
  std::set<int> seen;
  const auto add = [&](int object) {
    if (!trace.object(object).is_scope && seen.insert(object).second) found.push_back(object);
  };
  std::ranges::for_each(objects, add);
  size_t next = 0;
  for (int depth = 1; depth < kDeepestNesting; ++depth) {
    for (const size_t end = found.size(); next < end; ++next) {
      for (const Trace::Write* holder : trace.holders(found[next], time)) add(holder->object);
    }
  }
  return found;
}

std::vector<int> changed_objects(const Trace& trace, Time time) {
  std::vector<int> objects;
  for (const Trace::Write& write : trace.writes(time)) objects.push_back(write.object);
  return with_holders(trace, objects, time);
}

Key name_of(const Trace& trace, int object) {
  for (int depth = 0; depth < kDeepestNesting; ++depth) {
    const std::vector<int>& references = trace.object(object).references;
    if (references.empty()) break;
    const Trace::Write& first = trace.write(references[0]);
    if (!is_index(first.key)) return first.key;
    object = first.object;
  }
  return 0;
}

}  // namespace sharkcheck::locating
