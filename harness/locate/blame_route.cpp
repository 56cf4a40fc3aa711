// Lays the cells that the shark looked at after a swim beside those in its line.

#include <fmt/core.h>

#include <algorithm>

#include "game/writer.h"
#include "harness/locate/blame_store.h"
#include "harness/locate/choices.h"
#include "harness/locate/handover.h"
#include "harness/locate/pictures.h"

namespace sharkcheck::follow {
namespace {

/// How far along the shark's line `point` is, if it is on it.
std::optional<int> distance_to(const Position& swum, std::optional<Point> point) {
  for (int distance = 0; distance <= 2 * kSide; ++distance) {
    if (point == point_ahead(swum.shark, number_of(swum.shark_direction), distance))
      return distance;
  }
  return std::nullopt;
}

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

void blame_aim(Inquiry& in, int node, const Probe& aim, const std::string& use) {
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
      blame_unrestored(in,
                       {in.progress[node].shown.back(), operand.origin, aim.start, operand.name,
                        operand.write->object},
                       fmt::format("line {} changed `{}` for another branch, so {}",
                                   in.trace.line(operand.origin), operand.name, use));
      return;
    }
  }
  if (node > 0 && blame_prey_direction(in, node)) return;
  in.charge_at(aim.start, kLikely - kNudge, "Here " + use);
  in.charge_at(aim.end, kLikely - kNudge, "Here " + use);
  for (Time time = aim.start; time <= aim.end; ++time) {
    // The cell that it looks from tells whether its place or its direction is wrong.
    const bool is_on_line = distance_to(in.tree[node].swum, aim.from).has_value();
    for (const Operand& used : in.listing.operands(time)) {
      const int64_t value = used.value.content;
      const Point shark = point_of(in.tree[node].swum.shark);
      const int facing = number_of(in.tree[node].swum.shark_direction);
      const bool is_right = aim.from ? used.words.empty() != is_on_line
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
      const std::string why =
          fmt::format("`{}` gets the value {} here, so {}", used.name, value, use);
      if (is_old && blamed == operand.origin && !in.progress[node].shown.empty()) {
        charge_bite(in, node, in.progress[node].shown[0], kLikely + 0.12,
                    fmt::format("This bite leaves `{}` as it was, so {}", used.name, use));
        for (Time step = in.progress.fork(node); step < in.progress[node].shown[0]; ++step) {
          const int line = in.trace.line(step);
          if (!in.probes.reads_table(line) && in.listing.stores(line) &&
              std::ranges::count(in.listing.operands(step), used.write, &Operand::write) > 0) {
            in.charge(line, kCertain,
                      fmt::format("This keeps `{}` as it was, so {}", used.name, use));
          }
        }
      }
      in.charge_at(blamed, kLikely + 0.1, why);
      in.charge_origins(blamed, *in.progress.start(), kLikely - 0.05, "so " + use);
    }
    in.charge_origins(time, *in.progress.start(), kPlausible, "so " + use, 3);
  }
}

