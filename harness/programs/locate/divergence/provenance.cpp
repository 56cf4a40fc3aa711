// Follows a value back through the copies that carried it.

#include <algorithm>

#include "harness/programs/locate/divergence/criteria.h"

namespace sharkcheck::locating {
namespace {

/// Whether the step hands on, as a whole, an object that the entry lies in.
bool hands_on(const Timeline& run, Time time, const Entry& entry) {
  const View& view = *entry.view;
  return std::ranges::any_of(run.slicer.accesses(time).reads, [&](const Accesses::Read& read) {
    const int object = read.write->value.object();
    if (read.is_address || object < 0) return false;
    const auto path = view.layout->path(run.trace, view.object, entry.index, time - 1);
    return std::ranges::count(with_holders(run.trace, {view.object}, time - 1), object) > 0 ||
           std::ranges::count(path, read.write->value, &Trace::Write::value) > 0;
  });
}

/// The entry with the same value that the step gets this one's from.
std::optional<Entry> source_at(const Timeline& run, Time time, const Entry& entry) {
  constexpr int kFarthestSource = 3;
  const auto is_far = [](const Slicer::Step& step) { return step.distance == kFarthestSource; };
  for (const Slicer::Step& step : run.slicer.slice({{time}}, Slicer::Reach::kValues, is_far)) {
    for (const View& view : run.views.all()) {
      const Entry other{&view, entry.index, step.time - 1};
      if (!view.is_like(*entry.view) || view.readings[0].time >= step.time ||
          other.value() != entry.value())
        continue;
      if (run.reads(step.time, view, entry.index) ||
          (&view != entry.view && hands_on(run, step.time, other)))
        return other;
    }
  }
  return std::nullopt;
}

/// Whether the step is a library's copy into the view, which may leave some entries as they were.
bool fills(const Timeline& run, Time time, const View& view) {
  return std::ranges::count(run.views.changes(time - 1, time), &view, &Views::Change::view) > 0 &&
         run.slicer.accesses(time).stores.empty();
}

/// Moves the origin back over its last copy, if it is one. That may have changed nothing, as when a
/// backup is taken too late.
bool follow_copy(const Timeline& run, Provenance& found) {
  const Entry entry = found.origin;
  for (Time time = entry.time; time >= found.written; --time) {
    const bool is_silent = time > found.written;
    if (run.turn_at(time) != nullptr || (is_silent && !run.stores(time, *entry.view, entry.index) &&
                                         !fills(run, time, *entry.view)))
      continue;
    const std::optional<Entry> source = source_at(run, time, entry);
    if (!source || (is_silent && source->view == entry.view)) continue;
    found.copies.push_back({time, entry.view});
    found.origin = *source;
    return true;
  }
  return false;
}

/// Moves it back over a turn that only carried a wrong direction from another cell.
bool follow_trade(const Timeline& run, int node, Provenance& found) {
  const PlayedTurn* turn = run.turn_at(found.written);
  const Layout& layout = *found.origin.view->layout;
  if (turn == nullptr || !layout.by_cell || layout.aspect != Aspect::kDirection ||
      !run.leads_to(turn->node, node))
    return false;
  const explain::FishTurn& rules = run.rules_of(*turn);
  const Square square = rules.after.grid[Cell::of(found.origin.index)];
  if (!square.has_fish()) return false;
  const Entry before{found.origin.view, rules::find_fish(rules.before.grid, square.fish)->index,
                     turn->span.from - 1};
  if (!before.wrongs_a_fish(rules.before.grid)) return false;
  found.origin = before;
  return true;
}

}  // namespace

Provenance provenance_of(const Timeline& run, const Entry& entry, int node) {
  Provenance found{entry};
  do {
    found.written = found.origin.view->last_change(found.origin.index, found.origin.time);
  } while (follow_copy(run, found) || follow_trade(run, node, found));
  return found;
}

}  // namespace sharkcheck::locating
