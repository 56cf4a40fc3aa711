// Finds the decision by which the shark passes a legal bite by, or makes one that is not.

#include <algorithm>

#include "harness/programs/locate/divergence/divergence.h"

namespace sharkcheck::locating {
namespace {

/// The last of `steps` that reads what is on `cell`, other than to copy it.
std::optional<Entry> look_at(const Timeline& run, std::span<const Time> steps, int node,
                             Cell cell) {
  const Grid& grid = run.tree[node].swum.grid;
  for (auto time = steps.rbegin(); time != steps.rend(); ++time) {
    const Code::Line& line = run.code[run.trace.line(*time)];
    const Accesses& accesses = run.slicer.accesses(*time);
    if (!accesses.stores.empty() && (line.is_loop || !line.is_test())) continue;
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

/// The last test of a search that the chooser calls after `since`, and that returns before a swim.
std::optional<Time> early_return(const Timeline& run, std::span<const Time> steps, int chooser,
                                 Time since) {
  for (auto time = steps.rbegin(); time != steps.rend() && *time > since; ++time) {
    const int frame = run.trace.step(*time).frame;
    if (frame != chooser && frame == run.searcher_at(*time) && run.is_test(*time)) return *time;
  }
  return std::nullopt;
}

/// When the shark last looks along its line on the way to the bite `node`.
std::optional<Time> farthest_look(const Timeline& run, std::span<const Time> steps, int node) {
  const Position& swum = run.tree[run.tree[node].parent].swum;
  std::optional<Time> time;
  for (const Cell cell : explain::cells_ahead(swum)) {
    if (const auto look = look_at(run, steps, run.tree[node].parent, cell)) time = look->time + 1;
    if (cell == run.tree[node].position.shark) break;
  }
  return time;
}

}  // namespace

std::optional<Divergence> wrong_heading(const Timeline& run, int node) {
  const GameTree::Node& bite = run.tree[node];
  if (node == 0) return std::nullopt;
  const Grid& grid = run.tree[bite.parent].swum.grid;
  const auto swim = std::ranges::find(run.turns(), node, &Turn::node);
  if (swim == run.turns().end()) return std::nullopt;
  for (Time time = swim->span.from - 1; time > (swim - 1)->span.until; --time) {
    for (const View* view : run.views_used({time, time})) {
      const Entry entry{view, view->layout->entry_of(grid, bite.position.shark), time - 1};
      if (view->layout->aspect == Aspect::kDirection && entry.value() != kUnknown &&
          entry.wrongs_a_fish(grid) && run.reads(time, *view, entry.index))
        return traced_to_origin(run, {Divergence::Kind::kChoice, bite.parent, 0, entry, false},
                                {entry});
    }
  }
  return std::nullopt;
}

Steps wrong_aim(const Timeline& run, int node, Time time) {
  const GameTree::Node& bite = run.tree[node];
  const Time since = node == 0 ? *run.views.start() : *run.end_of(bite.parent);
  const auto is_early = [&](const Slicer::Step& step) {
    return step.time < since || run.turn_at(step.time) != nullptr;
  };
  Steps behind = run.slicer.slice({{time}}, Slicer::Reach::kAll, is_early);
  std::erase_if(behind, is_early);
  const auto aim =
      std::ranges::find_if(behind, [&](auto step) { return !run.steps_read(step.time).empty(); });
  const auto first_turn = std::ranges::find(run.turns(), node, &Turn::node);
  if (aim == behind.end() || first_turn == run.turns().end()) return {};
  const Time swim = first_turn->span.from;
  // The cell is chosen before the fish have swum.
  if (aim->time < swim) return {{run.call_at(aim->time)}};
  // The index into the table is a direction. It should be the prey's, as the program counts them.
  Steps indices;
  for (const Accesses::Read& read : run.slicer.accesses(aim->time).reads) {
    const Value index = read.write->value;
    if (!read.is_address || !index.is_number() ||
        index.content != run.steps_read(aim->time)[0]->key)
      continue;
    const auto is_right = [&](const View& view) {
      return view.layout->aspect == Aspect::kDirection && view.readings.size() > 1 &&
             view.layout->decode(index) == number_of(bite.position.shark_direction);
    };
    if (std::ranges::any_of(run.views.all(), is_right)) return {*aim};
    indices.push_back({read.write->time, index, 0, read.write});
  }
  Steps steps = run.slicer.slice(indices, Slicer::Reach::kValues, is_early);
  std::erase_if(steps, [&](const Slicer::Step& step) {
    // A step that copies a whole record has no say in it.
    return is_early(step) || !step.value.is_number() || run.call_at(step.time) != step.time ||
           std::ranges::count(run.slicer.accesses(step.time).results, step.value,
                              &Accesses::Result::value) == 0;
  });
  std::ranges::stable_sort(steps, {}, [&](const Slicer::Step& step) {
    return step.time > swim ? -step.time : step.distance;
  });
  steps.push_back(*aim);
  return steps;
}

Divergence missed_swim(const Timeline& run) {
  Divergence found;
  for (Time time = run.trace.last(); time > run.views.start(); --time) {
    if (run.code[run.trace.line(time)].guards_jump) found.criterion.push_back({time});
  }
  return found;
}

Divergence missed_bite(const Timeline& run, int node) {
  const GameTree::Node& bite = run.tree[node];
  const Position& swum = run.tree[bite.parent].swum;
  const int chooser = run.chooser_of(bite.parent);
  const std::vector<Time> steps = run.choice_of(bite.parent);
  if (std::optional<Divergence> earlier = wrong_heading(run, bite.parent)) return *earlier;
  const std::optional<Entry> look = look_at(run, steps, bite.parent, bite.position.shark);
  if (look && look->wrongs_a_fish(swum.grid))
    return traced_to_origin(run, {Divergence::Kind::kChoice, bite.parent, 0, {}, false}, {*look});

  Divergence found{Divergence::Kind::kMissedBite, node};
  Steps& criterion = found.criterion;
  if (const auto test = look ? early_return(run, steps, chooser, look->time) : std::nullopt)
    criterion.push_back({*test});
  // A loop is left after an earlier bite, a test refuses the prey, or a loop is left before it.
  const std::optional<Time> reached = farthest_look(run, steps, node);
  for (const int sibling : run.tree[bite.parent].children()) {
    const std::optional<Time> end = run.end_of(sibling);
    if (end && run.trace.is_active(chooser, *end) && *end >= reached &&
        run.chooser_of(sibling) != chooser)
      add_exits(run, run.trace.step_in(chooser, *end), chooser, criterion);
  }
  const auto is_test = [&](Time time) { return run.is_test(time); };
  const auto aims = [&](Time time) { return !run.steps_read(time).empty(); };
  if (look) {
    const auto test =
        std::find_if(std::ranges::upper_bound(steps, look->time), steps.end(), is_test);
    // A prey that is put on a list is not refused there.
    const auto is_listed = [&](Time time) {
      return std::ranges::any_of(run.trace.writes(time),
                                 [&](const Trace::Write& write) { return is_index(write.key); });
    };
    if (test != steps.end() && !is_listed(*test) &&
        !is_listed(run.trace.next(*test).value_or(*test)))
      criterion.push_back({*test});
  } else if (reached) {
    add_exits(run, *reached, chooser, criterion);
  } else if (const auto aim = std::ranges::find_if(steps, aims); aim != steps.end()) {
    const Steps behind = wrong_aim(run, bite.parent, *aim);
    if (behind.size() > 1) prepend(criterion, behind);
  }
  for (auto time = steps.rbegin(); time != steps.rend(); ++time) {
    if (is_test(*time)) criterion.push_back({*time});
  }
  return found;
}

}  // namespace sharkcheck::locating
