// Lays the cells that the shark looked at after a swim beside those in its line.

#include <fmt/core.h>

#include <algorithm>

#include "game/writer.h"
#include "harness/locate/blame_store.h"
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

/// The probes for the shark's choices after the swim of `node`, before `until`.
std::vector<const Probe*> aims_after(const Inquiry& in, int node, Time until) {
  std::vector<const Probe*> aims;
  const Time end = *in.progress[node].end;
  const Swim& swim = in.progress[node];
  std::set<std::pair<int, int>> fish_sites;
  if (!swim.shown.empty()) {
    for (const Probe& probe : in.probes.between(swim.shown[0], end)) fish_sites.insert(probe.site);
  }
  const auto is_below = [&](int other) {
    return other > node && other < node + in.tree[node].size;
  };
  int owner = -1;
  for (const Probe& probe : in.probes.between(end, until)) {
    const int playing = in.progress.swim_at(probe.start);
    if (playing >= 0 && !is_below(playing)) break;
    if (playing >= 0 || fish_sites.contains(probe.site)) continue;
    // A function that only works out the cell is part of its caller.
    const int frame =
        probe.variables.empty() && probe.point ? in.trace.frame(probe.frame).caller : probe.frame;
    // A probe by a caller that was waiting for this swim to be searched belongs to an earlier bite.
    if (owner < 0 && node > 0 && in.trace.frame(frame).start < in.progress.fork(node) &&
        in.trace.frame(frame).function ==
            in.trace.frame(in.common_frame(end, std::min(end + 1, in.trace.last()))).function &&
        in.common_frame(end, end) != frame && !distance_to(in.tree[node].swum, probe.point)) {
      break;
    }
    if (owner < 0) owner = frame;
    if (frame == owner) aims.push_back(&probe);
  }
  return aims;
}

void blame_aim(Inquiry& in, int node, const Probe& aim, const std::string& use) {
  blame_typos(in);
  in.charge_at(aim.start, kLikely, "Here " + use);
  in.charge_at(aim.end, kLikely, "Here " + use);
  const Time end = *in.progress[node].end;
  for (Time time = aim.start; time <= aim.end; ++time) {
    for (const Operand& operand : in.listing.operands(time)) {
      const bool by_deeper_call =
          operand.value.is_number() && operand.write != nullptr && operand.origin > end &&
          in.progress.last_turn_between(end, aim.start) &&
          !in.trace.is_active(in.trace.step(operand.origin).frame, aim.start);
      if (!by_deeper_call) continue;
      in.lapse = Lapse::kRestore;
      in.charge_at(operand.origin, kCertain,
                   fmt::format("A deeper call changes `{}` here and does not put it back, so {}",
                               operand.name, use));
    }
    // Where the direction came from matters more than where the shark's own cell did.
    for (const Operand& operand : in.listing.operands(time)) {
      const int64_t value = operand.value.content;
      const Point shark = point_of(in.tree[node].swum.shark);
      const int facing = number_of(in.tree[node].swum.shark_direction);
      const bool is_right =
          value == shark.first || value == shark.second || value == facing || value == facing - 1;
      if (!operand.value.is_number() || is_right || operand.origin <= *in.progress.start() ||
          in.listing.is_loop(in.trace.line(operand.origin))) {
        continue;
      }
      in.charge_at(operand.origin, kLikely + 0.1,
                   fmt::format("`{}` gets the value {} here, so {}", operand.name, value, use));
      in.charge_origins(operand.origin, *in.progress.start(), kLikely - 0.05, "so " + use);
    }
    in.charge_origins(time, *in.progress.start(), kPlausible, "so " + use, 3);
  }
}

