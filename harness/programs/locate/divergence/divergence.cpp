#include "harness/programs/locate/divergence/divergence.h"

#include <algorithm>
#include <tuple>

namespace sharkcheck::locating {
namespace {

/// The swim whose choices are being tried at `span`: that of the innermost frame which is choosing.
int choosing_node(const Timeline& run, Span span) {
  const std::vector<const View*> used = run.views_used(span);
  std::vector<int> nodes;
  for (int node = 0; node < run.tree.size(); ++node) {
    if (run.end_of(node)) nodes.push_back(node);
  }
  return std::ranges::max(nodes, {}, [&](int node) {
    const int chooser = run.chooser_of(node);
    const bool has_choice_left = std::ranges::any_of(run.tree[node].children(),
                                                     [&](int child) { return !run.end_of(child); });
    return std::tuple(run.trace.is_active(chooser, span.from) ? chooser : -1,
                      -misfit(used, span.from - 1, run.tree[node].swum.grid) / kTellingFish,
                      has_choice_left, *run.end_of(node));
  });
}

/// The entries of the views in use that wrong a fish both after the swim of `node` and after each
/// of its bites.
std::vector<Entry> wrong_entries(const Timeline& run, int node, Span span) {
  std::vector<Entry> wrong;
  for (const View* view : run.views_used(span)) {
    for (int index = 0; index < kCells; ++index) {
      const Entry entry{view, index, span.from - 1};
      const auto is_wrong_after = [&](int child) {
        return entry.wrongs_a_fish(run.tree[child].position.grid);
      };
      if (entry.wrongs_a_fish(run.tree[node].swum.grid) &&
          std::ranges::all_of(run.tree[node].children(), is_wrong_after))
        wrong.push_back(entry);
    }
  }
  return wrong;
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

/// The swim whose first turn is `span` starts from a state that no bite leaves.
Divergence wrong_start(const Timeline& run, Span span) {
  const int parent = choosing_node(run, span);
  if (std::optional<Divergence> earlier = wrong_heading(run, parent)) return *earlier;
  const std::optional<int> bite = nearest_bite(run, parent, span);
  Divergence found{.node = parent, .criterion = {{span.until}}};
  if (bite) {
    found = wrong_turn(run, {*bite, 0, span});
  } else if (const std::vector<Entry> wrong = wrong_entries(run, parent, span); !wrong.empty()) {
    found = traced_to_origin(run, {Divergence::Kind::kChoice, parent}, wrong);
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

/// The program dies, or is stopped, outside a swim.
Divergence death(const Timeline& run) {
  const Span last{run.trace.last(), run.trace.last()};
  if (!run.end_of(0)) return {.criterion = {{last.from}}};
  const int node = choosing_node(run, last);
  std::vector<Entry> wrong = wrong_entries(run, node, last);
  std::erase_if(
      wrong, [&](const Entry& entry) { return !run.reads(last.from, *entry.view, entry.index); });
  if (wrong.empty()) return {.node = node, .criterion = {{last.from}}};
  return traced_to_origin(run, {Divergence::Kind::kChoice, node, 0, {}, false}, wrong);
}

/// For a step that dies of an index that is out of range: where the index came from, if it is the
/// input's, or else where the table was made.
Steps out_of_range(const Timeline& run, Time time) {
  const auto& missing = run.slicer.accesses(time).missing;
  if (missing.empty()) return {};
  const Value index{Value::Kind::kNumber, missing[0].second};
  const auto is_other = [&](const Slicer::Step& step) {
    return step.distance > 0 && step.value != index;
  };
  Steps carried = run.slicer.slice({{time}}, Slicer::Reach::kAll, is_other);
  std::erase_if(carried, is_other);
  const auto input = std::ranges::find_if(carried, [&](const Slicer::Step& step) {
    return step.write != nullptr && !run.views.around(step.write->object, time).empty();
  });
  if (input != carried.end()) {
    // A direction that is turned too far should have been wrapped round.
    const View& view = *run.views.around(input->write->object, time)[0];
    Steps steps =
        input->time < run.views.start() ? Steps() : skipping_tests(run, {input->time, time}, view);
    steps.push_back(*input);
    return steps;
  }
  const bool is_direction = std::ssize(run.trace.object(missing[0].first).slots) <= kDirections + 1;
  return {is_direction ? carried.back() : Slicer::Step{run.trace.object(missing[0].first).birth}};
}

/// The first bite that the program leaves out on the way to a better score than its answer.
std::optional<int> best_missed_bite(const Timeline& run, int64_t answer) {
  std::optional<int> missed;
  for (int node = 1; node < run.tree.size(); ++node) {
    const int best = run.tree[node].score + run.tree[node].value;
    if (!run.is_reached(node) || run.end_of(node) || best <= answer) continue;
    answer = best;
    missed = node;
  }
  return missed;
}

}  // namespace

std::optional<Divergence> find_divergence(const Timeline& run, std::optional<int64_t> answer) {
  const Time last = run.trace.last();
  const bool dies = !answer && (!run.trace.death().empty() || run.trace.is_cut_short());
  if (const std::optional<Turn>& turn = run.wrong_turn(); turn || dies) {
    Divergence found = !turn             ? death(run)
                       : turn->node >= 0 ? wrong_turn(run, *turn)
                                         : wrong_start(run, turn->span);
    if (dies && !found.wrong && (!turn || turn->span.until == last))
      prepend(found.criterion, out_of_range(run, last));
    found.is_route_shown &= run.tree[found.node].position.grid.fish_count() >= kTellingFish;
    return found;
  }
  if (answer == run.tree.answer()) return std::nullopt;
  if (!run.end_of(0) && run.tree.size() > 1 && answer < run.tree.answer()) return missed_swim(run);
  const std::optional<int> missed = answer ? best_missed_bite(run, *answer) : std::nullopt;
  return missed ? missed_bite(run, *missed) : wrong_score(run, answer);
}

}  // namespace sharkcheck::locating
