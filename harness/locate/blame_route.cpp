// Lays the cells that the shark looked at after a swim beside those in its line.

#include <algorithm>

#include "harness/locate/blame_store.h"
#include "harness/locate/choices.h"
#include "harness/locate/handover.h"

namespace sharkcheck::follow {
namespace {

/// Charges the test after which `frame` leaves, between `after` and its end.
void blame_early_return(Inquiry& in, int frame, Time after) {
  const std::vector<Time> steps = in.steps_of(frame, after, in.trace.frame(frame).end);
  double suspiciousness = kCertain;
  for (auto step = steps.rbegin(); step != steps.rend() && suspiciousness > kPossible; ++step) {
    // A jump that no test guards ends a loop in its first round.
    const bool is_bare =
        step + 1 != steps.rend() && in.progress.last_turn_between(step[1], step[0]);
    if (in.listing.has(in.trace.line(*step), {"break", "return"}) &&
        !in.listing.is_test(in.trace.line(*step)) &&
        (is_bare || (step == steps.rbegin() &&
                     in.progress.last_turn_between(*step, in.trace.frame(frame).end)))) {
      in.charge_at(*step, suspiciousness + kNudge);
    }
    if (!in.listing.is_test(in.trace.line(*step)) && !in.listing.is_loop(in.trace.line(*step)))
      continue;
    in.charge_exit(*step, suspiciousness, suspiciousness - 0.1);
    in.charge_origins(*step, after, suspiciousness - 0.3, 1);
    suspiciousness -= 0.3;
  }
}

/// Whether the cell that `aim` gave is added to a list by `until`, with no bite yet.
bool is_listed(const Inquiry& in, const Probe& aim, Time until) {
  if (!in.views.changes(aim.end, std::min(until, aim.end + kDirections)).empty()) return false;
  return std::ranges::any_of(in.steps_of(in.looker(aim), aim.end, until), [&](Time time) {
    const bool adds =
        in.listing.has(in.trace.line(time), {"append", "push", "push_back", "emplace_back", "add"});
    return adds && time <= aim.end + kCells &&
           std::ranges::any_of(in.trace.writes(time), [&](const Trace::Write& write) {
             return !in.trace.object(write.object).is_scope;
           });
  });
}

void blame_refused_prey(Inquiry& in, int node, const Probe& aim, Time until) {
  const GameTree::Node& bite = in.tree[node];
  const std::vector<Time> tests = in.tests_of(aim, until);
  if (blame_swum_state(in, bite.parent, bite.position.shark, aim.start,
                       tests.empty() ? aim.end : tests.back()))
    return;
  if (Handover(in, bite.parent, aim.start, aim.start, tests.empty() ? aim.end : tests.back())
          .blame(0))
    return;
  if (is_listed(in, aim, until)) {
    const std::vector<const Probe*> aims = aims_after(in, bite.parent, in.trace.last());
    return blame_early_return(in, searcher_of(in, bite.parent), aims.back()->end);
  }
  // The bite may be made, and the search below it end before a fish has moved.
  const Time first_move = in.progress[0].shown[0];
  for (Time time = aim.end + 1; time <= until; ++time) {
    const Trace::Frame& frame = in.trace.frame_at(time);
    if (frame.start != time || in.progress.last_turn_between(aim.end, time)) continue;
    const int searcher = searcher_of(in, bite.parent);
    if (frame.function == in.trace.frame(searcher).function) {
      blame_early_return(in, in.trace.step(time).frame, time);
    }
    if (frame.function == in.trace.frame_at(first_move).function &&
        frame.function != in.trace.frame(searcher).function && !in.progress[node].turns.empty()) {
      in.charges.clear();
      return blame_departure(in, {node, 0, time, false, false});
    }
  }
  const double suspiciousness = in.charges.empty() ? kCertain : kPossible;
  if (!tests.empty()) {
    in.charge_exit(tests.back(), suspiciousness, suspiciousness - 0.3);
    in.charge_origins(tests.back(), *in.progress[bite.parent].end, suspiciousness - 0.4, 1);
  }
  // A list of choices may be gone through later.
  for (const Time time : in.steps_of(in.looker(aim), aim.end, until)) {
    const int line = in.trace.line(time);
    if (in.listing.is_test(line) || in.listing.is_jump(line))
      in.charge_test(time, suspiciousness - 0.35);
  }
}

void blame_short_look(Inquiry& in, const Probe& last) {
  const int frame = in.looker(last);
  const std::vector<Time> tests = in.tests_of(last, in.trace.frame(frame).end);
  const int site = in.trace.line(in.step_in(frame, last.start));
  const std::vector<Time> steps = in.steps_of(frame, last.end, in.trace.last());
  for (auto step = steps.begin(); step != steps.end(); ++step) {
    const int line = in.trace.line(*step);
    const auto is_within = [&](Time later) {
      return in.trace.line(later) == in.listing.after(line);
    };
    if (in.listing.is_loop(line) && (line <= site || step == steps.begin()) &&
        (step + 1 == steps.end() || !is_within(step[1]))) {
      in.charge(line, kCertain);
      break;
    }
    const bool is_last = step + 1 == steps.end() || in.trace.line(step[1]) > line;
    if (in.listing.has(line, {"break", "return"}) &&
        (!in.listing.is_test(line) ||
         (is_last &&
          (step + 1 == steps.end() || in.trace.line(step[1]) != in.listing.after(line))))) {
      in.charge(line, kCertain);
      break;
    }
  }
  if (!tests.empty()) {
    const bool jumps =
        in.listing.has(in.listing.after(in.trace.line(tests.back())), {"break", "return"});
    in.charge_exit(tests.back(), kLikely, jumps ? kLikely + 0.1 : kRemote);
  }
  for (const Time time : in.steps_of(frame, in.trace.frame(frame).start, last.start)) {
    if (in.listing.is_loop(in.trace.line(time)) && site - in.trace.line(time) <= 2)
      in.charge_at(time, kPlausible);
  }
}

/// Whether the cells that are read from the line of `aim` cannot be those that it looks at: the
/// shark made bites rightly after looking there, and not one of those cells was read.
bool is_misread(const Inquiry& in, const Probe& aim) {
  bool has_led_to_bite = false;
  for (int node = 1; node < in.tree.size(); ++node) {
    const Swim& swim = in.progress[node];
    if (!swim.end || swim.shown.empty()) continue;
    for (const Probe* earlier : aims_after(in, in.tree[node].parent, swim.shown[0])) {
      if (earlier->site.first != aim.site.first) continue;
      if (earlier->point == point_of(in.tree[node].position.shark)) return false;
      has_led_to_bite = true;
    }
  }
  return has_led_to_bite;
}

}  // namespace

void blame_missed_bite(Inquiry& inquiry, int node) {
  const GameTree::Node& bite = inquiry.tree[node];
  const Position& swum = inquiry.tree[bite.parent].swum;
  inquiry.lapse = Lapse::kRoute;
  inquiry.missed_bite = node;
  const std::vector<const Probe*> aims = aims_after(inquiry, bite.parent, inquiry.trace.last());
  const Time end = inquiry.progress.fork(node);
  if (aims.empty() || !aims[0]->point) {
    for (const Probe* aim : aims) inquiry.charge_at(aim->start, kPlausible);
    int frame = aims.empty() ? inquiry.trace.step(end).frame : aims[0]->frame;
    for (; frame > 0 && inquiry.charges.size() <= aims.size();
         frame = inquiry.trace.frame(frame).caller) {
      if (inquiry.trace.frame(frame).start > inquiry.progress.fork(bite.parent) && aims.empty() &&
          inquiry.progress.is_mover(inquiry.trace.line(
              inquiry.step_in(frame, inquiry.progress[bite.parent].shown.back()))) &&
          inquiry.trace.frame(frame).caller > 0) {
        continue;
      }
      blame_early_return(inquiry, frame, end);
    }
    return;
  }
  if (!distance_to(swum, aims[0]->point) && is_misread(inquiry, *aims[0])) {
    blame_early_return(inquiry, searcher_of(inquiry, bite.parent), end);
    inquiry.charge_at(aims[0]->start, kPlausible);
    return;
  }
  const int wanted = *distance_to(swum, point_of(bite.position.shark));
  for (size_t at = 0; at < aims.size(); ++at) {
    const std::optional<int> distance = distance_to(swum, aims[at]->point);
    if (distance == wanted) {
      const Time until = at + 1 < aims.size() ? aims[at + 1]->start - 1
                                              : inquiry.trace.frame(inquiry.looker(*aims[at])).end;
      return blame_refused_prey(inquiry, node, *aims[at], until);
    }
    if (distance && *distance < wanted) continue;
    if (Handover(inquiry, bite.parent, aims[at]->start, aims[at]->start, aims[at]->end).blame(0))
      return;
    blame_aim(inquiry, bite.parent, *aims[at]);
    if (distance && at == 0) {
      for (const int head : inquiry.loops_around(aims[0]->start)) inquiry.charge(head, kCertain);
    }
    return;
  }
  blame_short_look(inquiry, *aims.back());
}

}  // namespace sharkcheck::follow