/// Charges the test after which `frame` leaves, between `after` and its end.
void blame_early_return(Inquiry& in, int frame, Time after, const std::string& why) {
  const std::vector<Time> steps = in.steps_of(frame, after, in.trace.frame(frame).end);
  double weight = kCertain;
  for (auto step = steps.rbegin(); step != steps.rend() && weight > kPossible; ++step) {
    // A jump that no test guards ends a loop in its first round.
    const bool is_bare =
        step + 1 != steps.rend() && in.progress.last_turn_between(step[1], step[0]);
    if (in.listing.has(in.trace.line(*step), {"break", "return"}) &&
        !in.listing.is_test(in.trace.line(*step)) &&
        (is_bare || (step == steps.rbegin() &&
                     in.progress.last_turn_between(*step, in.trace.frame(frame).end)))) {
      in.charge_at(*step, weight + kNudge, why);
    }
    if (!in.listing.is_test(in.trace.line(*step)) && !in.listing.is_loop(in.trace.line(*step)))
      continue;
    in.charge_exit(*step, weight, weight - 0.1, why);
    in.charge_origins(*step, after, weight - 0.3, "then the search is cut off.", 1);
    weight -= 0.3;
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
  const std::string why =
      fmt::format("This keeps the shark from fish {} at {}, but it may bite any fish in its line.",
                  bite.eaten, sharkcheck::to_text(bite.position.shark));
  const std::vector<Time> tests = in.tests_of(aim, until);
  if (blame_swum_state(in, bite.parent, bite.position.shark, aim.start,
                       tests.empty() ? aim.end : tests.back()))
    return;
  if (Handover(in, bite.parent, aim.start, aim.start, tests.empty() ? aim.end : tests.back())
          .blame(0))
    return;
  if (is_listed(in, aim, until)) {
    const std::vector<const Probe*> aims = aims_after(in, bite.parent, in.trace.last());
    const std::string dropped = fmt::format(
        "Fish {} at {} is among the shark's choices, but after this it is never bitten.",
        bite.eaten, sharkcheck::to_text(bite.position.shark));
    return blame_early_return(in, searcher_of(in, bite.parent), aims.back()->end, dropped);
  }
  // The bite may be made, and the search below it end before a fish has moved.
  const Time first_move = in.progress[0].shown[0];
  for (Time time = aim.end + 1; time <= until; ++time) {
    const Trace::Frame& frame = in.trace.frame_at(time);
    if (frame.start != time || in.progress.last_turn_between(aim.end, time)) continue;
    const int searcher = searcher_of(in, bite.parent);
    if (frame.function == in.trace.frame(searcher).function) {
      blame_early_return(in, in.trace.step(time).frame, time,
                         fmt::format("The search stops here after the bite of fish {} at {}, but "
                                     "the fish must swim and the shark go on.",
                                     bite.eaten, sharkcheck::to_text(bite.position.shark)));
    }
    if (frame.function == in.trace.frame_at(first_move).function &&
        frame.function != in.trace.frame(searcher).function && !in.progress[node].turns.empty()) {
      in.charges.clear();
      return blame_departure(in, {node, 0, time, false, false});
    }
  }
  const double weight = in.charges.empty() ? kCertain : kPossible;
  if (!tests.empty()) {
    in.charge_exit(tests.back(), weight, weight - 0.3, why);
    in.charge_origins(tests.back(), *in.progress[bite.parent].end, weight - 0.4,
                      "then the shark passes by a fish that it may bite.", 1);
  }
  // A list of choices may be gone through later.
  for (const Time time : in.steps_of(in.looker(aim), aim.end, until)) {
    const int line = in.trace.line(time);
    if (in.listing.is_test(line) || in.listing.is_jump(line))
      in.charge_test(time, weight - 0.35, why);
  }
}

void blame_short_look(Inquiry& in, int node, const Probe& last) {
  const GameTree::Node& bite = in.tree[node];
  const std::string why = fmt::format(
      "The shark looks no further than {}, but it may pass over any cell to bite fish {} at {}.",
      to_text(*last.point), bite.eaten, sharkcheck::to_text(bite.position.shark));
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
      in.charge(line, kCertain, why);
      break;
    }
    const bool is_last = step + 1 == steps.end() || in.trace.line(step[1]) > line;
    if (in.listing.has(line, {"break", "return"}) &&
        (!in.listing.is_test(line) ||
         (is_last &&
          (step + 1 == steps.end() || in.trace.line(step[1]) != in.listing.after(line))))) {
      in.charge(line, kCertain, why);
      break;
    }
  }
  if (!tests.empty()) {
    const bool jumps =
        in.listing.has(in.listing.after(in.trace.line(tests.back())), {"break", "return"});
    in.charge_exit(tests.back(), kLikely, jumps ? kLikely + 0.1 : kRemote, why);
  }
  for (const Time time : in.steps_of(frame, in.trace.frame(frame).start, last.start)) {
    if (in.listing.is_loop(in.trace.line(time)) && site - in.trace.line(time) <= 2)
      in.charge_at(time, kPlausible, why);
  }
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
void blame_mark(Inquiry& in, int node, Cell cell, Time test, const std::string& use) {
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
                  (is_left ? kCertain + 0.05 : kPlausible) + (earlier > 0 ? kNudge : 0),
                  fmt::format("This bite leaves {} in `{}`, and later a test {}", mark.content,
                              named.name, use));
    }
  }
}

}  // namespace

