#include "harness/core/triage/confirm.h"

#include <algorithm>

namespace sharkcheck {
namespace {

constexpr int kTriesToConfirm = 5;
/// Fewer than kRunsToBeSteady, for a failure that takes a whole limit to show. One would be the
/// lead's own run.
constexpr uint64_t kSlowRunsToBeSteady = 2;

/// The last call that had the case on which the lead failed.
Call culprit_of(const Lead& lead) {
  const std::vector<Call>& calls = lead.experiment.calls;
  const std::optional<Case>& start = lead.failure.start;
  const auto found = std::find_if(calls.rbegin(), calls.rend(), [&](const Call& call) {
    return !start || std::count(call.cases.begin(), call.cases.end(), *start) > 0;
  });
  return found != calls.rend() ? *found : Call{Call::Method::kEveryCheck, {start.value()}};
}

/// The shortest first.
std::vector<Experiment> candidates_for(const Lead& lead, bool with_history) {
  const Call culprit = culprit_of(lead);
  std::vector<Experiment> candidates;
  const Script script = culprit.method == Call::Method::kProperty ? Script{} : culprit.bytes;
  if (lead.failure.start)
    candidates.push_back({{{Call::Method::kEveryCheck, {*lead.failure.start}, script}}});
  if (candidates.empty() || candidates[0].calls[0] != culprit) candidates.push_back({{culprit}});
  const std::vector<Call>& calls = lead.experiment.calls;
  for (size_t length = 1; with_history && length < calls.size();) {
    length = std::min(8 * length, calls.size());
    candidates.push_back({{calls.end() - length, calls.end()}});
  }
  const size_t plain = candidates.size();
  for (size_t at = 0; lead.experiment.sanitized && at < plain; ++at)
    candidates.push_back({candidates[at].calls, true});
  if (lead.experiment.sanitized && lead.failure.kind == Kind::kSanitizer)
    candidates.erase(candidates.begin(), candidates.begin() + plain);
  return candidates;
}

}  // namespace

Lead lead_from(const Experiment& experiment, const CallFailure& seen) {
  const auto first = experiment.calls.begin();
  return {0, seen.failure, {{first, first + seen.call + 1}, experiment.sanitized}, seen.call + 1};
}

std::optional<Finding> confirm(Subject& subject, const Lead& lead, Deadline deadline) {
  for (int tries = 1; tries <= kTriesToConfirm; ++tries) {
    for (Experiment& experiment : candidates_for(lead, tries == 1)) {
      const Outcome outcome = subject.run(experiment, deadline);
      if (outcome.passed) continue;
      if (!outcome.failure) return std::nullopt;
      experiment.calls.resize(outcome.calls_passed + 1);
      Finding finding{subject.name(), *outcome.failure, std::move(experiment)};
      const bool is_slow =
          finding.failure.kind == Kind::kTimeout || finding.failure.kind == Kind::kMemory;
      const uint64_t due = is_slow ? kSlowRunsToBeSteady : kRunsToBeSteady;
      finding.intermittent = tries > 1;
      for (uint64_t runs = 1; runs < due && !finding.intermittent; ++runs) {
        const Outcome again = subject.run(finding.experiment, deadline);
        // A long run of calls fails a flaky subject every time, but not on the same case.
        finding.intermittent = again.failure ? !again.failure->fails_like(finding.failure) ||
                                                   again.failure->start != finding.failure.start
                                             : again.passed;
      }
      finding.one_in = finding.intermittent ? tries + kRunsToBeSteady : 0;
      return finding;
    }
  }
  return std::nullopt;
}

Finding unconfirmed(const Subject& subject, const Lead& lead) {
  Finding finding{subject.name(), lead.failure, {{culprit_of(lead)}, lead.experiment.sanitized}};
  finding.intermittent = true;
  finding.one_in = std::max<uint64_t>(lead.after_cases, kTriesToConfirm);
  return finding;
}

}  // namespace sharkcheck
