#include "harness/programs/locate/align/views.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "oracle/rules.h"

namespace sharkcheck::locating {
namespace {

constexpr Entries kAllUnknown = [] {
  Entries entries{};
  entries.fill(kUnknown);
  return entries;
}();

/// Whether the entries show `grid`, and so tellingly that chance cannot be the reason.
bool surely_shows(const Layout& layout, const Entries& entries, const Grid& grid) {
  constexpr int kFewestFish = 8;
  const int living = grid.fish_count();
  if (living < kFewestFish || !layout.shows(entries, grid)) return false;
  if (layout.aspect == Aspect::kAlive) return std::ranges::count(entries, 0) == kFishCount - living;
  std::set<int> distinct;
  for (const Cell cell : kAllCells) {
    if (grid[cell].has_fish()) distinct.insert(entries[layout.entry_of(grid, cell)]);
  }
  return distinct.size() >= 3;
}

/// When the view first reads as a position of the game.
std::optional<Time> first_showing(const View& view, const GameTree& tree) {
  for (const View::Reading& reading : view.readings) {
    for (const GameTree::Node& node : tree.nodes()) {
      if (surely_shows(*view.layout, reading.entries, node.position.grid) ||
          surely_shows(*view.layout, reading.entries, node.swum.grid))
        return reading.time;
    }
  }
  return std::nullopt;
}

/// Whether the two read the same numbers, so that only one can be right about what they mean.
bool are_rivals(const Layout& one, const Layout& other) {
  const auto reads = [](const Layout& of) { return std::tie(of.items, of.number_field, of.field); };
  const bool are_halves = (one.divisor > 1 && one.divisor == other.modulus) ||
                          (other.divisor > 1 && other.divisor == one.modulus);
  return reads(one) == reads(other) && !are_halves;
}

/// Many objects have the shape of a layout. One holds the fish if it has the name of one that did
/// on the calibration board, reads as a position of the game, or has the name of one that does.
std::vector<View> those_that_hold_fish(const std::vector<View>& shaped, const Trace& trace,
                                       const GameTree& tree) {
  std::vector<std::optional<Time>> showings;
  std::set<std::pair<const Layout*, Key>> learnt;
  for (const View& view : shaped) {
    if (showings.emplace_back(first_showing(view, tree)))
      learnt.emplace(view.layout, name_of(trace, view.object));
  }
  using Evidence = std::tuple<bool, Time, bool>;
  std::multimap<int, std::pair<const View*, Evidence>> by_object;
  for (size_t at = 0; at < shaped.size(); ++at) {
    const View& view = shaped[at];
    const Key name = name_of(trace, view.object);
    const Evidence evidence{view.layout->names.contains(name),
                            trace.last() + 1 - showings[at].value_or(trace.last() + 1),
                            learnt.contains({view.layout, name})};
    if (evidence != Evidence()) by_object.insert({view.object, {&view, evidence}});
  }
  std::vector<View> views;
  for (const auto& item : by_object) {
    const auto [first, last] = by_object.equal_range(item.first);
    const auto is_better = [&](const auto& other) {
      return other.second.second > item.second.second &&
             are_rivals(*other.second.first->layout, *item.second.first->layout);
    };
    if (std::none_of(first, last, is_better)) views.push_back(*item.second.first);
  }
  return views;
}

}  // namespace

Entries View::at(Time time) const {
  const auto after = std::partition_point(readings.begin(), readings.end(),
                                          [&](const Reading& one) { return one.time <= time; });
  return after == readings.begin() ? kAllUnknown : (after - 1)->entries;
}

Time View::last_change(int entry, Time time) const {
  const int8_t value = at(time)[entry];
  for (auto reading = readings.rbegin(); reading != readings.rend(); ++reading) {
    if (reading->time <= time && at(reading->time - 1)[entry] != value) return reading->time;
  }
  return readings[0].time;
}

bool Entry::wrongs_a_fish(const Grid& grid) const {
  const Layout& layout = *view->layout;
  const std::optional<Cell> cell =
      layout.by_cell ? Cell::of(index) : rules::find_fish(grid, index + 1);
  if (!cell) return false;
  if (grid[*cell].has_fish()) return value() != layout.expected(grid, *cell);
  return layout.aspect == Aspect::kNumber && value() > 0 && rules::find_fish(grid, value());
}

bool Entry::is_ghost(const Grid& grid) const {
  const Layout& layout = *view->layout;
  if (layout.aspect == Aspect::kNumber) return value() > 0 && !rules::find_fish(grid, value());
  const bool is_there = layout.aspect == Aspect::kAlive ? value() == 1 : value() != kUnknown;
  return !layout.by_cell && is_there && !rules::find_fish(grid, index + 1);
}

bool show_places(const std::vector<const View*>& views, const Grid& grid, Time time) {
  const auto shows = [&](Aspect aspect) {
    return std::ranges::any_of(views, [&](const View* view) {
      return view->layout->aspect == aspect && view->shows(grid, time);
    });
  };
  return shows(Aspect::kNumber) || shows(Aspect::kCell) ||
         (shows(Aspect::kRow) && shows(Aspect::kColumn));
}

std::vector<Entry> entries_of(const std::vector<const View*>& views, Time time) {
  std::vector<Entry> entries;
  for (const View* view : views) {
    for (int index = 0; index < kCells; ++index) entries.push_back({view, index, time});
  }
  return entries;
}

int misfit(const std::vector<const View*>& views, Time time, const Grid& grid) {
  return static_cast<int>(std::ranges::count_if(entries_of(views, time), [&](const Entry& entry) {
    return entry.wrongs_a_fish(grid) || entry.is_ghost(grid);
  }));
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
  const auto first = std::ranges::find_if(
      changes_, [&](const Change& change) { return places(change, tree[0].position.grid); });
  if (first != changes_.end()) start_ = first->time;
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
  // A record has both, and a plain array of rows has the columns in another.
  return std::ranges::any_of(views_, [&](const View& view) {
    return view.layout->aspect == other &&
           (layout.field.empty() || view.object == change.view->object) &&
           view.shows(grid, change.time);
  });
}

std::vector<const View*> Views::of(int object) const {
  std::vector<const View*> found;
  const auto [first, last] = by_object_.equal_range(object);
  for (auto view = first; view != last; ++view) found.push_back(view->second);
  return found;
}

std::vector<const View*> Views::around(int object, Time time) const {
  std::vector<const View*> found;
  for (const int outer : with_holders(trace_, {object}, time))
    std::ranges::copy(of(outer), std::back_inserter(found));
  return found;
}

}  // namespace sharkcheck::locating
