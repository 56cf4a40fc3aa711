#include "harness/locate/blame_store.h"

#include <algorithm>

#include "oracle/rules.h"

namespace sharkcheck::follow {
namespace {

/// In steps: enough to reach the start of a turn from its move.
constexpr Time kLookBack = 40;

/// The last step in (`after`, `until`] that wrote the entry, even if with the value that it had.
std::optional<Time> writer_of(const Inquiry& in, const View& view, int entry, Time after,
                              Time until) {
  for (Time time = until; time > after; --time) {
    if (view.at(time)[entry] != view.at(time - 1)[entry]) return time;
    const auto targets = in.listing.targets(time);
    const bool is_sure = !in.listing.is_test(in.trace.line(time));
    for (const Trace::Write* write : view.layout->path(in.trace, view.object, entry, time)) {
      const bool is_aimed = std::ranges::count(targets, std::pair(write->object, write->key)) > 0;
      if (write->time == time || (is_aimed && (is_sure || in.trace.writes(time).empty())))
        return time;
    }
  }
  return std::nullopt;
}

/// Whether the step changes what some view says of `fish`.
bool moves_fish(const Inquiry& in, Time time, int fish, bool by_cell) {
  return std::ranges::any_of(in.views.changes(time - 1, time), [&](const Views::Change& change) {
    const Entries before = change.view->at(time - 1);
    const Layout& layout = *change.view->layout;
    if (layout.by_cell != by_cell) return false;
    if (!by_cell) return before[fish - 1] != (*change.entries)[fish - 1];
    return layout.aspect == Aspect::kNumber &&
           std::ranges::count(*change.entries, fish) >= std::ranges::count(before, fish) &&
           !std::ranges::equal(before, *change.entries,
                               [&](int was, int is) { return (was == fish) == (is == fish); });
  });
}

/// The turn stores the field in a record of its own, which a line has copied out of the view.
void blame_private_copy(Inquiry& in, const NamedView& named, Time after, Time until) {
  const std::vector<Key>& field = named.view->layout->field;
  if (field.empty() || is_index(field.back())) return;
  for (Time time = until; time > std::max(after - kLookBack, 0); --time) {
    const int line = in.trace.line(time);
    const auto words = in.listing.tokens(line);
    const auto used = in.views.in_use(in.listing, time, time);
    if (words.size() < 3 || words[2] != "=" ||
        std::ranges::count(used, named.view, &NamedView::view) == 0) {
      continue;
    }
    const Trace::Write* variable = in.trace.variable(key_of(words[1]), time, time);
    const int record = variable == nullptr ? -1 : variable->value.object();
    const Trace::Write* store = in.trace.last_write(record, field.back(), until);
    if (store == nullptr || store->time <= time || in.trace.holders(record, until).size() > 1)
      continue;
    return in.charge(line, kCertain);
  }
}

void blame_entry(Inquiry& in, const NamedView& named, int entry, int fish, bool is_mover,
                 Time after, Time until) {
  const View& view = *named.view;
  std::optional<Time> writer = writer_of(in, view, entry, after, until);
  // A fish may turn on its own cell before it leaves. Then the fault is in the swap.
  const auto swaps = [&](const Views::Change& change) {
    return change.view->layout->aspect == Aspect::kNumber;
  };
  if (writer && !is_mover && view.layout->by_cell && view.layout->aspect == Aspect::kDirection &&
      std::ranges::none_of(in.views.changes(after, *writer), swaps) &&
      std::ranges::any_of(in.views.changes(*writer, until), swaps)) {
    after = *writer;
    in.charge_at(*writer, kPlausible + 0.05);
    writer.reset();
  }
  if (writer) {
    in.charge_at(*writer, kCertain);
    in.charge_origins(in.listing.author(*writer), after, kLikely + kNudge);
  }
  if (!writer) blame_private_copy(in, named, after, until);
  const auto looks = in.probes.between(after - kSide, until);
  if (!writer && view.layout->aspect == Aspect::kDirection && is_mover && !looks.empty()) {
    for (const Operand& used : in.listing.operands(looks.back().start)) {
      const Operand turned = in.source_of(used);
      if (used.is_outer() || !turned.value.is_number() || turned.write == nullptr ||
          !in.trace.object(turned.write->object).is_scope ||
          in.listing.is_loop(in.trace.line(turned.origin))) {
        continue;
      }
      in.charge_at(turned.origin, kLikely - 0.1);
    }
  }
  // Otherwise a store went to the wrong place, or is missing beside those for the same fish.
  for (Time time = until; time > after; --time) {
    const int line = in.trace.line(time);
    if (in.trace.frame_at(time).start == time || in.listing.is_loop(line)) continue;
    const auto used = in.views.in_use(in.listing, time, time);
    const auto is_like = [&](const NamedView& other) { return other.view->layout == view.layout; };
    const bool has_field = !view.layout->field.empty() && !is_index(view.layout->field.back()) &&
                           in.listing.mentions(line, view.layout->field.back());
    const bool is_near = std::ranges::any_of(used, is_like) || has_field;
    const auto changes = in.views.changes(time - 1, time);
    const auto targets = in.listing.targets(time);
    const bool stores_item = std::ranges::any_of(
        targets, [&](const auto& target) { return !in.trace.object(target.first).is_scope; });
    const bool is_idle = in.listing.tokens(line).size() > 1 && in.listing.tokens(line)[0] == "*" &&
                         in.trace.writes(time).empty();
    if (!changes.empty() || (stores_item && is_near) || is_idle) {
      const auto is_twin = [&](const Views::Change& change) {
        return change.view->layout == view.layout && change.view != &view;
      };
      const bool is_astray = changes.empty() || (std::ranges::any_of(changes, is_twin) &&
                                                 view.at(time) == view.at(time - 1));
      const bool is_same_fish = moves_fish(in, time, fish, view.layout->by_cell);
      in.charge_at(time, kPlausible + (is_astray ? 0.15 : 0) + (is_same_fish ? 0.12 : 0) +
                             (is_near ? 0.06 : 0) + (has_field ? 0.04 : 0));
    } else if (in.listing.is_test(line)) {
      // The store may be there, under a test that fails.
      const int next = in.listing.after(line);
      const auto is_named = [&](Key name) {
        return in.listing.mentions(line, name) || in.listing.mentions(next, name);
      };
      const bool is_passed_by =
          !writer && time < until && in.trace.line(time + 1) > next - 1 &&
          in.trace.line(time + 1) != next && in.listing.stores(next) &&
          !in.listing.has(next, {"%"}) && !in.listing.has(in.listing.after(next), {"continue"}) &&
          (view.layout->field.empty() || is_index(view.layout->field.back()) ||
           in.listing.mentions(next, view.layout->field.back())) &&
          std::ranges::any_of(names_of(in.trace, view.object), is_named);
      in.charge_at(time, is_passed_by ? kLikely + 0.1 : kPossible + (writer ? 0 : 0.15));
    }
  }
}

/// Whether the program keeps the entries of this layout right in other turns.
bool is_kept(const Inquiry& in, const View& view, Time after, Time until) {
  const auto is_rival = [&](const View& other) {
    return other.layout != view.layout &&
           (other.layout->aspect == Aspect::kDirection) ==
               (view.layout->aspect == Aspect::kDirection) &&
           other.readings.back().time > *in.progress.start();
  };
  return std::ranges::any_of(view.readings,
                             [&](const View::Reading& reading) {
                               return in.progress.is_mover(in.trace.line(reading.time)) ||
                                      (reading.time > after && reading.time <= until);
                             }) ||
         std::ranges::none_of(in.views.all(), is_rival);
}

}  // namespace

int wronged_fish(const Layout& layout, const Entries& entries, const Grid& grid, int entry) {
  const std::optional<Cell> cell =
      layout.by_cell ? Cell::of(entry) : rules::find_fish(grid, entry + 1);
  if (!cell || (layout.number_field && entries[entry] == kUnknown)) return 0;
  if (grid[*cell].has_fish())
    return entries[entry] == layout.expected(grid, *cell) ? 0 : grid[*cell].fish;
  const bool is_double = layout.aspect == Aspect::kNumber && entries[entry] > 0 &&
                         rules::find_fish(grid, entries[entry]);
  return is_double ? entries[entry] : 0;
}

bool blame_wrong_stores(Inquiry& inquiry, const explain::FishTurn& turn, Time after, Time until,
                        const std::optional<WrongEntries>& only) {
  const int fish = only ? only->fish : 0;
  const bool misleads = only && only->misleads;
  bool any = false;
  for (const NamedView& named : inquiry.views.in_use(
           inquiry.listing, fish == 0 || misleads ? after - kLookBack : after + 1, until)) {
    const View& view = *named.view;
    if (view.readings[0].time > after) continue;
    if (only && view.layout != only->layout) continue;
    if (!misleads && !is_kept(inquiry, view, after, until)) continue;
    for (int entry = 0; entry < kCells; ++entry) {
      const int wronged = wronged_fish(*view.layout, view.at(until), turn.after.grid, entry);
      if (wronged == 0 || (fish != 0 && wronged != fish)) continue;
      // The direction of the fish itself may have been turned already.
      const bool is_turning = fish == 0 && wronged == turn.fish;
      bool was_wrong = false;
      for (int earlier = 0; earlier < kCells && !is_turning; ++earlier) {
        was_wrong |=
            wronged_fish(*view.layout, view.at(after), turn.before.grid, earlier) == wronged;
      }
      if (was_wrong) continue;
      const auto looks = inquiry.probes.between(after, until);
      const auto changes = inquiry.views.changes(after, until);
      Time from = after;
      for (const Probe& look : looks) {
        if (!changes.empty() && look.end < changes.back().time &&
            !inquiry.progress.is_mover(look.site.first))
          from = look.end;
      }
      blame_entry(inquiry, named, entry, wronged, wronged == turn.fish, from, until);
      if (!any) inquiry.suspected_store = named;
      any = true;
    }
  }
  return any;
}

void charge_bite(Inquiry& inquiry, int node, Time start, double suspiciousness) {
  const Time first_look = inquiry.swim_start(start);
  const Time after = inquiry.progress.last_turn_between(-1, std::min(start, first_look))
                         .value_or(*inquiry.progress.start());
  std::map<int, int> runs;
  for (Time time = node == 0 ? 0 : after; time < first_look; ++time)
    ++runs[inquiry.trace.line(time)];
  // A bite's lines run once. Those of a copy run for each fish.
  for (Time time = first_look - 1; time > (node == 0 ? after : inquiry.progress.stretch_end(after));
       --time) {
    const int line = inquiry.trace.line(time);
    if (inquiry.trace.step(time).returned >= 0 || inquiry.trace.frame_at(time).start == time)
      continue;
    if (runs[line] > 2 || !inquiry.listing.stores(line) || inquiry.listing.is_loop(line)) continue;
    const auto writes = inquiry.trace.writes(time);
    const auto is_mark = [&](const Trace::Write& write) {
      const Trace::Object& object = inquiry.trace.object(write.object);
      return !object.is_scope && object.birth < time;
    };
    const bool uses_view = !inquiry.views.in_use(inquiry.listing, time, time).empty();
    if (std::ranges::any_of(writes, is_mark) && writes.size() <= kSide * 2) {
      const auto is_of_grid = [](const Views::Change& change) {
        return change.view->layout->by_cell;
      };
      const bool marks_grid =
          std::ranges::any_of(inquiry.views.changes(time - 1, time), is_of_grid);
      inquiry.charge_at(time, suspiciousness + (marks_grid ? kNudge / 2 : 0));
    } else if (writes.empty() && uses_view) {
      inquiry.charge_at(time, suspiciousness + kNudge);
    } else if (uses_view && writes.size() <= 2 && !inquiry.probes.reads_table(line) &&
               !inquiry.runs_in_turns(line) && first_look - time > kSide) {
      inquiry.charge_at(time, suspiciousness - 2 * kNudge);
    }
  }
}

}  // namespace sharkcheck::follow
