#include "harness/locate/blame_store.h"

#include <fmt/core.h>

#include <algorithm>

#include "game/writer.h"
#include "harness/locate/pictures.h"
#include "oracle/rules.h"

namespace sharkcheck::follow {
namespace {

/// The fish that an entry is wrong about, or 0. A second copy of a living fish is wrong too.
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

std::string rule_for(const Layout& layout, const explain::FishTurn& turn, int fish) {
  const Cell cell = *rules::find_fish(turn.after.grid, fish);
  if (layout.aspect == Aspect::kDirection) {
    return fmt::format("fish {} must {} {}", fish,
                       fish == turn.fish ? "end its turn facing" : "still face",
                       explain::direction_text(turn.after.grid[cell].direction));
  }
  return fmt::format(
      "fish {} must be at {}, and only there, after {}", fish, sharkcheck::to_text(cell),
      fish == turn.fish ? "its turn" : fmt::format("the turn of fish {}", turn.fish));
}

void blame_entry(Inquiry& in, const NamedView& named, int entry, const std::string& rule,
                 Time after, Time until) {
  const View& view = *named.view;
  const std::string why = fmt::format("This leaves `{}` wrong: {}.", named.name, rule);
  std::optional<Time> writer;
  for (const View::Reading& reading : view.readings) {
    if (reading.time > after && reading.time <= until &&
        reading.entries[entry] != view.at(reading.time - 1)[entry]) {
      writer = reading.time;
    }
  }
  if (writer) {
    in.charge_at(*writer, kCertain - 0.1, why);
    in.charge_origins(in.listing.author(*writer), after, kLikely,
                      fmt::format("ends in `{}`, but {}.", named.name, rule));
  }
  for (Time time = after + 1; time <= until; ++time) {
    const int line = in.trace.line(time);
    if (in.trace.frame_at(time).start == time || in.trace.step(time).returned >= 0) continue;
    const auto used = in.views.in_use(in.listing, time, time);
    const auto is_view = [&](const NamedView& other) { return other.view->object == view.object; };
    const bool has_field =
        !view.layout->field.empty() && in.listing.mentions(line, view.layout->field.back());
    if (in.listing.stores(line) && !in.listing.is_loop(line) &&
        (std::ranges::any_of(used, is_view) || has_field)) {
      // A store that changed nothing went to the wrong place, or had the old value.
      const bool is_idle = in.trace.writes(time).empty() && !in.listing.is_test(line);
      const bool changes_view = !in.views.changes(time - 1, time).empty();
      in.charge_at(time,
                   (is_idle        ? kLikely + 0.05
                    : changes_view ? kLikely - 0.05
                                   : kPlausible) +
                       (has_field ? 0.04 : 0),
                   why);
    } else if (!in.views.changes(time - 1, time).empty()) {
      in.charge_at(time, kPlausible, why);
    } else if (in.listing.is_test(line) && !in.listing.is_loop(line)) {
      in.charge_at(time, writer ? kPossible : kPlausible - 0.05,
                   fmt::format("After this test `{}` is left wrong: {}.", named.name, rule));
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

TurnSpan span_of(const Inquiry& in, const Departure& departure) {
  const Swim& swim = in.progress[departure.node];
  const Time after = departure.turn > 0 ? in.progress.stretch_end(swim.shown[departure.turn - 1])
                                        : departure.time - 1;
  const std::optional<Time> move =
      in.progress.first_move(swim.turns[departure.turn].before.grid, after);
  TurnSpan span{after + 1, move.value_or(in.trace.last()), 0, move.has_value()};
  if (departure.turn == 0 && departure.node > 0 && departure.moves)
    span.move = departure.time, span.moves = true;
  span.until = in.progress.stretch_end(span.move);
  span.from = std::min(span.from, in.trace.last());
  if (departure.turn > 0) return span;
  const auto looks = in.probes.between(after, span.move);
  const Time start = span.moves      ? in.swim_start(span.move)
                     : looks.empty() ? span.move
                                     : looks[0].start;
  const auto changes = in.views.changes(-1, start - 1);
  span.from = changes.empty() ? start : changes.back().time + 1;
  return span;
}

/// Looks along the route for the turn that left a view wrong about a fish that matters now.
bool blame_earlier_turn(Inquiry& in, const Departure& departure, const TurnSpan& span) {
  const explain::FishTurn& failed = in.progress[departure.node].turns[departure.turn];
  std::vector<std::pair<const Layout*, int>> wrongs;
  for (const NamedView& named : in.views.in_use(in.listing, span.from, span.until)) {
    const Layout& layout = *named.view->layout;
    for (int entry = 0; entry < kCells && named.view->readings[0].time < span.from; ++entry) {
      const int fish =
          wronged_fish(layout, named.view->at(span.from - 1), failed.before.grid, entry);
      const bool matters = fish == failed.fish || (layout.by_cell && failed.cells[entry]);
      if (fish != 0 && matters) wrongs.emplace_back(&layout, fish);
    }
  }
  const std::vector<int> path = explain::path_to(in.tree, departure.node);
  for (const auto& [layout, fish] : wrongs) {
    for (auto node = path.rbegin(); node != path.rend(); ++node) {
      const Swim& swim = in.progress[*node];
      for (int turn = *node == departure.node ? departure.turn : std::ssize(swim.shown);
           turn-- > 0;) {
        const Time after = turn > 0 ? in.progress.stretch_end(swim.shown[turn - 1])
                                    : in.swim_start(swim.shown[0]) - 1;
        const Time until = in.progress.stretch_end(swim.shown[turn]);

        if (!blame_wrong_stores(in, swim.turns[turn], after, until, fish)) continue;
        in.picture = draw_turn(in, *node, turn, after + 1, until);
        return true;
      }
    }
  }
  return false;
}

/// Of the bites that were due, the one that the views fit best.
int likeliest_bite(const Inquiry& in, int node, Time start, Time until) {
  const std::vector<NamedView> used = in.views.in_use(in.listing, start, until);
  const auto misfit = [&](int sibling) {
    const Grid& grid = in.tree[sibling].position.grid;
    int wrong = 0;
    for (const NamedView& named : used)
      wrong += grid.fish_count() - named.view->layout->fish_shown(named.view->at(start - 1), grid);
    return wrong;
  };
  for (const int sibling : in.tree[in.tree[node].parent].children()) {
    if (in.progress[sibling].shown.empty() && misfit(sibling) < misfit(node)) node = sibling;
  }
  return node;
}

/// Whether the prey of `node` is still in a view from which the first prey was taken.
bool is_prey_left(const Inquiry& in, int node, Time start, Time until) {
  const Grid& before = in.tree[in.tree[node].parent].swum.grid;
  const Grid& board = grid_of(in.tree.start());
  const auto has = [](const View& view, const Grid& grid, Cell cell, Time time) {
    return view.at(time)[view.layout->entry_of(grid, cell)] == view.layout->expected(grid, cell);
  };
  const Time first = in.progress[0].shown[0];
  int left = 0;
  for (const NamedView& named : in.views.in_use(in.listing, start, until)) {
    const auto took_first = [&](const Views::Change& change) {
      return change.view->layout == named.view->layout &&
             !has(*change.view, board, rules::kFirstBite, first);
    };
    if (std::ranges::none_of(in.views.changes(first - 1, *in.progress[0].end), took_first))
      continue;
    if (!has(*named.view, before, in.tree[node].position.shark, start - 1)) return false;
    ++left;
  }
  return left > 0;
}

}  // namespace

bool blame_wrong_stores(Inquiry& inquiry, const explain::FishTurn& turn, Time after, Time until,
                        int fish) {
  bool any = false;
  for (const NamedView& named :
       inquiry.views.in_use(inquiry.listing, fish == 0 ? after - 40 : after + 1, until)) {
    const View& view = *named.view;
    if (!is_kept(inquiry, view, after, until)) continue;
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
      blame_entry(inquiry, named, entry, rule_for(*view.layout, turn, wronged), from, until);
      any = true;
    }
  }
  return any;
}

void charge_bite(Inquiry& inquiry, int node, Time start, double weight, const std::string& why) {
  const Time first_look = inquiry.swim_start(start);
  const Time after = inquiry.progress.last_turn_between(-1, std::min(start, first_look))
                         .value_or(*inquiry.progress.start());
  std::map<int, int> runs;
  for (Time time = after; time < first_look; ++time) ++runs[inquiry.trace.line(time)];
  // A bite's lines run once. Those of a copy run for each fish.
  for (Time time = first_look - 1; time > (node == 0 ? after : inquiry.progress.stretch_end(after));
       --time) {
    const int line = inquiry.trace.line(time);
    if (runs[line] > 2 || !inquiry.listing.stores(line) || inquiry.listing.is_loop(line)) continue;
    const auto writes = inquiry.trace.writes(time);
    const auto is_mark = [&](const Trace::Write& write) {
      const Trace::Object& object = inquiry.trace.object(write.object);
      return !object.is_scope && object.birth < time;
    };
    const bool uses_view = !inquiry.views.in_use(inquiry.listing, time, time).empty();
    if (std::ranges::any_of(writes, is_mark) && writes.size() <= kSide * 2) {
      inquiry.charge_at(time, weight, why);
    } else if (writes.empty() && uses_view) {
      inquiry.charge_at(time, weight + 0.02, why);
    }
  }
}

void blame_departure(Inquiry& inquiry, Departure departure) {
  if (departure.is_after_swim) {
    return blame_illegal_bite(inquiry, departure.node, inquiry.swim_start(departure.time));
  }
  TurnSpan span = span_of(inquiry, departure);
  const Swim& swim = inquiry.progress[departure.node];
  const auto looks = inquiry.probes.between(span.from - 1, span.move);
  const Time start = departure.turn > 0 ? inquiry.swim_start(swim.shown[0])
                     : looks.empty()    ? span.from
                                        : looks[0].start;
  const Time use_from = departure.turn > 0 ? start : span.from;
  if (departure.turn == 0 && departure.node > 0) {
    departure.node = likeliest_bite(inquiry, departure.node, use_from, span.until);
    const int parent = inquiry.tree[departure.node].parent;
    const bool has_sibling =
        inquiry.progress.last_turn_between(inquiry.progress.fork(departure.node), start)
            .has_value();
    const auto aims = inquiry.probes.between(inquiry.progress.fork(departure.node), span.from - 1);
    const auto is_aimed = [&](const Probe& aim) {
      return aim.point == point_of(inquiry.tree[departure.node].position.shark);
    };
    if (is_prey_left(inquiry, departure.node, use_from, span.until) &&
        (aims.empty() || !is_aimed(aims.back())) &&
        !(has_sibling && blame_handover(inquiry, departure.node, start, span.until))) {
      if (inquiry.charges.empty()) blame_illegal_bite(inquiry, parent, start);
      return;
    }
    if (!inquiry.charges.empty()) return;
  }
  if (blame_handover(inquiry, departure.node, start, span.until)) return;
  inquiry.lapse = Lapse::kTurn;
  if (blame_earlier_turn(inquiry, departure, span)) return;
  inquiry.picture = draw_turn(inquiry, departure.node, departure.turn, span.from, span.until);
  blame_typos(inquiry);
  blame_turn(inquiry, departure.node, departure.turn, span);
}

}  // namespace sharkcheck::follow
