// The shark looks the wrong way, or stops where it may not.

#include <algorithm>

#include "harness/locate/blame_store.h"
#include "harness/locate/choices.h"
#include "harness/locate/copies.h"
#include "harness/locate/handover.h"

namespace sharkcheck::follow {
namespace {

/// Whether the fish that was bitten at `node` had a wrong direction to hand to the shark.
bool blame_prey_direction(Inquiry& in, int node) {
  const GameTree::Node& bite = in.tree[node];
  if (in.progress[node].shown.empty()) return false;
  const Time start = in.swim_start(in.progress[node].shown[0]);
  const std::vector<const Probe*> aims = aims_after(in, bite.parent, start);
  if (aims.empty() || aims.back()->point != point_of(bite.position.shark)) return false;
  const Time time = aims.back()->start;
  return blame_swum_state(in, bite.parent, bite.position.shark, time, start) ||
         Handover(in, bite.parent, time, time, start).blame(0);
}

/// The look that led to a bite at `time`. With a list of choices, that need not be the last.
const Probe* illegal_aim(const Inquiry& in, int node, Time time) {
  const std::vector<const Probe*> aims = aims_after(in, node, time - 1);
  if (aims.empty()) return nullptr;
  const Position& swum = in.tree[node].swum;
  const auto is_astray = [&](const Probe* aim) {
    return aim->point && !distance_to(swum, aim->point);
  };
  if (is_astray(aims.back())) return *std::ranges::find_if(aims, is_astray);
  if (in.looker(*aims.back()) == searcher_of(in, node) && aims.back()->point &&
      is_on_grid(*aims.back()->point)) {
    return aims.back();
  }
  const auto empty = std::ranges::find_if(aims, [&](const Probe* aim) {
    return aim->point && is_on_grid(*aim->point) &&
           !swum.grid[Cell::at(aim->point->first, aim->point->second)].has_fish();
  });
  return empty == aims.end() ? aims.back() : *empty;
}

/// Whether the fish tell the shark's cell by `mark`: they look at the grid before they turn.
bool fish_avoid(const Inquiry& in, Value mark) {
  if (mark.content > kFishCount) return true;
  const auto looks = in.probes.between(-1, in.progress[0].shown.back());
  for (size_t at = 1; at < looks.size(); ++at) {
    const Probe& look = looks[at - 1];
    if (look.point != point_of(in.tree[0].position.shark)) continue;
    for (const Time test : in.tests_of(look, looks[at].start)) {
      if (!in.views.in_use(in.listing, test, test).empty()) return true;
    }
    return false;
  }
  return mark.content != 0;
}

/// The shark takes what an earlier bite left on `cell` for a fish.
void blame_mark(Inquiry& in, int node, Cell cell, Time test) {
  const std::vector<int> path = explain::path_to(in.tree, node);
  for (const NamedView& named : in.views.in_use(in.listing, test, test)) {
    const Layout& layout = *named.view->layout;
    if (layout.aspect != Aspect::kNumber) continue;
    const auto on = [&](Cell one) {
      return layout.value(in.trace, named.view->object, one.index, test);
    };
    const Value mark = on(cell);
    // A test that names the mark means to tell it from a fish, and does so wrongly.
    const bool is_named = in.listing.mentions(in.trace.line(test), std::abs(mark.content));
    const bool is_eaten = mark.is_number() && mark.content > 0 && mark.content <= kFishCount;
    if (!mark.is_number() || (is_named && !is_eaten)) continue;
    const bool is_left = is_eaten || (mark == on(in.tree[node].swum.shark) && fish_avoid(in, mark));
    for (const int earlier : path) {
      if (in.progress[earlier].shown.empty()) continue;
      charge_bite(in, earlier, in.progress[earlier].shown[0],
                  (is_left ? kCertain + 0.05 : kPlausible) + (earlier > 0 ? kNudge : 0));
    }
  }
}

}  // namespace

void blame_bite_on_original(Inquiry& in) {
  const std::optional<Departure>& departure = in.progress.departure();
  std::set<Time> moves;
  for (int node = 1; node < in.tree.size(); ++node) {
    if (in.progress[node].end && !in.progress[node].shown.empty())
      moves.insert(in.progress[node].shown[0]);
  }
  if (departure && (departure->node > 0 || departure->is_after_swim)) {
    const std::vector<Time>& shown = in.progress[departure->node].shown;
    moves.erase(moves.upper_bound(departure->time), moves.end());
    moves.insert(departure->turn > 0 && !departure->is_after_swim ? shown[0] : departure->time);
  }
  for (const Time move : moves) {
    const Time start = in.swim_start(move);
    const Time after = in.progress.last_turn_between(-1, start).value_or(start);
    for (const NamedView& played :
         in.views.in_use(in.listing, start - kDirections, in.progress.stretch_end(move))) {
      const std::optional<Time> copied = last_copy_into(in, *played.view, start - 1);
      // The search does not go on in a backup.
      const auto is_its = [&](const Views::Change& change) {
        return change.view->object == played.view->object;
      };
      if (!copied || *copied < after ||
          std::ranges::none_of(in.views.changes(start - 1, in.progress.stretch_end(move)),
                               is_its)) {
        continue;
      }
      for (const NamedView& original : copied_views(in, *played.view, *copied)) {
        const Entries was = original.view->at(*copied);
        const Entries is = original.view->at(start - 1);
        for (int entry = 0; entry < kCells; ++entry) {
          if (was[entry] == is[entry] || is[entry] == original.view->at(after)[entry] ||
              played.view->at(start - 1)[entry] != was[entry]) {
            continue;
          }
          Time time = start - 1;
          while (original.view->at(time - 1)[entry] == is[entry]) --time;
          in.charge_at(time, kCertain + 0.2);
          return;
        }
      }
    }
  }
}

void blame_aim(Inquiry& in, int node, const Probe& aim) {
  blame_typos(in);
  const Time end = *in.progress[node].end;
  for (Time time = aim.start; time <= aim.end; ++time) {
    for (const Operand& operand : in.listing.operands(time)) {
      const bool by_deeper_call =
          operand.value.is_number() && operand.write != nullptr && operand.origin > end &&
          (in.progress.last_turn_between(operand.origin, aim.start) ||
           !in.trace.object(operand.write->object).is_scope) &&
          !in.probes.reads_table(in.trace.line(operand.origin)) &&
          in.trace.object(operand.write->object).birth <= end &&
          (operand.write->object != in.trace.frame(aim.frame).variables) &&
          in.trace.value(operand.write->object, operand.write->key, end) != operand.value;
      if (!by_deeper_call) continue;
      in.lapse = Lapse::kRestore;
      in.charge_at(time, kLikely - kNudge);
      blame_unrestored(
          in, {in.progress[node].shown.back(), operand.origin, aim.start, operand.write->object});
      return;
    }
  }
  if (node > 0 && blame_prey_direction(in, node)) return;
  in.charge_at(aim.start, kLikely - kNudge);
  in.charge_at(aim.end, kLikely - kNudge);
  for (Time time = aim.start; time <= aim.end; ++time) {
    // The cell that it looks from tells whether its place or its direction is wrong.
    const bool is_on_line = distance_to(in.tree[node].swum, aim.from).has_value();
    for (const Operand& used : in.listing.operands(time)) {
      const int64_t value = used.value.content;
      const Point shark = point_of(in.tree[node].swum.shark);
      const int facing = number_of(in.tree[node].swum.shark_direction);
      const bool is_right = aim.from ? used.is_outer() == is_on_line
                                     : value == shark.first || value == shark.second ||
                                           value == facing || value == facing - 1;
      const Operand operand = in.source_of(used);
      if (!operand.value.is_number() || is_right || operand.origin <= *in.progress.start() ||
          in.listing.is_loop(in.trace.line(operand.origin))) {
        continue;
      }
      // A direction that is handed on unchanged was not taken from the prey.
      const bool is_old = node > 0 && operand.origin <= in.progress.fork(node);
      Time blamed = operand.origin;
      if (is_old && used.origin > in.progress.fork(node)) blamed = used.origin;
      if (is_old && blamed == operand.origin && !in.progress[node].shown.empty()) {
        charge_bite(in, node, in.progress[node].shown[0], kLikely + 0.12);
        for (Time step = in.progress.fork(node); step < in.progress[node].shown[0]; ++step) {
          const int line = in.trace.line(step);
          if (!in.probes.reads_table(line) && in.listing.stores(line) &&
              std::ranges::count(in.listing.operands(step), used.write, &Operand::write) > 0) {
            in.charge(line, kCertain);
          }
        }
      }
      in.charge_at(blamed, kLikely + 0.1);
      in.charge_origins(blamed, *in.progress.start(), kLikely - 0.05);
    }
    in.charge_origins(time, *in.progress.start(), kPlausible, 3);
  }
}

void blame_illegal_bite(Inquiry& inquiry, int node, Time time) {
  inquiry.lapse = Lapse::kBite;
  const Probe* aim = illegal_aim(inquiry, node, time);
  const Position& swum = inquiry.tree[node].swum;
  if (aim == nullptr || !aim->point) {
    if (aim != nullptr) blame_aim(inquiry, node, *aim);
    return;
  }
  const std::optional<int> distance = distance_to(swum, aim->point);
  if (!distance || *distance == 0) {
    if (distance) {
      for (const int head : inquiry.loops_around(aim->start)) inquiry.charge(head, kCertain);
    }
    return blame_aim(inquiry, node, *aim);
  }
  const bool is_inside = is_on_grid(*aim->point);
  const std::vector<Time> tests = inquiry.tests_of(*aim, time);
  for (const Time test : tests) {
    const bool fits = is_inside ? !inquiry.views.in_use(inquiry.listing, test, test).empty()
                                : inquiry.tests_bounds(test);
    inquiry.charge_test(test, fits || tests.size() == 1 ? kCertain : kPlausible);
  }
  for (const Time test : tests) {
    if (is_inside) blame_mark(inquiry, node, Cell::at(aim->point->first, aim->point->second), test);
  }
  inquiry.charge_at(aim->start, kPossible);
}

}  // namespace sharkcheck::follow
