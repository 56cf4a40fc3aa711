// Where a store that is wrong, or missing, is likely to be.

#include <algorithm>

#include "harness/programs/locate/divergence/criteria.h"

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

Steps stores_in(const Timeline& run, Span span, const Entry& wrong) {
  Steps steps = stray_copy(run, span, wrong);
  for (Time time = span.until; time >= span.from; --time) {
    if (run.stores(time, *wrong.view, wrong.index) &&
        Entry{wrong.view, wrong.index, time}.value() == wrong.value())
      steps.push_back({time});
  }
  // A loop that fills the view stops short.
  const Steps own = run.changes_in(span, [&](auto change) { return change.view == wrong.view; });
  if (steps.empty() && own.size() > kFishCount / 2) {
    if (const auto loop = run.slicer.controller(own[0].time)) steps.push_back({*loop});
  }
  append(steps, run.changes_in(span, [&](const Views::Change& change) {
    const int before = change.view->at(change.time - 1)[wrong.index];
    return change.view->layout->by_cell == wrong.view->layout->by_cell &&
           before != (*change.entries)[wrong.index] && before != kUnknown;
  }));
  Steps any = run.changes_in(span, [](const Views::Change& /*any*/) { return true; });
  if (run.runs_in_swims(run.trace.line(span.until))) {
    std::ranges::reverse(any);
  } else {
    append(steps, own);
  }
  append(steps, any);
  return steps;
}

}  // namespace sharkcheck::locating
