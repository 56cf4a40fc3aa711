#include "harness/subjects/subject.h"

namespace sharkcheck {

Failures Subject::failures(const Experiment& experiment, Order /*order*/, Deadline deadline) {
  Failures all;
  for (Experiment rest = experiment; !rest.calls.empty();) {
    const Outcome outcome = run(rest, deadline);
    all.calls_run += outcome.calls_passed;
    if (!outcome.failure) break;
    all.found.push_back({all.calls_run++, *outcome.failure});
    if (outcome.failure->kind == Kind::kTimeout) break;
    rest.calls.erase(rest.calls.begin(), rest.calls.begin() + outcome.calls_passed + 1);
  }
  return all;
}

}  // namespace sharkcheck
