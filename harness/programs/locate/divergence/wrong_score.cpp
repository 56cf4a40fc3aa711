// Follows the printed number back through the sums that made it.

#include <algorithm>

#include "harness/programs/locate/divergence/divergence.h"

namespace sharkcheck::locating {
namespace {

/// The last step that has `answer` as an argument, or gets it from a call.
Slicer::Step printing(const Timeline& run, std::optional<int64_t> answer) {
  constexpr int kLastSteps = 50;
  const Value printed = answer ? Value{Value::Kind::kNumber, *answer} : Value{};
  std::optional<Time> last;
  for (Time time = run.trace.last(); time > std::max(0, run.trace.last() - kLastSteps); --time) {
    const Accesses& accesses = run.slicer.accesses(time);
    const auto is_it = [&](const Accesses::Read& read) { return read.write->value == printed; };
    const auto is_made = [&](const Accesses::Result& result) {
      return result.value == printed && !result.is_constant;
    };
    if (!last && !accesses.reads.empty()) last = time;
    if (answer && (std::ranges::any_of(accesses.results, is_made) ||
                   std::ranges::any_of(accesses.reads, is_it)))
      return {time, printed};
  }
  return {last.value_or(run.trace.last())};
}

/// The writes that tell something of a fish.
std::set<const Trace::Write*> entries_of(const Timeline& run) {
  std::set<const Trace::Write*> writes;
  for (const auto& [time, view, entries] : run.views.changes(-1, run.trace.last())) {
    const Layout& layout = *view->layout;
    for (int entry = 0; entry < kCells; ++entry) {
      const auto path = layout.path(run.trace, view->object, entry, time);
      if (path.empty()) continue;
      writes.insert(path.back());
      if (layout.number_field)
        writes.insert(run.trace.last_write(path[0]->value.object(), *layout.number_field, time));
    }
  }
  writes.erase(nullptr);
  return writes;
}

/// Whether some route of the game has that score so far, or still to come.
bool is_a_score(const GameTree& tree, int64_t number) {
  return std::ranges::any_of(tree.nodes(), [&](const GameTree::Node& node) {
    return number == node.score || number == node.eaten + node.value || number == node.value;
  });
}

/// The last write by which the variable or field of `like` gets `number`, in any call or object.
const Trace::Write* last_like(const Timeline& run, const Trace::Write& like, int64_t number) {
  const auto function_of = [&](const Trace::Write& write) {
    const bool is_local =
        write.object != Trace::kGlobals && run.trace.object(write.object).is_scope;
    return is_local ? run.trace.frame_at(write.time).function : "";
  };
  for (Time time = run.trace.last(); time >= run.views.start() && !is_index(like.key); --time) {
    for (const Trace::Write& write : run.trace.writes(time)) {
      if (write.key == like.key && write.value == Value{Value::Kind::kNumber, number} &&
          function_of(write) == function_of(like))
        return &write;
    }
  }
  return nullptr;
}

/// The right answer is worked out, as `best`, by the variable of `holder`. That one is overwritten,
/// or a test keeps it from being handed on, or it is read before it has it.
Steps where_lost(const Timeline& run, const Steps& sums, Steps::const_iterator holder,
                 const Trace::Write& best) {
  Steps steps;
  for (auto time = std::optional(best.time); time && steps.empty(); time = run.trace.next(*time)) {
    const Code::Line& line = run.code[run.trace.line(*time)];
    const auto hands_on = [&](const Slicer::Step& later) {
      return later.write != nullptr && line.assigned.contains(run.trace.spelling(later.write->key));
    };
    const bool records = std::any_of(sums.begin(), holder, hands_on);
    if (records && !line.is_test()) break;
    // The test is of the step that hands the score on, or the call ends at it or at its jump.
    const Time next = run.trace.next(*time).value_or(*time);
    const bool returns = line.guards_jump && !line.is_loop && !run.trace.next(next) &&
                         run.trace.line(next) <= line.governs_until &&
                         !run.trace.frame_at(next).result.is_number();
    if (records || returns) steps.push_back({*time});
  }
  const bool is_overwritten =
      best.object == holder->write->object && best.time < holder->write->time;
  std::copy_if(std::reverse_iterator(holder + (is_overwritten ? 1 : 0)), sums.rend(),
               std::back_inserter(steps),
               [&](const Slicer::Step& step) { return step.time >= run.views.start(); });
  return steps;
}

}  // namespace

Divergence wrong_score(const Timeline& run, std::optional<int64_t> answer) {
  // A sum starts from the fish's numbers, and from constants.
  const std::set<const Trace::Write*> entries = entries_of(run);
  const auto is_source = [&](const Slicer::Step& step) {
    return step.value.object() >= 0 || entries.contains(step.write);
  };
  Steps sums = run.slicer.slice({printing(run, answer)}, Slicer::Reach::kValues, is_source);
  std::erase_if(sums, is_source);

  Divergence found{.node = run.tree.best_leaf()};
  const int right = run.tree.answer();
  for (auto step = sums.cbegin(); step != sums.cend() && answer < right && found.score == nullptr;
       ++step) {
    if (step->write != nullptr) found.score = last_like(run, *step->write, right);
    if (found.score != nullptr) found.criterion = where_lost(run, sums, step, *found.score);
  }
  const auto printed = std::ranges::find_if(sums, [&](const Slicer::Step& step) {
    return step.write != nullptr && step.write->value.content == answer;
  });
  if (found.score == nullptr && printed != sums.end()) found.score = printed->write;
  // The first number that no route scores is wrong. If there is none, a term is missing.
  const auto is_wrong = [&](const Slicer::Step& step) {
    return step.value.is_number() && !is_a_score(run.tree, step.value.content);
  };
  const auto is_declaration = [&](const Slicer::Step& step) {
    const bool is_global = step.write != nullptr && step.write->object == Trace::kGlobals;
    return step.time < run.views.start() ||
           (is_global && run.slicer.accesses(step.time).reads.empty());
  };
  std::ranges::stable_sort(sums, {}, [&](const Slicer::Step& step) {
    return std::tuple(is_declaration(step), !is_wrong(step),
                      is_wrong(step) ? step.time : -step.distance);
  });
  // No step sums or records anything, so the search has left before it does.
  if (std::ranges::count_if(sums, is_declaration) + 1 == std::ssize(sums) && answer < right)
    append(found.criterion, missed_swim(run).criterion);
  if (!sums.empty() && is_wrong(sums[0])) {
    for (const Slicer::Step& term :
         run.slicer.slice({{sums[0].time, sums[0].value}}, Slicer::Reach::kValues, is_source)) {
      if (!is_source(term) && !is_declaration(term)) found.criterion.push_back(term);
    }
  }
  append(found.criterion, sums);
  return found;
}

}  // namespace sharkcheck::locating
