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

/// The look's entries that hold a number which is no part of a step in that direction.
Steps wrong_parts(const Timeline& run, const Look& look, Direction direction) {
  // A program may have the row's or the column's first.
  const Cell ahead = *rules::ahead(Cell::at(1, 1), direction);
  std::multiset<int64_t> due = {ahead.row() - 1, ahead.column() - 1};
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

/// A program with no tables has a function for the cell ahead. These are its returns of a pair.
Steps returns_of_cells(const Timeline& run, Span span) {
  Steps steps;
  for (Time time = span.until; time >= span.from; --time) {
    const int callee = run.trace.step(time).returned;
    const int pair = callee < 0 ? -1 : run.trace.frame(callee).result.object();
    if (pair >= 0 && run.trace.object(pair).slots.size() == 2) steps.push_back({time - 1});
  }
  return steps;
}

}  // namespace

Steps wrong_cell(const Timeline& run, const explain::FishTurn& turn, Span span) {
  const Grid& grid = turn.before.grid;
  Direction direction = grid[*rules::find_fish(grid, turn.fish)].direction;
  const Direction open = turn.after.grid[*rules::find_fish(turn.after.grid, turn.fish)].direction;
  const std::vector<Look> looks = looks_in(run, span);
  if (looks.empty()) return returns_of_cells(run, span);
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
