#include "harness/core/triage/regression.h"

#include <algorithm>

#include "support/errors.h"

namespace sharkcheck {
namespace {

/// An accident belongs to a call, and whatever was printed before it is no answer.
bool is_same_failure(const Failure& first, const Failure& second) {
  return first.kind == second.kind && first.signature == second.signature &&
         (first.is_accident() || (first.start == second.start && first.actual == second.actual));
}

std::span<const CallFailure> failures_of_call(const Failures& all, size_t call) {
  const auto is_earlier = [](const CallFailure& a, const CallFailure& b) {
    return a.call < b.call;
  };
  const auto [first, last] =
      std::equal_range(all.found.begin(), all.found.end(), CallFailure{call}, is_earlier);
  return {first, last};
}

bool includes(std::span<const CallFailure> found, const Failure& failure) {
  return std::any_of(found.begin(), found.end(),
                     [&](const CallFailure& one) { return is_same_failure(one.failure, failure); });
}

/// The cheapest call that can show `failure`, which `made` gave.
Call question_for(const Call& made, const Failure& failure) {
  const Kind kind = failure.kind;
  if (kind == Kind::kScore || kind == Kind::kRoute || kind == Kind::kTreeSize)
    return {Call::Method::kSolve, {failure.start.value()}};
  return kind == Kind::kSubtree ? Call{Call::Method::kEveryCheck, {failure.start.value()}} : made;
}

Experiment up_to(Experiment experiment, size_t last_call) {
  experiment.calls.resize(last_call + 1);
  return experiment;
}

}  // namespace

Failures Regression::ask_old(Experiment experiment, Asking asking, Deadline deadline) try {
  experiment.sanitized = experiment.sanitized && old_->can_sanitize();
  return old_->failures(experiment, asking, deadline);
} catch (const BuildError&) {
  return {};  // What cannot run excuses nothing.
}

void Regression::ask_alone(const Experiment& experiment, std::span<const CallFailure> seen,
                           Asking asking, std::vector<Before>& before, Deadline deadline) {
  Experiment questions;
  std::vector<size_t> places;
  for (size_t at = 0; at < seen.size(); ++at) {
    const auto& [call, failure] = seen[at];
    if ((failure.kind == Kind::kScore) != (asking == Asking::kScores)) continue;
    questions.calls.push_back(question_for(experiment.calls[call], failure));
    // The sanitized build is slow to start, and any other failure should show without it.
    questions.sanitized = questions.sanitized || (experiment.sanitized && failure.is_accident());
    places.push_back(at);
  }
  if (places.empty()) return;
  const Failures alone = ask_old(std::move(questions), asking, deadline);
  for (size_t asked = 0; asked < places.size(); ++asked) {
    const size_t at = places[asked];
    if (const auto found = failures_of_call(alone, asked); !found.empty()) {
      before[at] = includes(found, seen[at].failure) ? Before::kSameFailure : Before::kOtherFailure;
    } else if (asked < alone.calls_run) {
      before[at] = Before::kRight;
    }
  }
}

std::vector<Regression::Before> Regression::consult(const Experiment& experiment,
                                                    std::span<const CallFailure> seen,
                                                    Deadline deadline) {
  std::vector<Before> before(seen.size(), Before::kUnasked);
  if (old_ == nullptr) return before;
  for (const Asking asking : {Asking::kScores, Asking::kApart})
    ask_alone(experiment, seen, asking, before, deadline);
  std::optional<size_t> last_open;
  for (size_t at = 0; at < seen.size(); ++at) {
    if (before[at] == Before::kRight || before[at] == Before::kOtherFailure)
      last_open = std::max(last_open.value_or(0), seen[at].call);
  }
  if (!last_open || !now_.keeps_state() || !old_->keeps_state()) return before;
  const Failures in_turn = ask_old(up_to(experiment, *last_open), Asking::kInTurn, deadline);
  for (size_t at = 0; at < seen.size(); ++at) {
    if (includes(failures_of_call(in_turn, seen[at].call), seen[at].failure))
      before[at] = Before::kSameFailure;
  }
  return before;
}

bool Regression::old_does_too(Experiment experiment, const Failure& failure,
                              Deadline deadline) try {
  const CallFailure last{experiment.calls.size() - 1, failure};
  // Only a fresh process judges a program.
  if (now_.keeps_state() && consult(experiment, {&last, 1}, deadline)[0] == Before::kSameFailure)
    return true;
  if (!now_.keeps_state() || !old_->keeps_state())
    experiment.calls = Experiment::on(failure.start.value()).calls;
  experiment.sanitized = experiment.sanitized && old_->can_sanitize();
  const Outcome old = old_->run(experiment, deadline);
  return old.failure && old.calls_passed + 1 == experiment.calls.size() &&
         is_same_failure(*old.failure, failure);
} catch (const BuildError&) {
  return false;
}

Failures Regression::failures(const Experiment& experiment, Asking asking, Deadline deadline) {
  Failures all = now_.failures(experiment, asking, deadline);
  const std::vector<Before> before = consult(experiment, all.found, deadline);
  // An old version that had no time to answer has not been seen to differ.
  if (deadline.passed()) return {};
  Failures unknown{all.calls_run};
  for (size_t at = 0; at < before.size(); ++at) {
    if (before[at] == Before::kSameFailure) {
      excused_.push_back(std::move(all.found[at].failure));
    } else {
      unknown.found.push_back(std::move(all.found[at]));
    }
  }
  return unknown;
}

Outcome Regression::first_unknown(const Experiment& experiment, const Failure* wanted,
                                  Deadline deadline) {
  const Failures unknown = failures(experiment, Asking::kInTurn, deadline);
  for (const auto& [call, failure] : unknown.found) {
    if (wanted != nullptr ? failure.fails_like(*wanted) : !has_excused(failure))
      return {call, false, failure};
  }
  return {unknown.calls_run, unknown.calls_run == experiment.calls.size()};
}

Outcome Regression::run(const Experiment& experiment, Deadline deadline) {
  Outcome outcome = now_.run(experiment, deadline);
  if (old_ == nullptr || !outcome.failure) return outcome;
  if (!old_does_too(up_to(experiment, outcome.calls_passed), *outcome.failure, deadline))
    return deadline.passed() ? Outcome{outcome.calls_passed} : outcome;
  excused_.push_back(*outcome.failure);
  return experiment.has_one_case() ? Outcome{1, true}
                                   : first_unknown(experiment, nullptr, deadline);
}

Outcome Regression::screen(const Experiment& candidates, const Failure& wanted, Deadline deadline) {
  Outcome outcome = now_.screen(candidates, wanted, deadline);
  if (old_ == nullptr || !outcome.failure) return outcome;
  const CallFailure first{0, *outcome.failure};
  const Experiment alone{{candidates.calls[outcome.calls_passed]}, candidates.sanitized};
  if (consult(alone, {&first, 1}, deadline)[0] == Before::kSameFailure)
    return first_unknown(candidates, &wanted, deadline);
  return deadline.passed() ? Outcome{} : outcome;
}

bool Regression::has_excused(const Failure& failure) const {
  return std::any_of(excused_.begin(), excused_.end(),
                     [&](const Failure& known) { return is_same_failure(known, failure); });
}

}  // namespace sharkcheck
