// Follows the printed number back through the sums that made it.

#include <algorithm>

#include "harness/programs/locate/divergence/criteria.h"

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

/// Whether some route of the game has that score so far, or still to come.
bool is_a_score(const GameTree& tree, int64_t number) {
  return std::ranges::any_of(tree.nodes(), [&](const GameTree::Node& node) {
    return number == node.score || number == node.eaten + node.value || number == node.value;
  });
}

/// The last write by which a variable or field of that name gets `number`, in any call or object.
const Trace::Write* last_write_of(const Timeline& run, Key name, int64_t number) {
  for (Time time = run.trace.last(); time >= run.views.start() && !is_index(name); --time) {
    for (const Trace::Write& write : run.trace.writes(time)) {
      if (write.key == name && write.value == Value{Value::Kind::kNumber, number}) return &write;
    }
  }
  return nullptr;
}

}  // namespace

Divergence wrong_score(const Timeline& run, std::optional<int64_t> answer) {
  // A sum starts from the fish's numbers, and from constants.
  const auto is_sum = [&](const Slicer::Step& step) {
    return step.value.object() < 0 &&
           (step.write == nullptr || run.views.around(step.write->object, step.time).empty());
  };
  const auto is_declaration = [&](const auto& step) { return step.time < run.views.start(); };
  Steps sums = run.slicer.slice_within({printing(run, answer)}, Slicer::Reach::kValues, is_sum);

  Divergence found{.node = run.tree.best_leaf()};
  const int right = run.tree.answer();
  for (auto step = sums.begin(); step != sums.end() && answer < right; ++step) {
    if (step->write != nullptr) found.score = last_write_of(run, step->write->key, right);
    if (found.score == nullptr) continue;
    // This variable gets the right answer, which is then overwritten or not handed on.
    const bool is_overwritten =
        found.score->object == step->write->object && found.score->time < step->write->time;
    std::remove_copy_if(std::reverse_iterator(step + (is_overwritten ? 1 : 0)), sums.rend(),
                        std::back_inserter(found.criterion), is_declaration);
    break;
  }
  const auto printed = std::ranges::find_if(sums, [&](const Slicer::Step& step) {
    return step.write != nullptr && step.write->value.content == answer;
  });
  if (found.score == nullptr && printed != sums.end()) found.score = printed->write;
  // The first number that no route scores is wrong. If there is none, a term is missing.
  const auto is_wrong = [&](const Slicer::Step& step) {
    return step.value.is_number() && !is_a_score(run.tree, step.value.content);
  };
  std::ranges::stable_sort(sums, {}, [&](const Slicer::Step& step) {
    return std::tuple(is_declaration(step), !is_wrong(step),
                      is_wrong(step) ? step.time : -step.distance);
  });
  // No step sums or records anything, so the search has left before it does.
  if (std::ranges::count_if(sums, is_declaration) + 1 == std::ssize(sums) && answer < right)
    append(found.criterion, early_exits(run));
  append(found.criterion, sums);
  return found;
}

}  // namespace sharkcheck::locating
