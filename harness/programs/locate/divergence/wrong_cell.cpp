// Lays the directions that a fish tries on its turn beside those that the rules try, to find the
// decision that sends it to a wrong cell.

#include <algorithm>

#include "harness/programs/locate/divergence/criteria.h"
#include "oracle/rules.h"

namespace sharkcheck::locating {
namespace {

/// The program reads the step for one direction from its tables.
struct Look {
  Key index;
  /// From its first step that does, up to the next look.
  Span span;
  std::set<const Trace::Write*> entries;
};

std::vector<Look> looks_in(const Timeline& run, Span span) {
  std::vector<Look> looks;
  for (Time time = span.from; time <= span.until; ++time) {
    for (const Trace::Write* entry : run.table_reads(time)) {
      if (looks.empty() || looks.back().index != entry->key) looks.push_back({entry->key, {time}});
      looks.back().entries.insert(entry);
    }
    if (!looks.empty()) looks.back().span.until = time;
  }
  return looks;
}

/// A program may have the row's or the column's first.
std::multiset<int64_t> parts_of(Direction direction) {
  const Cell ahead = *rules::ahead(Cell::at(1, 1), direction);
  return {ahead.row() - 1, ahead.column() - 1};
}

/// The look's entries that hold a number which is no part of a step in that direction.
Steps wrong_parts(const Timeline& run, const Look& look, Direction direction) {
  std::multiset<int64_t> due = parts_of(direction);
  Steps wrong;
  int count = 0;
  for (const Trace::Write* entry : look.entries) {
    const auto check = [&](Value part) {
      ++count;
      if (due.extract(part.content).empty()) wrong.push_back({entry->time, {}, 0, entry});
    };
    const int pair = entry->value.object();
    if (pair < 0) check(entry->value);
    for (size_t at = 0; pair >= 0 && at < run.trace.object(pair).slots.size(); ++at)
      check(run.trace.value(pair, run.trace.object(pair).slots[at].key, look.span.from));
  }
  return count == 2 ? wrong : Steps();
}

/// The tests of the cell that the look gives, the last first.
Steps tests_of(const Timeline& run, const Look& look) {
  Steps tests;
  const auto is_coordinate = [&](const Slicer::Step& step) {
    return look.span.has(step.time) && !run.table_reads(step.time).empty();
  };
  const auto is_outside = [&](const Slicer::Step& step) { return !look.span.has(step.time); };
  for (Time time = look.span.until; time >= look.span.from; --time) {
    if (!run.is_test(time)) continue;
    Steps behind = {{time}};
    for (const auto& read : run.slicer.accesses(time).reads)
      run.slicer.add_writers(*read.write, time, behind);
    if (std::ranges::any_of(run.slicer.slice(behind, Slicer::Reach::kValues, is_outside),
                            is_coordinate))
      tests.push_back({time});
  }
  return tests;
}

/// The steps since `since` that worked out the index of the look.
Steps turning_of(const Timeline& run, const Look& look, Time since) {
  Steps steps = run.slicer.dependences({look.span.from}, Slicer::Reach::kAll);
  std::erase_if(steps, [&](const Slicer::Step& step) {
    return step.write == nullptr || step.write->value != Value{Value::Kind::kNumber, look.index};
  });
  return run.slicer.slice_within(steps, Slicer::Reach::kValues,
                                 [&](const Slicer::Step& step) { return step.time > since; });
}

/// The two parts of the step that a call takes, if it returns a pair: that itself, or else how far
/// it is from the call's first two numbers.
std::optional<std::multiset<int64_t>> step_of(const Trace& trace, const Trace::Frame& call) {
  const int pair = call.result.object();
  if (pair < 0 || trace.object(pair).slots.size() != 2) return std::nullopt;
  std::vector<int64_t> from;
  for (const Trace::Write& argument : trace.writes(call.start)) {
    if (argument.object == call.variables && argument.value.is_number())
      from.push_back(argument.value.content);
  }
  std::multiset<int64_t> parts;
  for (size_t at = 0; at < 2; ++at) {
    const int64_t part = trace.value(pair, trace.object(pair).slots[at].key, call.end).content;
    parts.insert(static_cast<int>(part) -
                 static_cast<int64_t>(from.size() > 2 ? static_cast<int>(from[at]) : 0));
  }
  return parts;
}

/// A program with no tables has a function for the cell ahead. This is its first wrong return.
Steps wrong_return(const Timeline& run, Span span, Direction direction) {
  for (Time time = span.from; time <= span.until; ++time) {
    const int callee = run.trace.step(time).returned;
    const auto step = callee < 0 ? std::nullopt : step_of(run.trace, run.trace.frame(callee));
    if (!step) continue;
    if (*step != parts_of(direction)) return {{time - 1}};
    direction = rules::turned(direction);
  }
  return {};
}

}  // namespace

Steps wrong_cell(const Timeline& run, const explain::FishTurn& turn, Span span) {
  const Grid& grid = turn.before.grid;
  Direction direction = grid[*rules::find_fish(grid, turn.fish)].direction;
  const Direction open = turn.after.grid[*rules::find_fish(turn.after.grid, turn.fish)].direction;
  const std::vector<Look> looks = looks_in(run, span);
  if (looks.empty()) return wrong_return(run, span, direction);
  for (size_t at = 0; at < looks.size(); ++at, direction = rules::turned(direction)) {
    const Look& look = looks[at];
    Steps tables;
    for (const Trace::Write* entry : look.entries) tables.push_back({entry->time, {}, 0, entry});
    if (Steps wrong = wrong_parts(run, look, direction); !wrong.empty()) {
      append(wrong, tables);
      // An entry that follows the last one is wrong in itself. Any other is wrongly chosen.
      if (at == 0 || look.index != looks[at - 1].index + 1)
        prepend(wrong, turning_of(run, look, at > 0 ? looks[at - 1].span.from : span.from));
      return wrong;
    }
    if (direction != open && at + 1 < looks.size()) continue;
    // The open cell is refused, or a blocked one is taken.
    Steps steps = tests_of(run, look);
    append(steps, tables);
    return steps;
  }
  return {};
}

}  // namespace sharkcheck::locating
