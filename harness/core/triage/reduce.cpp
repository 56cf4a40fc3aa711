#include "harness/core/triage/reduce.h"

#include <algorithm>
#include <bit>

#include "oracle/game_tree.h"

namespace sharkcheck {
namespace {

bool adopt_if_failing(Subject& subject, Finding& finding, Experiment smaller, Deadline deadline) {
  const std::optional<Failure> failure = subject.run(smaller, deadline).failure;
  if (!failure || !failure->fails_like(finding.failure)) return false;
  finding.experiment = std::move(smaller);
  finding.failure = *failure;
  return true;
}

/// Drops as many repeats of each call as it can.
void drop_repeats(Subject& subject, Finding& finding, Deadline deadline) {
  for (size_t at = 0; at < finding.experiment.calls.size(); ++at) {
    const auto times = [&] { return finding.experiment.calls[at].times; };
    // A counter that goes round needs the number of calls to stay the same, but for whole rounds.
    for (uint32_t fewer = std::bit_floor(times()); fewer > 0 && !deadline.passed(); fewer /= 2) {
      while (fewer < times() && !deadline.passed()) {
        Experiment smaller = finding.experiment;
        smaller.calls[at].times -= fewer;
        if (!adopt_if_failing(subject, finding, std::move(smaller), deadline)) break;
      }
    }
  }
}

/// Where only the number of calls in a stretch matters, one cheap call is repeated in their place.
void cheapen_stretches(Subject& subject, Finding& finding, Deadline deadline) {
  const auto size = [&] { return finding.experiment.calls.size(); };
  const auto cost = [](const Call& call) { return GameTree(call.cases.at(0)).size(); };
  if (finding.experiment.is_text() || size() < 3) return;
  Call cheap = *std::ranges::min_element(finding.experiment.calls, {}, cost);
  cheap = {Call::Method::kSolve, {cheap.cases[0]}};
  for (size_t length = size() - 1; length > 1 && !deadline.passed(); length = (length + 1) / 2) {
    // The last call stays, and the stretches are laid back from it.
    for (size_t end = size() - 1; end > 1 && !deadline.passed(); end -= std::min(length, end)) {
      Experiment smaller = finding.experiment;
      const auto last = smaller.calls.begin() + end;
      const auto first = last - std::min(length, end);
      cheap.times = std::min<uint64_t>(Experiment{{first, last}}.length(), Call::kMostTimes);
      *first = cheap;
      smaller.calls.erase(first + 1, last);
      adopt_if_failing(subject, finding, std::move(smaller), deadline);
    }
  }
  std::vector<Call> joined;
  for (Call call : finding.experiment.calls) {
    const uint32_t times = std::exchange(call.times, joined.empty() ? 0 : joined.back().times);
    if (joined.empty() || call != joined.back() || call.times + times > Call::kMostTimes)
      joined.emplace_back(std::move(call)).times = 0;
    joined.back().times += times;
  }
  finding.experiment.calls = std::move(joined);
}

/// Tries to drop ever shorter stretches of the list that `part` picks out of an experiment.
template <class Part>
void drop_stretches(Subject& subject, Finding& finding, Part part, size_t fewest,
                    Deadline deadline) {
  const auto size = [&] { return part(finding.experiment).size(); };
  for (size_t length = size(); length > 0 && !deadline.passed(); length /= 2) {
    for (size_t first = 0;
         first + length <= size() && size() - length >= fewest && !deadline.passed();) {
      Experiment smaller = finding.experiment;
      part(smaller).erase(part(smaller).begin() + first, part(smaller).begin() + first + length);
      if (!adopt_if_failing(subject, finding, std::move(smaller), deadline)) first += length;
    }
  }
}

}  // namespace

void reduce(Subject& subject, Finding& finding, Deadline deadline) {
  const auto calls = [](Experiment & whole) -> auto& { return whole.calls; };
  drop_stretches(subject, finding, calls, 1, deadline.at_most(deadline.seconds_left() / 2));
  cheapen_stretches(subject, finding, deadline);
  drop_stretches(subject, finding, calls, 1, deadline);
  drop_repeats(subject, finding, deadline);
  for (size_t at = 0; at < finding.experiment.calls.size(); ++at) {
    if (finding.experiment.calls[at].method == Call::Method::kProperty) continue;
    // A text that must spell a case stops doing so with any byte less.
    if (finding.experiment.is_text() && !finding.experiment.calls[at].cases.empty()) continue;
    drop_stretches(
        subject, finding, [at](Experiment & whole) -> auto& { return whole.calls[at].cases; }, 1,
        deadline);
    drop_stretches(
        subject, finding, [at](Experiment & whole) -> auto& { return whole.calls[at].bytes; }, 0,
        deadline);
  }
  if (!finding.start()) return;
  Experiment alone = Experiment::on(*finding.start());
  alone.sanitized = finding.experiment.sanitized;
  if (alone != finding.experiment) adopt_if_failing(subject, finding, alone, deadline);
}

}  // namespace sharkcheck
