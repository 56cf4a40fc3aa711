#include "harness/locate/inquiry.h"

#include <algorithm>
#include <utility>

namespace sharkcheck::follow {

bool is_on_grid(Point point) {
  return point.first >= 0 && point.first < kSide && point.second >= 0 && point.second < kSide;
}

void Inquiry::charge(int line, double suspiciousness) {
  if (!listing.has_code(line) || listing.only_declares(line)) return;
  const auto known = std::find_if(charges.begin(), charges.end(),
                                  [&](const Charge& other) { return other.line == line; });
  if (known != charges.end() && known->suspiciousness >= suspiciousness) return;
  if (known != charges.end()) charges.erase(known);
  charges.push_back({line, suspiciousness});
}

void Inquiry::charge_origins(Time time, Time since, double suspiciousness, int depth) {
  constexpr double kFading = 0.8;
  if (depth == 0) return;
  std::vector<Operand> operands = listing.operands(time);
  std::stable_sort(operands.begin(), operands.end(), [](const Operand& one, const Operand& other) {
    return one.origin > other.origin;
  });
  for (const Operand& operand : operands) {
    const bool is_pair =
        operand.value.object() >= 0 && trace.object(operand.value.object()).slots.size() <= kSide;
    if (operand.origin <= since || operand.origin >= time) continue;
    if (!operand.value.is_number() && !is_pair) continue;
    charge_at(operand.origin, suspiciousness);
    charge_origins(operand.origin, since, suspiciousness * kFading, depth - 1);
  }
}

std::vector<Time> Inquiry::tests_within(Time time) const {
  std::vector<Time> tests;
  while (time < trace.last() && trace.frame_at(time + 1).start == time + 1) {
    const Trace::Frame& callee = trace.frame_at(time + 1);
    if (!views.changes(time, callee.end).empty()) break;
    for (const Time step : steps_of(trace.step(time + 1).frame, time, callee.end))
      tests.push_back(step);
    time = callee.end + 1;
  }
  std::erase_if(tests, [&](Time step) {
    const int line = trace.line(step);
    return !listing.is_test(line) && !listing.orders(line) && !listing.equates(line) &&
           !listing.has(line, {"in", "and", "or"});
  });
  return tests;
}

void Inquiry::charge_test(Time time, double suspiciousness) {
  const std::vector<Time> inner = tests_within(time);
  const int line = trace.line(time);
  // A test that also compares by itself is as likely to be wrong as the function that it calls.
  const bool compares = listing.orders(line) || listing.equates(line);
  for (auto step = inner.rbegin(); step != inner.rend(); ++step) {
    charge(trace.line(*step), suspiciousness + (compares ? -kNudge : kNudge));
    suspiciousness -= compares ? 0 : kNudge / 2;
  }
  charge(line, suspiciousness);
}

void Inquiry::charge_exit(Time test, double of_test, double of_jump) {
  const int line = trace.line(test);
  const int next = listing.after(line);
  if (listing.is_jump(line)) of_test = std::max(of_test, of_jump);
  charge_test(test, of_test);
  if (!listing.is_jump(line) && listing.is_jump(next)) charge(next, of_jump);
}

Operand Inquiry::source_of(Operand operand, bool keeps_name) const {
  for (;;) {
    const Time time = operand.origin;
    const bool is_call = time < trace.last() && trace.frame_at(time + 1).start == time + 1;
    const bool is_plain = !listing.has(trace.line(time), {"+", "-", "*", "%", "&", "?", "if"});
    std::vector<Operand> operands = listing.operands(time);
    std::erase_if(operands, [&](const Operand& other) {
      const bool is_handed = other.write == nullptr ||
                             (trace.object(other.write->object).is_scope && other.is_outer());
      return other.value != operand.value || other.origin >= time || !is_handed;
    });
    const auto namesake = std::ranges::find(operands, operand.name, &Operand::name);
    if (is_call && namesake != operands.end()) {
      operand = *namesake;
    } else if (is_plain && !keeps_name && !operands.empty()) {
      operand = operands.back();
    } else {
      return operand;
    }
  }
}

std::vector<Time> Inquiry::steps_of(int frame, Time after, Time until) const {
  std::vector<Time> steps;
  for (Time time = after + 1; time <= std::min(until, trace.frame(frame).end); ++time) {
    const Trace::Step& step = trace.step(time);
    if (step.frame == frame && step.returned < 0 && time != trace.frame(frame).start &&
        listing.has_code(step.line)) {
      steps.push_back(time);
    }
  }
  return steps;
}

int Inquiry::looker(const Probe& probe) const {
  const Trace::Frame& frame = trace.frame(probe.frame);
  const bool is_helper =
      frame.caller > 0 && frame.end < trace.last() &&
      probes.between(frame.start, frame.end).size() == 1 &&
      views.changes(frame.start, frame.end).empty() && !listing.is_loop(trace.line(frame.end)) &&
      frame.result != Value{} && frame.end - frame.start <= 2 * kDirections &&
      std::ranges::none_of(steps_of(probe.frame, frame.start, frame.end),
                           [&](Time step) { return listing.is_loop(trace.line(step)); });
  return is_helper ? frame.caller : probe.frame;
}

std::vector<Time> Inquiry::tests_of(const Probe& probe, Time until) const {
  const auto later = probes.between(probe.end, until);
  // The same cell may be worked out again, to be used.
  const auto next = std::ranges::find_if(later, [&](const Probe& other) {
    return other.point != probe.point || other.site == probe.site;
  });
  if (next != later.end()) until = next->start - 1;
  std::vector<Time> steps = steps_of(probe.frame, probe.start - 1, until);
  const int frame = looker(probe);
  if (frame != probe.frame) {
    const Time call = trace.frame(probe.frame).start - 1;
    for (const Time step : steps_of(frame, call - 1, until)) steps.push_back(step);
  }
  std::vector<Time> tests;
  std::vector<Key> names = probe.variables;
  int previous = 0;
  for (const Time time : steps) {
    const int line = trace.line(time);
    const bool is_outer = frame != probe.frame && trace.step(time).frame == frame;
    const bool is_call = is_outer && time < probe.start;
    if (!is_call && std::exchange(previous, line) > line && !tests.empty() &&
        trace.step(tests.back()).frame == trace.step(time).frame) {
      break;
    }
    if (is_call) previous = line;
    // With no variable to follow, a test that works the cell out itself is the only one.
    if (names.empty() && frame == probe.frame && time > probe.end && !tests.empty() &&
        !probes.reads_table(line)) {
      break;
    }
    const auto is_named = [&](Key name) { return listing.mentions(line, name); };
    if (!is_call && !names.empty() && !probes.reads_table(line) &&
        std::ranges::none_of(names, is_named)) {
      continue;
    }
    if (listing.is_test(line) &&
        (time > probe.end || probe.variables.empty() || listing.is_loop(line))) {
      tests.push_back(time);
    } else if (time > probe.end || is_call) {
      const Time done = is_call ? trace.frame(probe.frame).end + 1 : time;
      for (const Trace::Write& write : trace.writes(done)) {
        if (trace.object(write.object).is_scope && (is_call || !names.empty()))
          names.push_back(write.key);
      }
    }
  }
  return tests;
}

bool Inquiry::tests_bounds(Time time) const {
  const auto compares = [&](Time step) {
    return listing.orders(trace.line(step)) || listing.has(trace.line(step), {"range"});
  };
  return compares(time) || std::ranges::any_of(tests_within(time), compares);
}

bool Inquiry::is_turn(Time time) const {
  if (progress.swim_at(time) >= 0) return true;
  for (int node = 0; node < tree.size(); ++node) {
    const std::vector<Time>& shown = progress[node].shown;
    if (!shown.empty() && time <= shown.back() && time >= swim_start(shown[0])) return true;
  }
  return false;
}

bool Inquiry::runs_in_turns(int line) const {
  const std::vector<Time>& shown = progress[0].shown;
  for (Time time = shown.empty() ? 0 : shown[0]; !shown.empty() && time < shown.back(); ++time) {
    if (trace.line(time) == line) return true;
  }
  return false;
}

Time Inquiry::step_in(int frame, Time time) const {
  while (trace.step(time).frame != frame && trace.frame_at(time).caller >= 0) {
    time = trace.frame_at(time).start - 1;
  }
  return time;
}

int Inquiry::common_frame(Time one, Time other) const {
  int frame = trace.step(one).frame;
  while (!trace.is_active(frame, other)) frame = trace.frame(frame).caller;
  return frame;
}

std::vector<int> Inquiry::loops_around(Time time) const {
  const int frame = trace.step(time).frame;
  const int line = trace.line(time);
  std::vector<int> heads;
  // A loop is around the step if its head ran before it, and runs again after it with no earlier
  // line in between.
  int lowest = line + 1;
  constexpr int kLongestSearch = 5000;
  for (Time at = time; at <= std::min(trace.frame(frame).end, time + kLongestSearch); ++at) {
    if (trace.step(at).frame != frame || trace.line(at) >= lowest) continue;
    lowest = trace.line(at);
    if (listing.is_loop(lowest)) heads.push_back(lowest);
  }
  return heads;
}

Time Inquiry::swim_start(Time move) const {
  const Time after = progress.last_turn_between(-1, move).value_or(*progress.start());
  const auto before = probes.between(after, move);
  auto first = before.end();
  while (first != before.begin() && (first - 1)->is_fish) --first;
  if (first != before.end()) return first->start;
  // With no look ahead to go by, it starts with the first store of that move.
  for (const Views::Change& change : views.changes(std::max(after, move - kDirections), move)) {
    if (change.is_move() && runs_in_turns(trace.line(change.time)) && !probes.any())
      return change.time;
  }
  return move;
}

bool blame_typos(Inquiry& inquiry) {
  bool any = false;
  for (const Table& table : inquiry.probes.tables()) {
    for (const Table::Typo& typo : table.typos) {
      inquiry.charge(typo.line, kCertain + kRemote);
      any = true;
    }
  }
  return any;
}

}  // namespace sharkcheck::follow
