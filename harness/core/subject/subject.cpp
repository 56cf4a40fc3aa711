#include "harness/core/subject/subject.h"

#include "oracle/game_tree.h"
#include "support/text.h"

namespace sharkcheck {

std::vector<std::optional<int64_t>> Subject::answers(std::span<const Board> boards,
                                                     Deadline deadline) {
  Experiment experiment;
  for (const Board& board : boards) experiment.calls.push_back({Call::Method::kSolve, {board}});
  const Failures all = failures(experiment, Asking::kScores, deadline);
  std::vector<std::optional<int64_t>> scores;
  for (const Board& board : boards.first(all.calls_run)) scores.emplace_back(answer_of(board));
  for (const auto& [call, failure] : all.found) {
    if (call >= scores.size() || failure.verdict() == Verdict::kInvariant) continue;
    scores[call] = failure.kind == Kind::kScore ? number_in(failure.actual) : std::nullopt;
  }
  return scores;
}

}  // namespace sharkcheck
