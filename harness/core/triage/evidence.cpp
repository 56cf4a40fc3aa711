#include "harness/core/triage/evidence.h"

#include <algorithm>

#include "game/writer.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using Item = Evidence::Item;

/// Boards that differ in little share many situations by chance.
constexpr size_t kFewestUnrelatedFailures = 3;
constexpr size_t kFewestUniformBoards = 20;

template <class Predicate>
size_t count_where(const Evidence& evidence, Predicate predicate) {
  return std::count_if(evidence.items().begin(), evidence.items().end(), predicate);
}

Message describe_direction(const Evidence& evidence) {
  const size_t low = count_where(
      evidence, [](const Item& item) { return item.actual && *item.actual < item.expected; });
  const size_t high =
      count_where(evidence, [](const Item& item) { return item.actual > item.expected; });
  if (evidence.failures() == 1) return "";
  if (low == evidence.failures()) return say("Its wrong answers are always too low.");
  if (high == evidence.failures()) return say("Its wrong answers are always too high.");
  return say("Of its wrong answers, {low} are too low and {high} too high.",
             {{"low", low}, {"high", high}});
}

Message describe_frequency(const Evidence& evidence) {
  const auto is_uniform = [](const Item& item) {
    return item.origin == Evidence::Origin::kUniform;
  };
  const size_t boards = count_where(evidence, is_uniform);
  const size_t failed =
      count_where(evidence, [&](const Item& item) { return is_uniform(item) && item.failed(); });
  if (boards < kFewestUniformBoards) return "";
  return say("Of {boards} uniformly random boards, it fails {failed}.",
             {{"boards", boards}, {"failed", failed}});
}

/// A situation is named if every failure has it, most boards that have it fail, and most boards
/// that pass do not have it.
Message describe_situation(const Evidence& evidence) {
  const auto is_unrelated_failure = [](const Item& item) {
    return item.failed() && item.origin != Evidence::Origin::kLookalike;
  };
  if (count_where(evidence, is_unrelated_failure) < kFewestUnrelatedFailures) return "";
  SituationSet shared = ~SituationSet{};
  for (const Item& item : evidence.items()) {
    if (item.failed()) shared &= item.situations;
  }
  const size_t passes = evidence.items().size() - evidence.failures();
  const Situation* best = nullptr;
  size_t fewest = std::min(evidence.failures() / 2, passes / 4) + 1;
  for (size_t index = 0; index < situations().size(); ++index) {
    if (!shared[index]) continue;
    const size_t also_passing = count_where(
        evidence, [&](const Item& item) { return !item.failed() && item.situations[index]; });
    if (also_passing < fewest) {
      fewest = also_passing;
      best = &situations()[index];
    }
  }
  if (best == nullptr || passes < kFewestUniformBoards) return "";
  return say("On these boards it fails only when {situation} ({failed} of {boards} such boards).",
             {{"situation", best->description},
              {"failed", evidence.failures()},
              {"boards", evidence.failures() + fewest}});
}

}  // namespace

void Evidence::gather(const std::vector<Board>& boards, Origin origin, Deadline deadline) {
  std::vector<Board> fresh;
  for (const Board& board : boards) {
    if (asked_.insert(to_text(board)).second) fresh.push_back(board);
  }
  const auto answers = subject_.answers(fresh, deadline);
  for (size_t at = 0; at < fresh.size(); ++at) {
    asked_.erase(to_text(fresh[at]));
    if (at < answers.size()) add(fresh[at], origin, answers[at]);
  }
}

void Evidence::add(const Board& board, Origin origin, std::optional<int64_t> answer) {
  if (!asked_.insert(to_text(board)).second) return;
  const GameTree tree(board);
  items_.push_back({board, origin, tree.answer(), answer, situations_in(tree)});
}

bool Evidence::has(const Board& board) const { return asked_.contains(to_text(board)); }

size_t Evidence::failures() const {
  return count_where(*this, [](const Item& item) { return item.failed(); });
}

Message describe_evidence(const Evidence& evidence) {
  if (evidence.failures() == 0) return "";
  return joined(
      {say("It is wrong on {failed} of the {boards} boards tried for this diagnosis.",
           {{"failed", evidence.failures()}, {"boards", with_commas(evidence.items().size())}}),
       describe_direction(evidence), describe_frequency(evidence), describe_situation(evidence)});
}

}  // namespace sharkcheck
