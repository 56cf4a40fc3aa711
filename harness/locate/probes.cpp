#include "harness/locate/probes.h"

#include <algorithm>
#include <map>

#include "oracle/rules.h"

namespace sharkcheck::follow {

void add_numbers(const Trace& trace, Value value, Time time, std::vector<int>& numbers) {
  if (value.is_number()) numbers.push_back(static_cast<int>(value.content));
  if (value.object() < 0 || trace.object(value.object()).slots.size() != 2) return;
  for (const Trace::Slot& slot : trace.object(value.object()).slots) {
    const Value part = trace.value(value.object(), slot.key, time);
    if (part.is_number()) numbers.push_back(static_cast<int>(part.content));
  }
}

Probes::Probes(const Trace& trace, const Listing& listing, const Views& views,
               const Progress& progress, const GameTree& tree)
    : trace_(trace), listing_(listing), tables_(find_tables(trace, listing)) {
  const std::vector<StepFunction> functions = find_step_functions(trace, listing, views);
  for (int line = 1; line <= listing.last_line(); ++line) {
    const auto is_called = [&](const StepFunction& function) {
      return line != function.line && listing.mentions(line, function.name);
    };
    if (std::ranges::any_of(functions, is_called)) {
      calling_lines_.insert(line);
      lines_[line];
    }
    const auto is_read = [&](const Table& table) {
      return line != table.line && listing.mentions(line, table.name) && listing.has(line, {"["});
    };
    if (std::any_of(tables_.begin(), tables_.end(), is_read)) lines_[line];
  }
  for (const Table& table : tables_) width_ = std::max(width_, table.width);
  add_step_lines();
  for (Time time = *progress.start(); time <= trace.last(); ++time) {
    learn_variables(time);
    if (lines_.contains(trace.line(time))) add_step(time, views);
  }
  std::erase_if(probes_, [&](const Probe& probe) { return !is_sum(trace.line(probe.end)); });
  for (Probe& probe : probes_) {
    read_point(probe);
    read_sums(probe);
    read_arguments(probe);
  }
  mark_fish(progress, views);
  fit_axes(progress, tree);
}

void Probes::learn_variables(Time time) {
  // A step function may change its caller's variables through references.
  const Time call = std::max(trace_.frame_at(time).start - 1, 0);
  const Trace::Step& step = trace_.step(calls_for_step(trace_.line(call)) ? call : time);
  const bool sets = calls_for_step(step.line) || (is_sum(step.line) && listing_.stores(step.line));
  if (!lines_.contains(step.line) || !sets) return;
  for (const Trace::Write& write : trace_.writes(time)) {
    const bool is_variable =
        write.object == trace_.frame(step.frame).variables || write.object == Trace::kGlobals;
    if (is_variable && write.value != Value{}) lines_[step.line].insert(write.key);
  }
}

void Probes::add_step(Time time, const Views& views) {
  const Trace::Step& step = trace_.step(time);
  Probe* last = probes_.empty() ? nullptr : &probes_.back();
  if (last != nullptr && last->frame == step.frame) {
    const int line = trace_.line(last->end);
    const bool is_same_statement =
        listing_.statement(line).data() == listing_.statement(step.line).data();
    const bool goes_on = step.returned >= 0
                             ? trace_.frame(step.returned).start == last->end + 1
                             : last->end == time - 1 &&
                                   (line < step.line || (line > step.line && is_same_statement));
    if (goes_on && (is_same_statement || views.changes(time - 1, time).empty())) {
      last->end = time;
      return;
    }
  }
  if (step.returned >= 0) return;
  // A jump to the top of a loop may be put down to the first line in it.
  if (last != nullptr && last->start == time - 1 && last->site.first == step.line &&
      trace_.writes(time - 1).empty() && !listing_.is_loop(step.line)) {
    probes_.pop_back();
  }
  const Time call = std::max(trace_.frame(step.frame).start - 1, 0);
  probes_.push_back({time, time, step.frame, {step.line, trace_.line(call)}});
}

/// After `dr, dc = steps[d]`, the cell is worked out on a later line.
void Probes::add_step_lines() {
  constexpr int kNear = 12;
  std::map<int, std::set<Key>> names;
  for (Time time = 1; time <= trace_.last(); ++time) {
    const int line = trace_.line(time);
    if (!lines_.contains(line) || is_sum(line)) continue;
    for (const Trace::Write& write : trace_.writes(time)) {
      if (trace_.object(write.object).is_scope && listing_.mentions(line, write.key))
        names[line].insert(write.key);
    }
  }
  for (const auto& [line, steps] : names) {
    step_names_.insert(steps.begin(), steps.end());
    for (int later = line + 1; later <= line + kNear; ++later) {
      const auto is_named = [&](Key name) { return listing_.mentions(later, name); };
      if (is_sum(later) && std::ranges::any_of(steps, is_named)) lines_[later];
    }
  }
}

bool Probes::is_sum(int line) const { return listing_.has(line, {"+"}) || calls_for_step(line); }

bool Probes::indexes_table(std::span<const SourceToken> line, const SourceToken* word) const {
  int depth = 0;
  for (; word > line.data() + 1; --word) {
    depth += word[-1] == "]" ? 1 : word[-1] == "[" ? -1 : 0;
    if (depth >= 0) continue;
    if (std::ranges::count(tables_, key_of(word[-2]), &Table::name) > 0) return true;
    depth = 0;
  }
  return false;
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
  if (width_ > 0 && !numbers.empty()) {
    const int row = (numbers.back() + width_ * kSide) / width_ - kSide;
    probe.point = {row, numbers.back() - row * width_};
  } else if (numbers.size() >= 2)
    probe.point = {numbers.end()[-2], numbers.back()};
}

/// Of a step function's arguments, the only two in a row that are a neighbour of its result.
void Probes::read_arguments(Probe& probe) const {
  if (!calls_for_step(probe.site.first) || !probe.point || probe.from || probe.end == probe.start)
    return;
  const auto arguments = trace_.writes(probe.start + 1);
  std::vector<Point> neighbours;
  for (size_t at = 1; at < arguments.size(); ++at) {
    const Point cell(arguments[at - 1].value.content, arguments[at].value.content);
    const int distance = std::max(std::abs(cell.first - probe.point->first),
                                  std::abs(cell.second - probe.point->second));
    if (distance == 1) neighbours.push_back(cell);
  }
  if (neighbours.size() == 1) probe.from = neighbours[0];
}

/// In `x + dx[d] * k`, the terms tell where it looks from, and the cell if no variable receives it.
void Probes::read_sums(Probe& probe) const {
  std::vector<int> bases;
  std::vector<int> steps;
  std::optional<int> factor;
  bool is_scaled = false;
  // A test of the bounds works the same sum out several times.
  std::set<std::string> counted;
  for (Time time = probe.start; time <= probe.end; ++time) {
    if (trace_.step(time).frame != probe.frame || trace_.step(time).returned >= 0 ||
        !is_sum(trace_.line(time)))
      continue;
    const auto line = listing_.statement(trace_.line(time));
    for (const Operand& operand : listing_.statement_operands(time)) {
      if (indexes_table(line, operand.words.data())) continue;
      const size_t first = operand.words.data() - line.data();
      const size_t end = first + operand.words.size();
      const auto is_beside = [&](std::string_view sign) {
        return (first > 0 && line[first - 1] == sign) || (end < line.size() && line[end] == sign);
      };
      const bool is_pointer =
          first > 1 && line[first - 1] == "*" && (line[first - 2] == "[" || line[first - 2] == "(");
      const auto is_table = [&](const Table& table) {
        const auto name = std::ranges::find(operand.words, "[");
        return std::any_of(operand.words.begin(), name,
                           [&](SourceToken word) { return key_of(word) == table.name; });
      };
      if (std::ranges::any_of(tables_, is_table) ||
          step_names_.contains(key_of(operand.words[0]))) {
        is_scaled |= is_beside("*");
        std::vector<int> numbers;
        add_numbers(trace_, operand.value, time, numbers);
        if (numbers.size() <= 2 && counted.insert(operand.name).second)
          steps.insert(steps.end(), numbers.begin(), numbers.end());
      } else if (!operand.value.is_number() || is_pointer) {
        continue;
      } else if (is_beside("*")) {
        factor = static_cast<int>(operand.value.content);
        const auto is_number = [&](size_t at) {
          return at < line.size() && is_index(key_of(line[at]));
        };
        // A function that serves both is handed a distance of 1 for a fish.
        const bool is_handed = operand.origin + 1 == trace_.frame(probe.frame).start;
        probe.is_far |= !is_number(first - 2) && !is_number(end + 1) && !(is_handed && factor == 1);
      } else if (is_beside("+") && counted.insert(operand.name).second) {
        bases.push_back(static_cast<int>(operand.value.content));
      }
    }
  }
  if (!is_scaled) {
    factor = 1;
    probe.is_far = false;
  }
  if (width_ > 0) {
    if (!bases.empty() && bases[0] >= 0) probe.from = {bases[0] / width_, bases[0] % width_};
    return;
  }
  if (bases.size() >= 2) probe.from = {bases[0], bases[1]};
  if (steps.size() < 2 || !factor) return;
  const Point step{steps[0] * *factor, steps[1] * *factor};
  if (probe.from && !probe.point) {
    probe.point = {probe.from->first + step.first, probe.from->second + step.second};
  } else if (probe.point && !probe.from) {
    probe.from = {probe.point->first - step.first, probe.point->second - step.second};
  }
}

/// The fish's probes are made on the lines that those of the first swim are. A function that only
/// looks may serve the shark too, so there the call tells.
void Probes::mark_fish(const Progress& progress, const Views& views) {
  const Swim& swim = progress[0];
  const size_t played = swim.shown.size();
  Time until = played > 0 ? swim.shown.back() : *progress.start();
  if (played < swim.turns.size()) {
    until = progress
                .first_move(swim.turns[played].before.grid,
                            played > 0 ? progress.stretch_end(until) : until)
                .value_or(played > 0 ? until : trace_.last());
  }
  std::set<std::pair<int, int>> sites;
  std::set<int> lines;
  for (const Probe& probe : between(-1, until)) {
    const Trace::Frame& frame = trace_.frame(probe.frame);
    // After a swim that ends too soon, the next to look is the shark.
    if (played >= kSide && probe.start > swim.shown.back() && frame.start < swim.shown[0] &&
        !sites.contains(probe.site) && trace_.step(swim.shown.back()).frame != probe.frame &&
        !lines.contains(probe.site.first)) {
      break;
    }
    sites.insert(probe.site);
    if (!views.changes(frame.start, frame.end).empty()) lines.insert(probe.site.first);
  }
  for (Probe& probe : probes_) {
    probe.is_fish =
        !probe.is_far && (sites.contains(probe.site) || lines.contains(probe.site.first));
  }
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
      if (!before.empty()) vote(before.back(), point_of(to), 4);
    }
  }
  const explain::FishTurn& first = progress[0].turns[0];
  const Cell from = *rules::find_fish(first.before.grid, first.fish);
  if (!probes_.empty()) {
    vote(probes_[0], point_ahead(from, number_of(first.before.grid[from].direction)), 2);
    // The fish that was eaten first may take a turn too.
    const Position& opening = tree[0].position;
    vote(probes_[0], point_ahead(opening.shark, number_of(opening.shark_direction)), 1);
  }
  const auto best = std::max_element(
      votes.begin(), votes.end(), [](auto& one, auto& other) { return one.second < other.second; });
  column_first_ = best->first.first;
  for (Probe& probe : probes_) {
    if (probe.point) probe.point = convert(*probe.point, best->first);
    if (probe.from) probe.from = convert(*probe.from, best->first);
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
