#include "harness/triage/reduce.h"

namespace sharkcheck {
namespace {

bool adopt_if_failing(Subject& subject, Finding& finding, Experiment smaller, Deadline deadline) {
  const std::optional<Failure> failure = subject.run(smaller, deadline).failure;
  if (!failure || !failure->fails_like(finding.failure)) return false;
  finding.experiment = std::move(smaller);
  finding.failure = *failure;
  return true;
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
  drop_stretches(
      subject, finding, [](Experiment & whole) -> auto& { return whole.calls; }, 1, deadline);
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
