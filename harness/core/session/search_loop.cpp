#include "harness/core/session/search_loop.h"

#include <fmt/format.h>

#include "game/writer.h"
#include "harness/core/session/known.h"
#include "harness/core/triage/regression.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// A board of the corpus to which the subject gives a wrong answer that is not known.
std::optional<Finding> find_wrong_answer(Result& result, Subject& subject, Deadline end) {
  Regression regression(subject, result.old_version.get());
  const Outcome wrong = regression.screen(Experiment::on_each(built_in_boards()), {Kind::kScore},
                                          end.at_most(kShrinkSeconds));
  return wrong.failure ? confirm(regression, {.failure = *wrong.failure}, end) : std::nullopt;
}

}  // namespace

bool SearchLoop::is_halted() const {
  return halted_ || std::ranges::all_of(results_, &Result::retired);
}

bool SearchLoop::run_jobs(Deadline end) {
  std::vector<bool> busy(session_.options().jobs);
  while (true) {
    const bool is_late = end.passed();
    const auto must_stop = [&] { return is_late || is_halted(); };
    for (int job = 0; job < std::ssize(busy); ++job) {
      if (busy[job]) busy[job] = tend(job, must_stop());
      if (!busy[job] && !must_stop()) busy[job] = start(job);
    }
    for (Result* result : results_) result->seconds = session_.search_seconds() - began_;
    show_progress();
    if (std::count(busy.begin(), busy.end(), true) == 0) return !must_stop();
    wait();
  }
}

bool SearchLoop::is_news(const Result& result, const Failure& failure) {
  return !result.retired && is_worth_confirming(result, failure);
}

SearchLoop::Fate SearchLoop::follow(Result& result, Subject& subject, const Lead& lead,
                                    const Review& review, double shrink_seconds) {
  auto [finding, is_settled] = confirm_new(session_, result, subject, lead);
  if (is_settled) return Fate::kKnown;
  if (review && !review(finding)) return Fate::kDropped;
  // With only one finding to show, a wrong answer says more than a wrong state.
  if (finding && finding->start() && finding->failure.verdict() == Verdict::kInvariant &&
      !session_.options().keep_going) {
    if (auto better = find_wrong_answer(result, subject, session_.end())) finding = better;
  }
  keep(result, subject, finding ? std::move(*finding) : unconfirmed(subject, lead), shrink_seconds);
  return Fate::kRecorded;
}

void SearchLoop::keep(Result& result, Subject& subject, Finding finding, double shrink_seconds) {
  const Failure failure = finding.failure;
  if (is_worth_confirming(result, failure))
    record(session_, result, subject, std::move(finding), shrink_seconds);
  after_finding(result, failure);
}

void SearchLoop::after_finding(Result& result, const Failure& failure) {
  const bool keeps_going = session_.options().keep_going;
  if (!keeps_going && halts_at_first_finding_) halt();
  result.retired = result.retired || !keeps_going || !can_go_on(result, failure);
}

void SearchLoop::note_stall(Result& result, double seconds, const Case& start) {
  if (interrupted() || std::exchange(result.stalled, true)) return;
  session_.report().errors.push_back(
      say("the time ran out when {subject} had been silent for {seconds} s, which may be a hang. "
          "Give a longer --time or a shorter --time-limit. It was given",
          {{"subject", result.subject}, {"seconds", fmt::format("{:.1f}", seconds)}}) +
      "\n" + trim(to_text(start)));
}

}  // namespace sharkcheck
