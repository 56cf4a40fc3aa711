#include <algorithm>

#include "harness/programs/locate/divergence/criteria.h"

namespace sharkcheck::locating {
namespace {

/// For a step that dies of an index that is out of range: the last test that let the index pass and
/// the steps that carried it, the farthest first. Or else the step that made a table too short.
Steps out_of_range(const Timeline& run, Time time) {
  const auto& missing = run.slicer.accesses(time).missing;
  if (missing.empty()) return {};
  const Trace::Object& table = run.trace.object(missing[0].first);
  const Value index{Value::Kind::kNumber, missing[0].second};
  if (std::ssize(table.slots) > kDirections + 1 && index.content > 0) return {{table.birth}};
  Steps carried = run.slicer.slice_within({{time, index}}, Slicer::Reach::kAll,
                                          [&](const auto& step) { return step.value == index; });
  const auto is_index_read = [&](const Accesses::Read& read) {
    return std::ranges::count(carried, read.write, &Slicer::Step::write) > 0;
  };
  std::ranges::reverse(carried);
  for (Time test = time - 1; test > carried[0].time; --test) {
    if (!run.is_test(test) || std::ranges::none_of(run.slicer.accesses(test).reads, is_index_read))
      continue;
    prepend(carried, {{test}});
    break;
  }
  return carried;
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
  if (const std::optional<PlayedTurn>& turn = run.wrong_turn(); turn || dies) {
    Divergence found;
    if (turn) found = turn->node >= 0 ? wrong_turn(run, *turn) : wrong_bite(run, turn->span);
    if (dies && !found.wrong && (!turn || turn->span.until == last)) {
      prepend(found.criterion, {{last}});
      prepend(found.criterion, out_of_range(run, last));
    }
    found.is_route_shown &= run.tree[found.node].position.grid.fish_count() >= kTellingFish;
    return found;
  }
  if (answer == run.tree.answer()) return std::nullopt;
  if (!run.end_of(0) && run.tree.size() > 1 && answer < run.tree.answer())
    return Divergence{.criterion = early_exits(run)};
  const std::optional<int> missed = answer ? best_missed_bite(run, *answer) : std::nullopt;
  return missed ? missed_bite(run, *missed) : wrong_score(run, answer);
}

}  // namespace sharkcheck::locating
