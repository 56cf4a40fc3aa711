#include "harness/locate/views.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

namespace sharkcheck::follow {
namespace {

constexpr Entries kAllUnknown = [] {
  Entries entries{};
  entries.fill(kUnknown);
  return entries;
}();

/// Whether a reading is so like `grid` that chance cannot be the reason.
bool resembles(const Layout& layout, const Entries& entries, const Grid& grid) {
  const int living = grid.fish_count();
  const int shown = layout.fish_shown(entries, grid);
  switch (layout.aspect) {
    case Aspect::kNumber:
    case Aspect::kCell:
      return shown >= kFishCount / 2;
    case Aspect::kAlive:
      return shown == living && std::count(entries.begin(), entries.end(), 1) == living &&
             std::count(entries.begin(), entries.end(), 0) == kFishCount - living;
    default:
      break;
  }
  std::set<int> distinct;
  if (shown < living - living / 6) return false;
  for (const Cell cell : kAllCells) {
    if (grid[cell].has_fish()) distinct.insert(entries[layout.entry_of(grid, cell)]);
  }
  return distinct.size() >= 3;
}

/// How often, and how well, the view reads like an early position. Among fewer fish, numbers that
/// mean something else match by chance.
int likeness(const View& view, const GameTree& tree) {
  constexpr int kFewestFish = 12;
  constexpr int kNodesWeighed = 6;
  int likeness = 0;
  for (int index = 0; index < tree.size() && (likeness == 0 || index < kNodesWeighed); ++index) {
    if (tree[index].position.grid.fish_count() < kFewestFish) continue;
    for (const View::Reading& reading : view.readings) {
      for (const Grid* grid : {&tree[index].position.grid, &tree[index].swum.grid}) {
        if (resembles(*view.layout, reading.entries, *grid))
          likeness += view.layout->shows(reading.entries, *grid) ? kCells : 1;
      }
    }
  }
  return likeness;
}

/// Whether the two read the same numbers, so that only one can be right about what they mean.
bool are_rivals(const Layout& one, const Layout& other) {
  const auto reads = [](const Layout& of) {
    return std::tie(of.items, of.number_field, of.field, of.divisor, of.modulus);
  };
  return reads(one) == reads(other);
}

/// Many objects have the shape of a layout. One holds the fish if it reads like a position of the
/// game, or shares a name with one that does, here or on the calibration board.
std::vector<View> those_that_hold_fish(const std::vector<View>& shaped, const Trace& trace,
                                       const GameTree& tree) {
  struct Evidence {
    const View* view;
    std::set<Key> names;
    int likeness;
    ptrdiff_t names_shared = 0;

    auto weight() const { return std::pair(names_shared, likeness); }
  };
  std::multimap<int, Evidence> by_object;
  std::map<const Layout*, std::set<Key>> names;
  for (const View& view : shaped) {
    Evidence evidence{&view, names_of(trace, view.object), likeness(view, tree)};
    std::set<Key>& known = names.try_emplace(view.layout, view.layout->names).first->second;
    if (evidence.likeness >= kCells) known.insert(evidence.names.begin(), evidence.names.end());
    by_object.emplace(view.object, std::move(evidence));
  }
  for (auto& item : by_object) {
    Evidence& evidence = item.second;
    evidence.names_shared = std::ranges::count_if(
        evidence.names, [&](Key name) { return names[evidence.view->layout].contains(name); });
  }
  std::vector<View> views;
  for (const auto& item : by_object) {
    const Evidence& evidence = item.second;
    const auto [first, last] = by_object.equal_range(item.first);
    const auto is_better = [&](const auto& other) {
      return other.second.weight() > evidence.weight() &&
             are_rivals(*other.second.view->layout, *evidence.view->layout);
    };
    if (evidence.names_shared + evidence.likeness > 0 && std::none_of(first, last, is_better))
      views.push_back(*evidence.view);
  }
  return views;
}

}  // namespace

Entries View::at(Time time) const {
  const auto after = std::partition_point(readings.begin(), readings.end(),
                                          [&](const Reading& one) { return one.time <= time; });
  return after == readings.begin() ? kAllUnknown : (after - 1)->entries;
}

bool Views::Change::is_move() const {
  if (!view->layout->tells_place()) return false;
  const Entries before = view->at(time - 1);
  for (int entry = 0; entry < kCells; ++entry) {
    const bool is_known = before[entry] != kUnknown && (*entries)[entry] != kUnknown;
    if (before[entry] != (*entries)[entry] && (is_known || !view->layout->number_field))
      return true;
  }
  return false;
}

Views::Views(const Trace& trace, std::vector<Layout> layouts, const GameTree& tree)
    : trace_(trace), layouts_(std::move(layouts)) {
  std::map<std::pair<int, const Layout*>, std::vector<View::Reading>> candidates;
  for (Time time = 0; time <= trace.last(); ++time) {
    for (const int object : changed_objects(trace, time)) {
      for (const Layout& layout : layouts_) {
        const Entries entries = layout.read(trace, object, time);
        const auto known = candidates.find({object, &layout});
        if (entries == (known == candidates.end() ? kAllUnknown : known->second.back().entries)) {
          continue;
        }
        candidates[{object, &layout}].push_back({time, entries});
      }
    }
  }
  std::vector<View> shaped;
  shaped.reserve(candidates.size());
  for (auto& [identity, readings] : candidates)
    shaped.push_back({identity.second, identity.first, std::move(readings)});
  views_ = those_that_hold_fish(shaped, trace, tree);
  for (const View& view : views_) {
    by_object_.emplace(view.object, &view);
    for (const View::Reading& reading : view.readings) {
      changes_.push_back({reading.time, &view, &reading.entries});
    }
  }
  std::stable_sort(changes_.begin(), changes_.end(),
                   [](const Change& one, const Change& other) { return one.time < other.time; });
}

std::span<const Views::Change> Views::changes(Time after, Time until) const {
  const auto past = [&](Time time) {
    return std::partition_point(changes_.begin(), changes_.end(),
                                [&](const Change& change) { return change.time <= time; });
  };
  return {past(after), past(std::max(after, until))};
}

bool Views::places(const Change& change, const Grid& grid) const {
  const Layout& layout = *change.view->layout;
  if (!layout.tells_place() || !layout.shows(*change.entries, grid)) return false;
  if (change.view->shows(grid, change.time - 1)) return false;
  if (layout.aspect != Aspect::kRow && layout.aspect != Aspect::kColumn) return true;
  const Aspect other = layout.aspect == Aspect::kRow ? Aspect::kColumn : Aspect::kRow;
  if (layout.field.empty()) return any_shows(other, grid, change.time);
  const auto [first, last] = by_object_.equal_range(change.view->object);
  return std::any_of(first, last, [&](const auto& beside) {
    return beside.second->layout->aspect == other && beside.second->shows(grid, change.time);
  });
}

bool Views::any_shows(Aspect aspect, const Grid& grid, Time time) const {
  return std::any_of(views_.begin(), views_.end(), [&](const View& view) {
    return view.layout->aspect == aspect && view.shows(grid, time);
  });
}

void Views::add_reachable(int object, const std::string& name, Time time, int depth,
                          std::vector<NamedView>& found) const {
  constexpr size_t kMostFields = 8;
  if (object < 0) return;
  const auto [first, last] = by_object_.equal_range(object);
  for (auto view = first; view != last; ++view) {
    const auto is_same = [&](const NamedView& named) { return named.view == view->second; };
    if (std::none_of(found.begin(), found.end(), is_same)) found.push_back({view->second, name});
  }
  const auto& slots = trace_.object(object).slots;
  if (first != last || depth == 0 || slots.size() > kMostFields) return;
  for (const Trace::Slot& slot : slots) {
    const std::string key = trace_.spelling(slot.key);
    const std::string part =
        is_index(slot.key) ? fmt::format("{}[{}]", name, key) : fmt::format("{}.{}", name, key);
    add_reachable(trace_.value(object, slot.key, time).object(), part, time, depth - 1, found);
  }
}

std::vector<NamedView> Views::in_use(const Listing& listing, Time from, Time until) const {
  constexpr int kMostSteps = 2000;
  std::vector<NamedView> found;
  std::set<std::pair<int, int>> seen;
  for (Time time = std::min(until, from + kMostSteps); time >= from && time > 0; --time) {
    if (!seen.insert({trace_.step(time).frame, trace_.line(time)}).second) continue;
    for (const Operand& operand : listing.operands(time)) {
      add_reachable(operand.value.object(), operand.name, time, 1, found);
    }
    // An operand is the item that was read. The view is one of the objects on the way to it.
    for (const auto& [name, object] : listing.containers(time)) {
      add_reachable(object, name, time, 0, found);
    }
  }
  return found;
}

}  // namespace sharkcheck::follow
