#include "harness/baseline/regression.h"

#include <algorithm>

#include "oracle/game_tree.h"

namespace sharkcheck {
namespace {

bool is_on_one_board(const Call& call) { return call.cases.size() == 1 && is_board(call.cases[0]); }

}  // namespace

bool OldRegression::is_known(const Experiment& experiment, const Failure& failure,
                             Deadline deadline) {
  if (failure.start && is_board(*failure.start)) {
    const Board& board = std::get<Board>(*failure.start);
    const auto given = old_.answers({&board, 1}, deadline);
    if (!given.empty() && given[0] != answer_of(board)) return true;
  }
  const auto old_fails = [&](Experiment asked) {
    asked.sanitized = asked.sanitized && old_.can_sanitize();
    const Outcome outcome = old_.run(asked, deadline);
    return outcome.failure && outcome.calls_passed + 1 == asked.calls.size() &&
           (outcome.failure->verdict() != Verdict::kInvariant ||
            failure.verdict() == Verdict::kInvariant);
  };
  const Experiment last{{experiment.calls.back()}, experiment.sanitized};
  if (old_fails(last)) return true;
  const bool needs_history = experiment.calls.size() > 1 && now_.run(last, deadline).passed;
  return needs_history && old_fails(experiment);
}

Outcome OldRegression::pass_over_known(Experiment experiment, const Attempt& attempt,
                                       Deadline deadline) {
  std::vector<Call>& calls = experiment.calls;
  size_t done = 0;
  while (!calls.empty()) {
    Outcome outcome = attempt(experiment);
    const auto end = calls.begin() + outcome.calls_passed + (outcome.failure ? 1 : 0);
    outcome.calls_passed += done;
    if (!outcome.failure) return outcome;
    if (!is_known({{calls.begin(), end}, experiment.sanitized}, *outcome.failure, deadline)) {
      // An old version that had no time to answer has not been seen to be right.
      return deadline.passed() ? Outcome{outcome.calls_passed} : outcome;
    }
    done = outcome.calls_passed + 1;
    calls.erase(calls.begin(), end);
  }
  return {done, true};
}

Outcome OldRegression::run(const Experiment& experiment, Deadline deadline) {
  return pass_over_known(
      experiment, [&](const Experiment& rest) { return now_.run(rest, deadline); }, deadline);
}

Outcome OldRegression::screen(const Experiment& candidates, const Failure& wanted,
                              Deadline deadline) {
  const auto attempt = [&](const Experiment& rest) { return now_.screen(rest, wanted, deadline); };
  const std::vector<Call>& calls = candidates.calls;
  if (!std::all_of(calls.begin(), calls.end(), is_on_one_board))
    return pass_over_known(candidates, attempt, deadline);

  // A known bug may be common, and it is far cheaper to sift those boards out all at once.
  std::vector<Board> boards;
  boards.reserve(calls.size());
  for (const Call& call : calls) boards.push_back(std::get<Board>(call.cases[0]));
  const auto given = old_.answers(boards, deadline);
  Experiment sifted{{}, candidates.sanitized};
  std::vector<size_t> places;
  for (size_t at = 0; at < given.size(); ++at) {
    if (given[at] != answer_of(boards[at])) continue;
    sifted.calls.push_back(calls[at]);
    places.push_back(at);
  }
  places.push_back(given.size());
  Outcome outcome = pass_over_known(sifted, attempt, deadline);
  outcome.calls_passed = places[outcome.calls_passed];
  outcome.passed = outcome.passed && given.size() == calls.size();
  return outcome;
}

}  // namespace sharkcheck