/// Charges the test after which `frame` leaves, between `after` and its end.
void blame_early_return(Inquiry& in, int frame, Time after, const std::string& why) {
  const std::vector<Time> steps = in.steps_of(frame, after, in.trace.frame(frame).end);
  double weight = kCertain;
  for (auto step = steps.rbegin(); step != steps.rend() && weight > kPossible; ++step) {
    if (!in.listing.is_test(in.trace.line(*step)) && !in.listing.is_loop(in.trace.line(*step)))
      continue;
    in.charge_exit(*step, weight, weight - 0.1, why);
    in.charge_origins(*step, after, weight - 0.3, "then the search is cut off.", 1);
    weight -= 0.3;
  }
}

void blame_refused_prey(Inquiry& in, int node, const Probe& aim, Time until) {
  const GameTree::Node& bite = in.tree[node];
  const std::string why =
      fmt::format("This keeps the shark from fish {} at {}, but it may bite any fish in its line.",
                  bite.eaten, sharkcheck::to_text(bite.position.shark));
  const std::vector<Time> tests = in.tests_of(aim, until);
  if (blame_handover(in, node, aim.start, tests.empty() ? aim.end : tests.back())) return;
  // The bite may be made, and the search below it end before a fish has moved.
  const Time first_move = in.progress[0].shown[0];
  for (Time time = aim.end + 1; time <= until; ++time) {
    const Trace::Frame& frame = in.trace.frame_at(time);
    if (frame.start != time || in.progress.last_turn_between(aim.end, time)) continue;
    const int searcher = in.common_frame(*in.progress[bite.parent].end, aim.start);
    if (frame.function == in.trace.frame(searcher).function ||
        frame.function == in.trace.frame(aim.frame).function) {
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
  for (const Time time : in.steps_of(aim.frame, aim.end, until)) {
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
  const std::vector<Time> tests = in.tests_of(last, in.trace.frame(last.frame).end);
  for (const Time time : in.steps_of(last.frame, last.end, in.trace.last())) {
    const int line = in.trace.line(time);
    if (in.listing.is_loop(line) && line <= last.site.first) {
      in.charge(line, kCertain, why);
      break;
    }
    if (in.listing.has(line, {"break", "return"})) {
      in.charge(line, kCertain, why);
      break;
    }
  }
  if (!tests.empty()) {
    const bool jumps =
        in.listing.has(in.listing.after(in.trace.line(tests.back())), {"break", "return"});
    in.charge_exit(tests.back(), kLikely, jumps ? kLikely + 0.1 : kRemote, why);
  }
  for (const Time time : in.steps_of(last.frame, in.trace.frame(last.frame).start, last.start)) {
    if (in.listing.is_loop(in.trace.line(time)) && last.site.first - in.trace.line(time) <= 2)
      in.charge_at(time, kPlausible, why);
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
      const Time until =
          at + 1 < aims.size() ? aims[at + 1]->start - 1 : inquiry.trace.frame(aims[at]->frame).end;
      return blame_refused_prey(inquiry, node, *aims[at], until);
    }
    if (distance && *distance < wanted) continue;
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
  // The bite may be a further choice of any swim on the way here.
  const Probe* aim = nullptr;
  for (const int earlier : explain::path_to(inquiry.tree, node)) {
    const std::vector<const Probe*> aims = aims_after(inquiry, earlier, time - 1);
    if (aims.empty() || (aim != nullptr && aims.back()->start < aim->start)) continue;
    aim = aims.back();
    node = earlier;
    const auto is_astray = [&](const Probe* one) {
      return one->point && !distance_to(inquiry.tree[earlier].swum, one->point);
    };
    if (const auto astray = std::ranges::find_if(aims, is_astray);
        astray != aims.end() && is_astray(aim))
      aim = *astray;
  }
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
    inquiry.charge_test(
        test, inquiry.tests_bounds(test) != is_inside || tests.size() == 1 ? kCertain : kPlausible,
        "This test " + use);
  }
  for (const Time test : tests) {
    if (is_inside)
      inquiry.charge_origins(test, *inquiry.progress.start(), kLikely, "then a test " + use, 1);
  }
  inquiry.charge_at(aim->start, kPossible, "This " + use);
}

}  // namespace sharkcheck::follow
