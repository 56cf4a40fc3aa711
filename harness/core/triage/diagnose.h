#pragma once

#include "harness/core/store/finding.h"
#include "harness/core/triage/evidence.h"
#include "support/random.h"

namespace sharkcheck {

/// Compares the subject's answers with every mutant's, starting from boards that it gets wrong.
/// Names a mutant only if it matches on every board, enough of which it gets wrong.
/// Otherwise it says only what was observed.
Diagnosis diagnose(Subject& subject, const std::vector<Board>& failing, uint64_t seed,
                   Deadline deadline);

/// The same from answers that are in hand. Unless the deadline passes, they and `random` alone
/// decide which mutant is named.
Diagnosis diagnose_from(Evidence& evidence, Random& random, Deadline deadline);

}  // namespace sharkcheck
