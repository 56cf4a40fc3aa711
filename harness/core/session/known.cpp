#include "harness/core/session/known.h"

#include "harness/core/session/findings.h"
#include "harness/core/triage/regression.h"
#include "support/errors.h"

namespace sharkcheck {
namespace {

using Before = Regression::Before;

/// For the old version's answers to the corpus, past the samples.
constexpr double kSecondsToSeeMended = 1;
constexpr double kShareToSeeMended = 0.1;
/// Of each kind. A known failure that no batch shows takes several processes to tell.
constexpr uint64_t kMostKnownOneByOne = 32;

/// Counts the boards of the corpus that only the old version gets wrong. False if it got none
/// right in the time allowed.
bool compare_on_corpus(Session& session, Comparison& comparison, Subject& now, Subject& old) {
  const std::vector<Board> boards = built_in_boards();
  const double seconds =
      std::min(kSecondsToSeeMended, kShareToSeeMended * session.end().seconds_left());
  const auto given = old.answers(boards, Deadline::in(seconds));
  std::vector<Board> wrong;
  for (size_t at = 0; at < given.size(); ++at) {
    if (given[at] != answer_of(boards[at])) wrong.push_back(boards[at]);
  }
  const auto again = now.answers(wrong, Deadline::in(seconds));
  for (size_t at = 0; at < again.size(); ++at) {
    if (again[at] != answer_of(wrong[at])) continue;
    comparison.mended.add(wrong[at]);
    ++comparison.boards;
  }
  return wrong.size() < given.size();
}

/// Whether it gets any board of the corpus right. It is not timed, or a slow start would count
/// against it, but it gives up after a few hangs.
bool is_ever_right(Subject& old) {
  constexpr int kMostHangs = 4;
  const std::vector<Board> boards = built_in_boards();
  size_t at = 0;
  for (int hangs = 0; at < boards.size() && hangs < kMostHangs && !interrupted(); ++hangs) {
    const auto given = old.answers(std::span(boards).subspan(at), {});
    for (const std::optional<int64_t>& answer : given) {
      if (answer == answer_of(boards[at++])) return true;
    }
    if (given.empty()) ++at;
  }
  return false;
}

bool is_listed(const Result& result, const Failure& failure) {
  const std::vector<Finding>& known = result.baseline->known;
  return std::any_of(known.begin(), known.end(),
                     [&](const Finding& one) { return one.failure.fails_like(failure); });
}

/// Only a steady one is stored, as any other could never be called fixed.
void list_lead(Session& session, Result& result, Subject& subject, const Lead& lead) {
  if (is_listed(result, lead.failure)) return;
  std::optional<Finding> finding = confirm(subject, lead, session.end());
  if (!finding || finding->intermittent || !finding->failure.fails_like(lead.failure)) {
    finding = unconfirmed(subject, lead);
    finding->intermittent = false;
  } else {
    store_as_it_is(session, result, subject, *finding);
  }
  list_known(result, std::move(*finding));
}

}  // namespace

void meet_old_version(Session& session, Result& result, Subject& subject,
                      const std::function<std::unique_ptr<Subject>()>& make_old) {
  try {
    const Stopwatch building;
    std::unique_ptr<Subject> old = make_old();
    session.give_back(building.seconds());
    Comparison comparison{old->name()};
    if (!compare_on_corpus(session, comparison, subject, *old) && !is_ever_right(*old))
      throw InputError(say("the old version gets no board right, and would excuse anything."));
    result.baseline = std::move(comparison);
    result.old_version = std::move(old);
  } catch (const InputError& error) {
    if (interrupted()) return;
    result.remarks.warnings.push_back(say("It has no baseline, so every failure counts: {reason}",
                                          {{"reason", message_of(error)}}));
  }
}

std::vector<bool> sift_known(Session& session, Result& result, Subject& subject,
                             const Experiment& experiment, std::span<const CallFailure> seen) {
  // Past the end of the run if need be, or a lack of time would make a known failure a new one.
  const std::vector<Before> before =
      Regression(subject, result.old_version.get()).consult(experiment, seen, {});
  std::vector<bool> known(seen.size());
  for (size_t at = 0; at < seen.size(); ++at) {
    if (before[at] == Before::kUnasked) continue;
    const auto& [call, failure] = seen[at];
    Comparison& comparison = *result.baseline;
    if (failure.start && is_board(*failure.start)) {
      ++comparison.boards;
      (before[at] == Before::kRight ? comparison.broken : comparison.both_wrong)
          .add(std::get<Board>(*failure.start));
    }
    known[at] = before[at] == Before::kSameFailure;
    if (known[at] && !is_listed(result, failure))
      list_lead(session, result, subject, lead_from(experiment, seen[at]));
  }
  return known;
}

bool leave_open(Result& result, const Failure& failure) {
  if (!result.baseline || result.baseline->known_one_by_one[failure.kind] < kMostKnownOneByOne)
    return false;
  result.remarks.miss(
      say("Known failures of the kind '{kind}' were too many to put to the old version, so a new "
          "one may be among them.",
          {{"kind", name_of(failure.kind)}}));
  return true;
}

Judgement confirm_new(Session& session, Result& result, Subject& subject, const Lead& lead) {
  Subject* old = result.old_version.get();
  if (old == nullptr) return {confirm(subject, lead, session.end())};
  if (leave_open(result, lead.failure)) return {std::nullopt, true};
  Regression regression(subject, old);
  if (auto finding = confirm(regression, lead, session.end())) return {std::move(finding)};
  if (regression.has_excused(lead.failure)) {
    ++result.baseline->known_one_by_one[lead.failure.kind];
    list_lead(session, result, subject, lead);
    return {std::nullopt, true};
  }
  if (!session.end().passed()) return {};
  result.remarks.miss(say("The time ran out before a failure could be told from the known ones."));
  return {std::nullopt, true};
}

void list_known(Result& result, Finding finding) {
  if (!is_listed(result, finding.failure)) result.baseline->known.push_back(std::move(finding));
}

}  // namespace sharkcheck