void blame_missed_bite(Inquiry& inquiry, int node) {
  const GameTree::Node& bite = inquiry.tree[node];
  const Position& swum = inquiry.tree[bite.parent].swum;
  inquiry.lapse = Lapse::kRoute;
  inquiry.picture = draw_missed_bite(inquiry, node);
  const std::vector<const Probe*> aims = aims_after(inquiry, bite.parent, inquiry.trace.last());
  const std::string prey =
      fmt::format("fish {} at {}", bite.eaten, sharkcheck::to_text(bite.position.shark));
  const Time end = inquiry.progress.fork(node);
  if (aims.empty() || !aims[0]->point) {
    const std::string why = "The search ends here, but the shark may still bite " + prey + ".";
    for (const Probe* aim : aims) inquiry.charge_at(aim->start, kPlausible, why);
    int frame = aims.empty() ? inquiry.trace.step(end).frame : aims[0]->frame;
    for (; frame > 0 && inquiry.charges.size() <= aims.size();
         frame = inquiry.trace.frame(frame).caller) {
      if (inquiry.trace.frame(frame).start > inquiry.progress.fork(bite.parent) && aims.empty() &&
          inquiry.progress.is_mover(inquiry.trace.line(
              inquiry.step_in(frame, inquiry.progress[bite.parent].shown.back()))) &&
          inquiry.trace.frame(frame).caller > 0) {
        continue;
      }
      blame_early_return(inquiry, frame, end, why);
    }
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
    const std::string use =
        fmt::format("the shark at {}, which faces {}, looks at {} and never at {}.",
                    sharkcheck::to_text(swum.shark), explain::direction_text(swum.shark_direction),
                    to_text(*aims[at]->point), prey);
    blame_aim(inquiry, bite.parent, *aims[at], use);
    if (distance && at == 0) {
      for (const int head : inquiry.loops_around(aims[0]->start))
        inquiry.charge(head, kCertain, "Here " + use);
    }
    return;
  }
  blame_short_look(inquiry, node, *aims.back());
}

void blame_illegal_bite(Inquiry& inquiry, int node, Time time) {
  inquiry.lapse = Lapse::kBite;
  const Probe* aim = illegal_aim(inquiry, node, time);
  const Position& swum = inquiry.tree[node].swum;
  inquiry.picture = draw_illegal_bite(inquiry, node, aim == nullptr ? std::nullopt : aim->point);
  if (aim == nullptr || !aim->point) {
    if (aim != nullptr)
      blame_aim(inquiry, node, *aim, "the shark makes a bite that the rules do not allow.");
    return;
  }
  const std::optional<int> distance = distance_to(swum, aim->point);
  if (!distance || *distance == 0) {
    const std::string use =
        fmt::format("the shark at {}, which faces {}, goes for {}, which is not ahead of it.",
                    sharkcheck::to_text(swum.shark), explain::direction_text(swum.shark_direction),
                    to_text(*aim->point));
    if (distance) {
      for (const int head : inquiry.loops_around(aim->start))
        inquiry.charge(head, kCertain, "Here " + use);
    }
    return blame_aim(inquiry, node, *aim, use);
  }
  const bool is_inside = is_on_grid(*aim->point);
  const std::string use =
      fmt::format("lets the shark bite at {}, {}, but it may only stop on a fish.",
                  to_text(*aim->point), is_inside ? "an empty cell" : "off the grid");
  const std::vector<Time> tests = inquiry.tests_of(*aim, time);
  for (const Time test : tests) {
    const bool fits = is_inside ? !inquiry.views.in_use(inquiry.listing, test, test).empty()
                                : inquiry.tests_bounds(test);
    inquiry.charge_test(test, fits || tests.size() == 1 ? kCertain : kPlausible,
                        "This test " + use);
  }
  for (const Time test : tests) {
    if (is_inside)
      blame_mark(inquiry, node, Cell::at(aim->point->first, aim->point->second), test, use);
  }
  inquiry.charge_at(aim->start, kPossible, "This " + use);
}

}  // namespace sharkcheck::follow
