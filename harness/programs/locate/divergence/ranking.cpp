#include <algorithm>
#include <cmath>

#include "harness/programs/locate/divergence/divergence.h"

namespace sharkcheck::locating {
namespace {

/// The branches that a turn takes: each line, with the one that it goes on to.
std::set<std::pair<int, int>> covered_in(const Trace& trace, Span span) {
  std::set<std::pair<int, int>> covered;
  for (Time time = span.from; time <= span.until; ++time)
    covered.emplace(trace.line(time), trace.line(trace.next(time).value_or(0)));
  return covered;
}

/// By line. With one wrong turn, Ochiai's formula is 1 / sqrt(1 + the right turns that cover it).
std::map<int, double> suspiciousness(const Timeline& run, Span wrong_turn) {
  constexpr size_t kMostTurns = 64;
  std::map<std::pair<int, int>, int> right_turns;
  for (const PlayedTurn& turn :
       std::span(run.turns()).first(std::min(run.turns().size(), kMostTurns))) {
    if (turn.span.until >= wrong_turn.from) break;
    for (const auto& element : covered_in(run.trace, turn.span)) ++right_turns[element];
  }
  std::map<int, double> scores;
  for (const auto& element : covered_in(run.trace, wrong_turn))
    scores[element.first] =
        std::max(scores[element.first], 1 / std::sqrt(1 + right_turns[element]));
  return scores;
}

/// A trace puts all of a table on the line where it begins.
int line_of(const Timeline& run, const Slicer::Step& step) {
  const int line = run.trace.line(step.time);
  const std::vector<int>& items = run.code[line].item_lines;
  const bool is_item = step.write != nullptr && items.size() >= kDirections &&
                       run.trace.object(step.write->object).slots.size() == items.size() &&
                       step.write->key >= 0 && step.write->key < std::ssize(items);
  return is_item ? items[step.write->key] : line;
}

/// Whether the step does nothing but hand on what a helper returns.
bool only_hands_on(const Timeline& run, Time time) {
  const int callee = run.trace.step(time).returned;
  return callee >= 0 && run.trace.frame(callee).result.is_number() &&
         run.searcher_at(time - 1) != callee &&
         std::ranges::all_of(run.slicer.accesses(time).reads, &Accesses::Read::is_address);
}

}  // namespace

std::vector<int> rank_lines(const Timeline& run, const Divergence& divergence) {
  Steps roots;
  std::set<int> lines;
  // The later a step is in the criterion, the farther it counts as.
  const auto add_root = [&](Slicer::Step step) {
    lines.insert(run.trace.line(step.time));
    step.distance = static_cast<int>(lines.size()) / 2;
    roots.push_back(step);
  };
  for (const Slicer::Step& step : divergence.criterion) {
    if (only_hands_on(run, step.time))
      add_root(run.slicer.dependences(step, Slicer::Reach::kValues)[0]);
    add_root(step);
  }
  const int first_line = roots.empty() ? 0 : run.trace.line(roots[0].time);
  const Span turn = divergence.wrong_turn;
  for (Time time = turn.until; time >= turn.from; --time) {
    if (run.is_test(time) || !run.views.changes(time - 1, time).empty()) add_root({time});
  }
  Steps slice = run.slicer.slice(roots, Slicer::Reach::kAll,
                                 [&](const Slicer::Step& step) { return step.time < turn.from; });
  std::map<int, double> scores = suspiciousness(run, turn);
  std::ranges::stable_sort(slice, {}, [&](const Slicer::Step& step) {
    const int line = run.trace.line(step.time);
    return std::tuple(line != first_line, -scores[line], step.distance);
  });
  std::vector<int> ranked;
  for (const Slicer::Step& step : slice) {
    const int line = line_of(run, step);
    if (line > 0 && std::ranges::count(ranked, line) == 0) ranked.push_back(line);
  }
  return ranked;
}

}  // namespace sharkcheck::locating
