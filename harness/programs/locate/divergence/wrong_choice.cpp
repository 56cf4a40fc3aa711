// Finds the decision by which the shark passes a legal bite by, or makes one that is not.

#include <algorithm>

#include "harness/programs/locate/divergence/criteria.h"

namespace sharkcheck::locating {
namespace {

/// The swim whose choices are being tried at `time`: the last of the innermost frame that chooses.
int choosing_node(const Timeline& run, Time time) {
  std::vector<int> nodes;
  for (int node = 0; node < run.tree.size(); ++node) {
    if (run.end_of(node)) nodes.push_back(node);
  }
  return std::ranges::max(nodes, {}, [&](int node) {
    const int chooser = run.chooser_of(node);
    return std::pair(run.trace.is_active(chooser, time) ? chooser : -1, *run.end_of(node));
  });
}

/// The bite after the swim of `node` that the state at `span` fits best. One not yet played leads.
std::optional<int> nearest_bite(const Timeline& run, int node, Span span) {
  const auto bites = run.tree[node].children();
  // The swim after the last fish is eaten has no turns to hold anything against.
  if (bites.empty() || run.tree[node].swum.grid.fish_count() == 1) return std::nullopt;
  const std::vector<const View*> used = run.views_used(span);
  return std::ranges::min(bites, {}, [&](int bite) {
    return std::pair(run.end_of(bite).has_value(),
                     misfit(used, span.from - 1, run.tree[bite].position.grid));
  });
}

/// The entry that the shark takes its direction from at the bite `node`, if that is wrong.
std::optional<Entry> wrong_heading(const Timeline& run, int node) {
  const auto swim = std::ranges::find(run.turns(), node, &PlayedTurn::node);
  if (node == 0 || swim == run.turns().end()) return std::nullopt;
  const Grid& grid = run.tree[run.tree[node].parent].swum.grid;
  for (Time time = swim->span.from - 1; time > (swim - 1)->span.until; --time) {
    for (const View* view : run.views_used({time, time})) {
      const Entry entry{view, view->layout->entry_of(grid, run.tree[node].position.shark),
                        time - 1};
      if (view->layout->aspect == Aspect::kDirection && entry.value() != kUnknown &&
          entry.wrongs_a_fish(grid) && run.reads(time, *view, entry.index))
        return entry;
    }
  }
  return std::nullopt;
}

/// The shark's choice after the swim of `node` finds those entries.
Divergence wrong_choice(const Timeline& run, int node, const std::vector<Entry>& wrong) {
  return traced_to_origin(run, {Divergence::Kind::kChoice, node, 0, {}, false}, wrong);
}

/// The step `aim` looks up the shark's direction in a table. If that is not the direction of the
/// prey at `node`, as the program counts them, these are the steps that handed it on.
Steps sources_of_direction(const Timeline& run, int node, Time aim,
                           const std::function<bool(const Slicer::Step&)>& is_sharks) {
  Steps indices;
  for (const Accesses::Read& read : run.slicer.accesses(aim).reads) {
    const Value index = read.write->value;
    if (!read.is_address || !index.is_number() || index.content != run.table_reads(aim)[0]->key)
      continue;
    const auto is_right = [&](const View& view) {
      return view.layout->aspect == Aspect::kDirection && view.readings.size() > 1 &&
             view.layout->decode(index) == number_of(run.tree[node].position.shark_direction);
    };
    if (std::ranges::any_of(run.views.all(), is_right)) return {};
    indices.push_back({read.write->time, index, 0, read.write});
  }
  Steps steps = run.slicer.slice_within(indices, Slicer::Reach::kValues, is_sharks);
  std::erase_if(steps, [&](const Slicer::Step& step) {
    // A step that copies a whole record has no say in it.
    return !step.value.is_number() || run.call_at(step.time) != step.time ||
           std::ranges::count(run.slicer.accesses(step.time).results, step.value,
                              &Accesses::Result::value) == 0;
  });
  std::ranges::stable_sort(steps, {}, [&](const Slicer::Step& step) {
    return step.time > run.end_of(node) ? -step.time : step.distance;
  });
  return steps;
}

/// The step `time` bites a cell that is not due after the swim of `node`. Gives the step that reads
/// the shark's direction for it, or the call that does so before the fish have swum.
Steps wrong_aim(const Timeline& run, int node, Time time) {
  const Time since = node == 0 ? *run.views.start() : *run.end_of(run.tree[node].parent);
  const auto is_sharks = [&](const Slicer::Step& step) {
    return step.time >= since && run.turn_at(step.time) == nullptr;
  };
  for (const Slicer::Step& step :
       run.slicer.slice_within({{time}}, Slicer::Reach::kAll, is_sharks)) {
    if (run.table_reads(step.time).empty()) continue;
    if (step.time < run.end_of(node)) return {{run.call_at(step.time)}};
    Steps steps = sources_of_direction(run, node, step.time, is_sharks);
    steps.push_back(step);
    return steps;
  }
  return {};
}

/// The last of `steps` that reads what is on `cell`, other than to copy it.
std::optional<Entry> look_at(const Timeline& run, std::span<const Time> steps, int node,
                             Cell cell) {
  const Grid& grid = run.tree[node].swum.grid;
  for (auto time = steps.rbegin(); time != steps.rend(); ++time) {
    const Code::Line& line = run.code[run.trace.line(*time)];
    if (!run.slicer.accesses(*time).stores.empty() && (line.is_loop || !line.is_test())) continue;
    for (const View* view : run.views_used({*time, *time})) {
      const Layout& layout = *view->layout;
      if (layout.aspect == Aspect::kDirection || (!layout.by_cell && !grid[cell].has_fish()))
        continue;
      // A copy that has been made for a bite is no longer the shark's to choose from.
      if (view->readings[0].time > run.end_of(node)) continue;
      if (run.reads(*time, *view, layout.entry_of(grid, cell)))
        return Entry{view, layout.entry_of(grid, cell), *time - 1};
    }
  }
  return std::nullopt;
}

/// The exits of the loops that are running at `time`, from its own frame out to `outermost`.
void add_exits(const Timeline& run, Time time, int outermost, Steps& steps) {
  for (int frame = run.trace.step(time).frame; frame >= outermost;
       frame = run.trace.frame(frame).caller) {
    const Time step = run.trace.step_in(frame, time);
    const int loop = run.code[run.trace.line(step)].loop;
    if (loop > 0)
      steps.push_back(
          {run.trace.step_in(frame, rounds_of(loop, step, run.trace, run.code).back().until)});
  }
}

}  // namespace

Divergence wrong_bite(const Timeline& run, Span span) {
  const int parent = choosing_node(run, span.from);
  if (const auto heading = wrong_heading(run, parent))
    return wrong_choice(run, run.tree[parent].parent, {*heading});
  const std::optional<int> bite = nearest_bite(run, parent, span);
  Divergence found{.node = parent, .criterion = {{span.until}}};
  if (bite) {
    found = wrong_turn(run, {*bite, 0, span});
  } else if (run.tree[parent].child_count == 0) {
    const Grid& grid = run.tree[parent].swum.grid;
    std::vector<Entry> wrong = entries_of(run.views_used(span), span.from - 1);
    std::erase_if(wrong, [&](const Entry& entry) { return !entry.wrongs_a_fish(grid); });
    if (!wrong.empty()) found = wrong_choice(run, parent, wrong);
  }
  found.is_route_shown = found.kind == Divergence::Kind::kTurn && found.node != bite;
  const bool takes_fish = found.wrong && found.cause == Divergence::Cause::kMiswritten &&
                          (found.wrong->value() <= 0 || !found.wrong->view->layout->by_cell);
  if (found.wrong && !takes_fish) return found;
  // The shark bites where it may not, or where there is no fish.
  const Time time =
      takes_fish ? found.criterion[0].time : run.views.changes(-1, span.from - 1).back().time;
  prepend(found.criterion, wrong_aim(run, parent, time));
  return found;
}

Steps early_exits(const Timeline& run) {
  Steps tests;
  for (Time time = run.trace.last(); time > run.views.start(); --time) {
    if (run.code[run.trace.line(time)].guards_jump) tests.push_back({time});
  }
  return tests;
}

Divergence missed_bite(const Timeline& run, int node) {
  const int parent = run.tree[node].parent;
  const Position& swum = run.tree[parent].swum;
  const int chooser = run.chooser_of(parent);
  const std::vector<Time> steps = run.choice_of(parent);
  // The shark's look at the prey, and its farthest look on the way there.
  std::optional<Entry> prey, farthest;
  for (const Cell cell : explain::cells_ahead(swum)) {
    prey = look_at(run, steps, parent, cell);
    if (prey) farthest = prey;
    if (cell == run.tree[node].position.shark) break;
  }
  if (prey && prey->wrongs_a_fish(swum.grid)) return wrong_choice(run, parent, {*prey});

  // A loop is left after an earlier bite, a test refuses the prey, or a loop is left before it.
  Steps criterion;
  for (const int sibling : run.tree[parent].children()) {
    const std::optional<Time> end = run.end_of(sibling);
    if (end && run.trace.is_active(chooser, *end) && run.chooser_of(sibling) != chooser &&
        (!farthest || *end > farthest->time))
      add_exits(run, run.trace.step_in(chooser, *end), chooser, criterion);
  }
  Steps tests;
  for (auto time = steps.rbegin(); time != steps.rend(); ++time) {
    if (run.is_test(*time)) tests.push_back({*time});
  }
  if (prey) {
    const auto test = std::find_if(tests.rbegin(), tests.rend(),
                                   [&](const auto& step) { return step.time > prey->time; });
    if (test != tests.rend()) criterion.push_back(*test);
  } else if (farthest) {
    add_exits(run, farthest->time + 1, chooser, criterion);
  }
  append(criterion, tests);
  return {.kind = Divergence::Kind::kMissedBite, .node = node, .criterion = criterion};
}

}  // namespace sharkcheck::locating
