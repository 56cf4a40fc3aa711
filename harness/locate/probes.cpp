#include "harness/locate/probes.h"

#include <algorithm>
#include <map>

#include "oracle/rules.h"

namespace sharkcheck::follow {
namespace {

void add_numbers(const Trace& trace, Value value, Time time, std::vector<int>& numbers) {
  if (value.is_number()) numbers.push_back(static_cast<int>(value.content));
  if (value.object() < 0) return;
  for (const Trace::Slot& slot : trace.object(value.object()).slots) {
    const Value part = trace.value(value.object(), slot.key, time);
    if (part.is_number()) numbers.push_back(static_cast<int>(part.content));
  }
}

}  // namespace

Probes::Probes(const Trace& trace, const Listing& listing, const Progress& progress,
               const GameTree& tree)
    : trace_(trace), listing_(listing), tables_(find_tables(trace, listing)) {
  for (int line = 1; line <= listing.last_line(); ++line) {
    const auto is_read = [&](const Table& table) {
      return line != table.line && listing.mentions(line, table.name) && listing.has(line, {"["});
    };
    if (std::any_of(tables_.begin(), tables_.end(), is_read)) lines_[line];
  }
  // After `dr, dc = steps[d]`, the cell is worked out on the next line.
  for (const auto& [line, unused] : decltype(lines_)(lines_)) {
    if (!listing.has(line, {"+"}) && listing.has(listing.after(line), {"+"})) {
      lines_[listing.after(line)];
    }
  }
  for (Time time = *progress.start(); time <= trace.last(); ++time) {
    const Trace::Step& step = trace.step(time);
    const auto known = lines_.find(step.line);
    if (known == lines_.end()) continue;
    for (const Trace::Write& write : trace.writes(time)) {
      if (write.object == trace.frame(step.frame).variables || write.object == Trace::kGlobals) {
        if (write.value != Value{}) known->second.insert(write.key);
      }
    }
    Probe* last = probes_.empty() ? nullptr : &probes_.back();
    if (last != nullptr && last->frame == step.frame &&
        (step.returned >= 0 ? trace.frame(step.returned).start == last->end + 1
                            : last->end == time - 1 && trace.line(last->end) < step.line)) {
      last->end = time;
    } else if (step.returned < 0) {
      const Time call = std::max(trace.frame(step.frame).start - 1, 0);
      probes_.push_back({time, time, step.frame, {step.line, trace.line(call)}});
    }
  }
  for (Probe& probe : probes_) read_point(probe);
  fit_axes(progress, tree);
}

/// The cell is in the last two numbers that the lines set, hand to a call, or return.
void Probes::read_point(Probe& probe) const {
  std::vector<int> numbers;
  for (Time time = probe.start; time <= probe.end; ++time) {
    if (trace_.step(time).frame != probe.frame || trace_.step(time).returned >= 0) continue;
    const int line = trace_.line(time);
    for (const SourceToken token : listing_.tokens(line)) {
      const Key name = key_of(token);
      const auto& known = probe.variables;
      if (!lines_.at(line).contains(name) || std::count(known.begin(), known.end(), name) > 0) {
        continue;
      }
      const Trace::Write* write = trace_.variable(name, probe.end, probe.end);
      if (write == nullptr) continue;
      probe.variables.push_back(name);
      add_numbers(trace_, write->value, probe.end, numbers);
    }
  }
  const Trace::Frame& frame = trace_.frame(probe.frame);
  if (numbers.empty() && listing_.has(trace_.line(probe.end), {"return"})) {
    add_numbers(trace_, frame.result, frame.end, numbers);
  }
  if (numbers.size() >= 2) probe.point = {numbers.end()[-2], numbers.back()};
}

/// Which number is the row, and what rows are counted from, is settled by the fish that the program
/// moved rightly, and by the first that it was to move.
void Probes::fit_axes(const Progress& progress, const GameTree& tree) {
  using Axes = std::pair<bool, int>;
  const auto convert = [](Point point, Axes axes) {
    if (axes.first) std::swap(point.first, point.second);
    return Point{point.first - axes.second, point.second - axes.second};
  };
  std::map<Axes, int> votes = {{{false, 0}, 0}, {{false, 1}, 0}, {{true, 0}, 0}, {{true, 1}, 0}};
  const auto vote = [&](const Probe& probe, Point right, int weight) {
    for (auto& [axes, count] : votes) {
      count += probe.point && convert(*probe.point, axes) == right ? weight : 0;
    }
  };
  for (int node = 0; node < tree.size(); ++node) {
    const Swim& swim = progress[node];
    for (size_t turn = 0; turn < swim.shown.size(); ++turn) {
      const auto before = between(-1, swim.shown[turn]);
      const Cell to = *rules::find_fish(swim.turns[turn].after.grid, swim.turns[turn].fish);
      if (!before.empty()) vote(before.back(), point_of(to), 2);
    }
  }
  const explain::FishTurn& first = progress[0].turns[0];
  const Cell from = *rules::find_fish(first.before.grid, first.fish);
  if (!probes_.empty()) {
    vote(probes_[0], point_ahead(from, number_of(first.before.grid[from].direction)), 1);
  }
  const auto best = std::max_element(
      votes.begin(), votes.end(), [](auto& one, auto& other) { return one.second < other.second; });
  column_first_ = best->first.first;
  for (Probe& probe : probes_) {
    if (probe.point) probe.point = convert(*probe.point, best->first);
  }
}

std::span<const Probe> Probes::between(Time after, Time until) const {
  const auto past = [&](Time time) {
    return std::partition_point(probes_.begin(), probes_.end(),
                                [&](const Probe& probe) { return probe.start <= time; });
  };
  return {past(after), past(std::max(after, until))};
}

}  // namespace sharkcheck::follow
