// A turn that leaves the rules may have begun with a state that was already wrong.

#include <algorithm>

#include "harness/locate/blame_store.h"
#include "harness/locate/choices.h"
#include "harness/locate/handover.h"
#include "oracle/rules.h"

namespace sharkcheck::follow {
namespace {

constexpr int kLongestTurn = 300;

/// The step after the last change of any view before `start`.
Time settled_before(const Inquiry& in, Time start) {
  const auto changes = in.views.changes(-1, start - 1);
  return changes.empty() ? start : changes.back().time + 1;
}

TurnSpan span_of(const Inquiry& in, const Departure& departure) {
  const Swim& swim = in.progress[departure.node];
  const Time after = departure.turn > 0 ? in.progress.stretch_end(swim.shown[departure.turn - 1])
                                        : departure.time - 1;
  const std::optional<Time> move =
      in.progress.first_move(swim.turns[departure.turn].before.grid, after);
  TurnSpan span{after + 1, move.value_or(in.trace.last()), 0, move.has_value()};
  if (departure.turn == 0 && departure.node > 0 && departure.moves) {
    span.move = departure.time;
    span.moves = true;
  }
  if (departure.turn < std::ssize(swim.shown) && swim.shown[departure.turn] == departure.time + 1) {
    span.move = departure.time + 1;
    span.moves = true;
  }
  span.until = in.progress.stretch_end(span.move);
  span.from = std::min(span.from, in.trace.last());
  if (departure.turn > 0) return span;
  const auto looks = in.probes.between(after, span.move);
  span.from = settled_before(in, span.moves      ? in.swim_start(span.move)
                                 : looks.empty() ? span.move
                                                 : looks[0].start);
  return span;
}

/// Whether a line in [`from`, `until`] asks an old copy about `cell` or its fish, while another of
/// the same layout is up to date.
bool blame_wrong_copy(Inquiry& in, const Grid& grid, Cell cell, Time from, Time until) {
  for (Time time = from; time <= std::min(until, from + kLongestTurn); ++time) {
    for (const NamedView& named : in.views.in_use(in.listing, time, time)) {
      const Layout& layout = *named.view->layout;
      if (named.view->readings[0].time >= from || (!layout.by_cell && !grid[cell].has_fish()))
        continue;
      const int entry = layout.entry_of(grid, cell);
      const Entries entries = named.view->at(from - 1);
      const bool is_eaten =
          !grid[cell].has_fish() && layout.aspect == Aspect::kNumber && entries[entry] > 0;
      if (wronged_fish(layout, entries, grid, entry) == 0 && !is_eaten) continue;
      const std::optional<Time> turn = in.progress.last_turn_between(-1, from);
      if (!turn) return false;
      const auto moves = in.views.changes(in.swim_start(*turn) - 1, *turn);
      const auto is_own = [&](const Views::Change& change) {
        return change.view->object == named.view->object;
      };
      const auto is_fresh = [&](const Views::Change& change) {
        return change.view->layout == &layout && change.view->shows(grid, from - 1);
      };
      const auto fresh = [&] {
        const auto earlier = in.views.changes(-1, *turn);
        return std::any_of(earlier.begin(), earlier.end(), [&](const Views::Change& change) {
          return is_fresh(change) && std::ranges::any_of(moves, [&](const Views::Change& move) {
                   return move.view->object == change.view->object;
                 });
        });
      };
      if (std::ranges::any_of(moves, is_own) || !fresh() || named.view->at(*turn) != entries) {
        continue;
      }
      in.charge_at(time, kCertain + 0.1);
      for (const int reference : in.trace.object(named.view->object).references) {
        const Time handed = in.trace.write(reference).time;
        if (handed > *turn && handed <= time) in.charge_at(handed, kCertain + 0.15);
      }
      return true;
    }
  }
  return false;
}

/// Whether a view that the turn uses was left wrong about a fish that matters to it.
bool blame_earlier_turn(Inquiry& in, const Departure& departure, const TurnSpan& span) {
  const explain::FishTurn& failed = in.progress[departure.node].turns[departure.turn];
  const auto looks = in.probes.between(span.from - 1, span.move);
  const Cell home = *rules::find_fish(failed.before.grid, failed.fish);
  const bool starts_right =
      !looks.empty() &&
      looks[0].point == point_ahead(home, number_of(failed.before.grid[home].direction));
  const std::vector<NamedView> to_start =
      in.views.in_use(in.listing, span.from, looks.empty() ? span.until : looks[0].end);
  for (const NamedView& named : in.views.in_use(in.listing, span.from, span.until)) {
    const Layout& layout = *named.view->layout;
    const bool misleads =
        !starts_right && std::ranges::count(to_start, named.view, &NamedView::view) > 0;
    for (int entry = 0; entry < kCells && named.view->readings[0].time < span.from; ++entry) {
      const int fish =
          wronged_fish(layout, named.view->at(span.from - 1), failed.before.grid, entry);
      const bool matters = fish == failed.fish || (layout.by_cell && failed.cells[entry]) ||
                           (layout.aspect == Aspect::kNumber && fish < failed.fish && misleads);
      if (fish != 0 && matters &&
          blame_turn_that_wronged(in, departure.node, departure.turn,
                                  {fish, &layout, misleads && fish == failed.fish})) {
        return true;
      }
    }
  }
  return false;
}

/// Whether one of the views in use showed the first bite, so that they would show any other.
bool shows_bites(const Inquiry& in, const std::vector<NamedView>& used) {
  const Grid& board = grid_of(in.tree.start());
  const std::vector<Time>& shown = in.progress[0].shown;
  return !shown.empty() &&
         std::ranges::any_of(in.views.changes(shown[0] - 1, shown.back()), [&](const auto& change) {
           const Layout& layout = *change.view->layout;
           const auto is_like = [&](const NamedView& named) {
             return named.view->layout == &layout;
           };
           return std::ranges::any_of(used, is_like) &&
                  change.view->at(in.swim_start(shown[0]) -
                                  1)[layout.entry_of(board, rules::kFirstBite)] !=
                      layout.expected(board, rules::kFirstBite);
         });
}

/// Blames whatever went wrong between the last swim and the one that starts at `start`. If nothing
/// did, returns the bite that was made. `due` is the likeliest, or 0.
std::optional<int> blame_bite(Inquiry& in, int due, bool is_proven, Time from, Time start,
                              Time until) {
  const std::vector<NamedView> used = in.views.in_use(in.listing, from, until);
  const int parent = is_proven ? in.tree[due].parent : forking_node(in, start, used);
  const std::vector<const Probe*> aims = aims_after(in, parent, start);
  std::optional<int> aimed;
  for (const int child : in.tree[parent].children()) {
    if (in.progress[child].end.value_or(start) < start) continue;
    if (due == 0 || in.tree[due].parent != parent) due = child;
    if (!aims.empty() && aims.back()->point == point_of(in.tree[child].position.shark))
      aimed = child;
  }
  if (due != 0 && in.tree[due].parent != parent) due = 0;
  if (aimed && !is_proven) due = *aimed;
  if (!aims.empty() && aims.back()->point && is_on_grid(*aims.back()->point) && !is_proven) {
    const Cell cell = Cell::at(aims.back()->point->first, aims.back()->point->second);
    if (blame_swum_state(in, parent, cell, aims.back()->start, from)) return std::nullopt;
  }
  Handover handover(in, parent, from, start, until);
  const int prey = handover.prey(due == 0 ? 0 : in.tree[due].eaten);
  if (handover.blame(prey)) return std::nullopt;
  for (const int child : in.tree[parent].children()) {
    if (in.tree[child].eaten == prey && !in.progress[child].turns.empty()) return child;
  }
  if (prey == 0 && due != 0 && !in.progress[due].turns.empty() && !shows_bites(in, used))
    return due;
  if (prey == 0 && aimed) {
    in.lapse = Lapse::kBite;
    in.missed_bite = aimed;
    charge_bite(in, *aimed, start, kCertain);
    return std::nullopt;
  }
  blame_illegal_bite(in, parent, start);
  return std::nullopt;
}

/// Whether the line that moves fish strays as it takes turns back, with no look ahead.
bool blame_undo(Inquiry& in, const Departure& departure) {
  const Time time = departure.time;
  if (departure.turn > 0 && !departure.is_after_swim) return false;
  if (!departure.moves || !in.probes.any() || !in.progress[0].end || in.swim_start(time) != time ||
      in.swim_start(in.progress[0].shown[0]) == in.progress[0].shown[0]) {
    return false;
  }
  const int parent = forking_node(in, time, {});
  const int frame = searcher_of(in, parent);
  const Time step = in.step_in(frame, time);
  in.lapse = Lapse::kRestore;
  in.charge_at(step, kLikely + 0.1);
  for (const int head : in.loops_around(step)) in.charge(head, kCertain);
  in.charge_at(time, kPlausible);
  return true;
}

}  // namespace

bool blame_turn_that_wronged(Inquiry& in, int node, int turn, const WrongEntries& wrong) {
  const std::vector<int> path = explain::path_to(in.tree, node);
  for (auto at = path.rbegin(); at != path.rend(); ++at) {
    const Swim& swim = in.progress[*at];
    for (int index = *at == node ? turn : static_cast<int>(swim.shown.size()); index-- > 0;) {
      const Time after = index > 0 ? in.progress.stretch_end(swim.shown[index - 1])
                                   : in.swim_start(swim.shown[0]) - 1;
      const Time until = in.progress.stretch_end(swim.shown[index]);
      if (!blame_wrong_stores(in, swim.turns[index], after, until, wrong)) continue;
      in.lapse = Lapse::kTurn;
      in.suspected_turn = {*at, index, after + 1, until};
      return true;
    }
  }
  return false;
}

bool blame_swum_state(Inquiry& inquiry, int node, Cell cell, Time from, Time until) {
  const Grid& grid = inquiry.tree[node].swum.grid;
  const int turns = static_cast<int>(inquiry.progress[node].shown.size());
  const std::vector<Time> tests =
      inquiry.tests_of(inquiry.probes.between(from - 1, from)[0], until);
  // Once another branch has run, an old copy is a matter of restoring.
  if (!inquiry.progress.last_turn_between(*inquiry.progress[node].end, from) && !tests.empty() &&
      blame_wrong_copy(inquiry, grid, cell, from, tests.back())) {
    inquiry.lapse = Lapse::kBite;
    return true;
  }
  for (const NamedView& named : inquiry.views.in_use(inquiry.listing, from, until)) {
    const Layout& layout = *named.view->layout;
    if (named.view->readings[0].time >= from || (!layout.by_cell && !grid[cell].has_fish()))
      continue;
    // What a table held makes no difference if it is filled afresh for the next swim.
    const auto changes = inquiry.views.changes(from, until);
    if (!layout.by_cell && std::ranges::count(changes, named.view, &Views::Change::view) > 2)
      continue;
    const int fish =
        wronged_fish(layout, named.view->at(from - 1), grid, layout.entry_of(grid, cell));
    if (fish != 0 && blame_turn_that_wronged(inquiry, node, turns, {fish, &layout})) return true;
  }
  return false;
}

void blame_departure(Inquiry& inquiry, Departure departure) {
  if (blame_undo(inquiry, departure)) return;
  if (departure.is_after_swim) {
    const Time start = inquiry.swim_start(departure.time);
    const std::optional<int> made = blame_bite(inquiry, 0, false, settled_before(inquiry, start),
                                               start, inquiry.progress.stretch_end(departure.time));
    if (!made) return;
    departure = {*made, 0, departure.time};
  }
  TurnSpan span = span_of(inquiry, departure);
  if (departure.node > 0) {
    const Swim& swim = inquiry.progress[departure.node];
    const auto looks = inquiry.probes.between(span.from - 1, span.move);
    const auto look = std::ranges::find(looks, true, &Probe::is_fish);
    const Time start = departure.turn > 0    ? inquiry.swim_start(swim.shown[0])
                       : look == looks.end() ? span.move
                                             : look->start;
    const std::optional<int> made = blame_bite(inquiry, departure.node, departure.turn >= kSide,
                                               settled_before(inquiry, start), start, span.until);
    if (!made) return;
    if (*made != departure.node) {
      const Time move = departure.turn > 0 ? swim.shown[0] : departure.time;
      const std::vector<Time>& shown = inquiry.progress[*made].shown;
      const bool is_begun = !shown.empty() && !inquiry.progress[*made].end;
      departure = {*made, is_begun ? static_cast<int>(shown.size()) : 0, move};
      span = span_of(inquiry, departure);
    }
  }
  if (departure.node == 0 && (departure.turn > 0 || span.moves)) {
    const Time start =
        inquiry.swim_start(departure.turn > 0 ? inquiry.progress[0].shown[0] : span.move);
    if (Handover(inquiry, -1, settled_before(inquiry, start), start, span.until).blame(0)) return;
  }
  inquiry.lapse = Lapse::kTurn;
  inquiry.suspected_turn = {departure.node, departure.turn, span.from, span.until};
  const explain::FishTurn& failed = inquiry.progress[departure.node].turns[departure.turn];
  // If the shark is the next to look ahead, the fish had no turn in which to use a wrong copy.
  const auto looks = inquiry.probes.between(span.from - 1, span.move);
  const bool has_turn = looks.empty() || looks[0].is_fish;
  for (const Cell cell : kAllCells) {
    if (failed.cells[cell.index] && departure.turn > 0 && has_turn &&
        blame_wrong_copy(inquiry, failed.before.grid, cell, span.from, span.until)) {
      return;
    }
  }
  if (blame_earlier_turn(inquiry, departure, span)) return;
  blame_typos(inquiry);
  blame_turn(inquiry, departure.node, departure.turn, span);
}

bool blame_fatal_state(Inquiry& inquiry) {
  const Time last = inquiry.trace.last();
  const std::optional<Time> turn = inquiry.progress.last_turn_between(-1, last + 1);
  if (!turn || !inquiry.progress[0].end) return false;
  const Time from = std::max(*turn + 1, last - kDirections);
  const std::vector<NamedView> used = inquiry.views.in_use(inquiry.listing, from, last);
  const int parent = forking_node(inquiry, last, used);
  Handover handover(inquiry, parent, from, last, last);
  if (handover.blame(handover.prey(0))) return true;
  const Swim& swim = inquiry.progress[parent];
  for (const NamedView& named : used) {
    const Layout& layout = *named.view->layout;
    for (int entry = 0; entry < kCells; ++entry) {
      const int fish =
          wronged_fish(layout, named.view->at(last), inquiry.tree[parent].swum.grid, entry);
      if (fish != 0 && blame_turn_that_wronged(inquiry, parent, static_cast<int>(swim.shown.size()),
                                               {fish, &layout})) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace sharkcheck::follow
