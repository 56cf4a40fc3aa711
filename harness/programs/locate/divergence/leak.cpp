// A value has leaked from another branch of the search. The two share an object that should have
// been copied, or the branch is not wholly taken back.

#include <algorithm>

#include "harness/programs/locate/divergence/criteria.h"

namespace sharkcheck::locating {
namespace {

/// The steps by which the other branch came to share the objects that hold the value.
struct Sharing {
  Steps shallow_copies;
  Steps aliases;
  Steps arguments;
};

/// Whether the write makes two views share an object that lies within them at `time`.
bool is_shallow_copy(const Timeline& run, const Trace::Write& write, Time time) {
  const auto owners = run.views.around(write.value.object(), write.time - 1);
  const auto sharers = run.views.around(write.object, time);
  return write.time > run.views.start() && !sharers.empty() &&
         std::ranges::any_of(owners, [&](const View* view) {
           return view->object != write.value.object() && std::ranges::count(sharers, view) == 0;
         });
}

Sharing sharing_of(const Timeline& run, const Provenance& value) {
  const View& view = *value.origin.view;
  std::vector<int> objects = {view.object};
  for (const auto* write :
       view.layout->path(run.trace, view.object, value.origin.index, value.written)) {
    if (write->value.object() >= 0) objects.push_back(write->value.object());
  }
  Sharing found;
  for (const int object : objects) {
    const std::vector<int>& references = run.trace.object(object).references;
    for (const int reference : references) {
      const Trace::Write& write = run.trace.write(reference);
      if (write.time > value.written || run.turn_at(write.time) != nullptr) continue;
      if (is_shallow_copy(run, write, value.written)) {
        prepend(found.shallow_copies, {{write.time}});
      } else if (object != view.object || write.time <= run.end_of(0) ||
                 reference == references[0]) {
        continue;
      } else if (run.trace.frame_at(write.time).start == write.time) {
        if (run.call_at(write.time) == write.time)
          found.arguments = run.code[run.trace.line(write.time)].takes_reference
                                ? Steps{{write.time}, {write.time - 1}}
                                : Steps{{write.time - 1}, {write.time}};
      } else if (!run.runs_in_swims(run.trace.line(write.time)) && !is_index(write.key)) {
        found.aliases.push_back({write.time});
      }
    }
  }
  return found;
}

/// A backup that carried the value is taken too late, or is one for all the levels of the search.
Steps spoilt_backup(const Timeline& run, const Provenance& value) {
  const auto backup = std::find_if(value.copies.rbegin(), value.copies.rend(), [&](auto copy) {
    return copy.view != value.copies[0].view && copy.view != value.origin.view;
  });
  if (backup == value.copies.rend()) return {};
  Steps steps = {{run.call_at(backup->time)}};
  const Trace::Object& object = run.trace.object(backup->view->object);
  if (object.birth < run.trace.frame(run.searcher_at(backup->time)).start &&
      !object.references.empty())
    prepend(steps, {{run.trace.write(object.references[0]).time}});
  return steps;
}

/// The step that begins to take back the bite at `time`, once the search below it has returned.
Steps undoing_of(const Timeline& run, Time time) {
  for (auto step = run.trace.next(run.call_at(time)); step; step = run.trace.next(*step)) {
    if (run.trace.step(*step).returned != run.searcher_at(*step - 1)) continue;
    const std::optional<Time> after = run.trace.next(*step);
    return after && !run.views.changes(*after - 1, *after).empty() ? Steps{{*after}} : Steps();
  }
  return {};
}

/// The steps after the swim of `node` that put back the view of the value, or else another view.
Steps restores(const Timeline& run, const Provenance& value, int node, bool is_own_view) {
  const int searcher = run.searcher_at(value.written);
  if (node == 0 || searcher == 0) return {};
  const int choice_loop = run.code[run.trace.line(run.trace.frame(searcher).start - 1)].loop;
  // Taking moves back one by one copies within the view.
  const bool is_undone = !value.copies.empty() && value.copies.back().view == value.origin.view;
  const Time until = is_undone ? value.copies.back().time : value.origin.time;
  return run.changes_in({value.written + 1, until}, [&](const Views::Change& change) {
    const Layout& layout = *change.view->layout;
    const auto regains = [&](const Grid& grid) {
      const int shown = layout.fish_shown(*change.entries, grid);
      return shown == grid.fish_count() && !change.view->shows(grid, change.time - 1);
    };
    const bool undoes_bite = !run.slicer.accesses(change.time).stores.empty() &&
                             run.code[run.trace.line(change.time)].loop == choice_loop;
    return (change.view == value.origin.view) == is_own_view && layout.aspect != Aspect::kAlive &&
           !undoes_bite && run.turn_at(change.time) == nullptr &&
           run.searcher_at(change.time) <= searcher &&
           (is_own_view || regains(run.tree[node].position.grid) ||
            regains(run.tree[run.tree[node].parent].swum.grid));
  });
}

}  // namespace

Steps leak_of(const Timeline& run, const Provenance& value, int node) {
  const Sharing sharing = sharing_of(run, value);
  const bool is_bite = run.turn_at(value.written) == nullptr;
  Steps steps = sharing.shallow_copies;
  append(steps, sharing.aliases);
  append(steps, is_bite ? undoing_of(run, value.written) : spoilt_backup(run, value));
  // One copy serves several branches.
  const Time birth = run.trace.object(value.origin.view->object).birth;
  if (birth > run.end_of(run.tree[node].parent) && birth < run.end_of(node).value_or(birth + 1) &&
      sharing.aliases.empty())
    steps.push_back({run.call_at(birth)});
  if (const Steps own = restores(run, value, node, true); !own.empty()) {
    // A loop that puts the view back stops short, or runs in the wrong order.
    Time step = own[0].time;
    while (run.code[run.trace.line(step)].loop == 0 && run.call_at(step) != step)
      step = run.trace.frame_at(step).start - 1;
    const int loop = run.code[run.trace.line(step)].loop;
    if (loop > 0 && own.size() > 1)
      steps.push_back({rounds_of(loop, step, run.trace, run.code)[0].from});
    append(steps, own);
  }
  // A restore that is missing belongs beside the others, or else after the call.
  for (const Slicer::Step& other : restores(run, value, node, false))
    steps.push_back({run.call_at(other.time)});
  append(steps, sharing.arguments);
  const int searcher = run.searcher_at(value.written);
  if (!run.trace.is_active(searcher, value.origin.time)) {
    const Time back = run.trace.frame(searcher).end + 1;
    append(steps, {{back}, {run.trace.next(back).value_or(back)}});
  }
  return steps;
}

}  // namespace sharkcheck::locating
