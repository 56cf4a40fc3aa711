#include "harness/locate/inquiry.h"

#include <fmt/core.h>

#include <algorithm>

namespace sharkcheck::follow {

std::string to_text(Point point) { return fmt::format("({},{})", point.first, point.second); }

bool is_on_grid(Point point) {
  return point.first >= 0 && point.first < kSide && point.second >= 0 && point.second < kSide;
}

void Inquiry::charge(int line, double weight, const std::string& why) {
  if (!listing.has_code(line)) return;
  const auto known = std::find_if(charges.begin(), charges.end(),
                                  [&](const Charge& other) { return other.line == line; });
  if (known != charges.end() && known->weight >= weight) return;
  if (known != charges.end()) charges.erase(known);
  charges.push_back({line, weight, why});
}

void Inquiry::charge_origins(Time time, Time since, double weight, const std::string& use,
                             int depth) {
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
    const std::string value =
        is_pair ? "its value" : fmt::format("the value {}", operand.value.content);
    charge_at(operand.origin, weight,
              fmt::format("`{}` gets {} here, and {}", operand.name, value, use));
    charge_origins(operand.origin, since, weight * kFading, use, depth - 1);
  }
}

void Inquiry::charge_test(Time time, double weight, const std::string& why) {
  constexpr double kNudge = 0.02;
  if (time < trace.last() && trace.frame_at(time + 1).start == time + 1) {
    const Trace::Frame& callee = trace.frame_at(time + 1);
    const std::vector<Time> steps = steps_of(trace.step(time + 1).frame, time, callee.end);
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
      const int line = trace.line(*step);
      if (listing.is_test(line) || listing.has(line, {"<", ">", "!", "in", "and", "or"})) {
        charge(line, weight + kNudge, why);
      }
    }
  }
  charge(trace.line(time), weight, why);
}

void Inquiry::charge_exit(Time test, double test_weight, double jump_weight,
                          const std::string& why) {
  const int line = trace.line(test);
  const int next = listing.after(line);
  if (listing.is_jump(line)) test_weight = std::max(test_weight, jump_weight);
  charge_test(test, test_weight, why);
  if (!listing.is_jump(line) && listing.is_jump(next)) charge(next, jump_weight, why);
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

std::vector<Time> Inquiry::tests_of(const Probe& probe, Time until) const {
  std::vector<Time> tests;
  std::vector<Key> names = probe.variables;
  int frame = probe.frame;
  // A function that only works out the cell leaves the tests to its caller.
  if (names.empty() && trace.frame(frame).end < until && probe.point)
    frame = trace.frame(frame).caller;
  for (const Time time : steps_of(frame, probe.start - 1, until)) {
    const int line = trace.line(time);
    if (time > probe.end && probes.reads_table(line) && line == probe.site.first) break;
    const auto is_named = [&](Key name) { return listing.mentions(line, name); };
    if (!probe.variables.empty() && std::none_of(names.begin(), names.end(), is_named)) continue;
    if (listing.is_test(line)) {
      tests.push_back(time);
    } else if (time > probe.end) {
      for (const Trace::Write& write : trace.writes(time)) {
        if (write.object == trace.frame(frame).variables) names.push_back(write.key);
      }
    }
  }
  return tests;
}

bool Inquiry::tests_bounds(Time time) const {
  const auto compares = [&](int line) {
    const auto tokens = listing.tokens(line);
    for (size_t at = 1; at < tokens.size(); ++at) {
      if (tokens[at] == "<" || (tokens[at] == ">" && tokens[at - 1] != "-")) return true;
    }
    return listing.has(line, {"range"});
  };
  if (compares(trace.line(time))) return true;
  if (time == trace.last() || trace.frame_at(time + 1).start != time + 1) return false;
  const std::vector<Time> steps = steps_of(trace.step(time + 1).frame, time, trace.last());
  return std::any_of(steps.begin(), steps.end(),
                     [&](Time step) { return compares(trace.line(step)); });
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
  if (before.empty()) return move;
  // The last look ahead may be the move itself, on a line of its own.
  auto first = before.end() - 1;
  while (first != before.begin() &&
         ((first - 1)->site == first->site ||
          ((first - 1)->frame == first->frame && first->frame == trace.step(move).frame &&
           views.changes((first - 1)->start, first->start - 1).size() <= 1 &&
           std::abs((first - 1)->site.first - first->site.first) <= kDirections))) {
    --first;
  }
  return first->start;
}

bool blame_typos(Inquiry& inquiry) {
  bool any = false;
  for (const Table& table : inquiry.probes.tables()) {
    for (const Table::Typo& typo : table.typos) {
      inquiry.charge(
          typo.line, kCertain + kRemote,
          fmt::format("Entry {} of `{}` has {} where the eight directions, 45 degrees "
                      "apart, need {}.",
                      typo.index, inquiry.trace.spelling(table.name), typo.value, typo.meant));
      any = true;
    }
  }
  return any;
}

}  // namespace sharkcheck::follow
