// Where a store that is wrong, or missing, is likely to be.

#include <algorithm>

#include "harness/programs/locate/divergence/divergence.h"

namespace sharkcheck::locating {

Steps stray_copy(const Timeline& run, Span span, const Entry& wrong) {
  const std::vector<Key>& field = wrong.view->layout->field;
  for (Time time = span.from; time <= span.until && !field.empty() && !is_index(field.back());
       ++time) {
    for (const auto& [object, key] : run.slicer.accesses(time).stores) {
      if (key != field.back() || object < 0 || !run.views.around(object, span.until).empty() ||
          !run.views.around(object, time).empty() || run.trace.object(object).references.empty())
        continue;
      return {{run.trace.write(run.trace.object(object).references[0]).time}};
    }
  }
  return {};
}

Steps skipping_tests(const Timeline& run, Span span, const View& view) {
  Steps steps;
  std::set<int> lines;
  for (Time time = span.until; time >= span.from; --time) {
    const Code::Line& test = run.code[run.trace.line(time)];
    const auto is_of_view = [&](const std::string& name) {
      const Trace::Write* variable = run.trace.variable(key_of(name), time, time);
      const std::vector<Key>& field = view.layout->field;
      return variable != nullptr ? variable->value.object() == view.object &&
                                       (field.empty() || is_index(field.back()))
                                 : std::ranges::count(field, key_of(name)) > 0;
    };
    const int next = run.trace.line(run.trace.next(time).value_or(0));
    const bool is_skipped = (next > test.governs_until || next < run.trace.line(time)) &&
                            run.trace.writes(time).empty();
    if (lines.insert(run.trace.line(time)).second && is_skipped &&
        std::ranges::any_of(test.stored, is_of_view))
      steps.push_back({time});
  }
  return steps;
}

Steps stores_in(const Timeline& run, Span span, const Entry& wrong) {
  const auto changes_entry = [&](const Views::Change& change) {
    const int before = change.view->at(change.time - 1)[wrong.index];
    return before != (*change.entries)[wrong.index] && before != kUnknown;
  };
  Steps steps = stray_copy(run, span, wrong);
  for (Time time = span.until; time >= span.from; --time) {
    if (stores(run, time, wrong) && Entry{wrong.view, wrong.index, time}.value() == wrong.value())
      steps.push_back({time});
  }
  // A loop that fills the view stops short, or a test skips the line that would store the entry.
  const Steps own = changes_in(run, span, [&](auto change) { return change.view == wrong.view; });
  if (steps.empty() && own.size() > kFishCount / 2) {
    if (const auto loop = run.slicer.controller(own[0].time)) steps.push_back({*loop});
  }
  append(steps, changes_in(run, span, [&](const Views::Change& change) {
           return change.view->is_like(*wrong.view) && changes_entry(change);
         }));
  if (steps.empty()) steps = skipping_tests(run, span, *wrong.view);
  append(steps, changes_in(run, span, [&](const Views::Change& change) {
           return change.view->layout->by_cell == wrong.view->layout->by_cell &&
                  changes_entry(change);
         }));
  if (!run.runs_in_swims(run.trace.line(span.until))) append(steps, own);
  Steps any = changes_in(run, span, [](const Views::Change& /*any*/) { return true; });
  if (run.runs_in_swims(run.trace.line(span.until))) std::ranges::reverse(any);
  append(steps, any);
  return steps;
}

}  // namespace sharkcheck::locating
