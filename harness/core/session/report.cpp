#include "harness/core/session/report.h"

#include <algorithm>

#include "game/writer.h"
#include "support/errors.h"
#include "support/random.h"
#include "support/text.h"

namespace sharkcheck {

bool Shard::owns(const Case& start) const { return count == 1 || owns(hash_bytes(to_text(start))); }

void Remarks::skip(const Message& sentence) {
  warnings.push_back(sentence);
  skipped.push_back(sentence);
}

void Remarks::miss(const Message& sentence) {
  if (std::find(missed.begin(), missed.end(), sentence) != missed.end()) return;
  missed.push_back(sentence);
  skip(sentence);
}

void Result::count_stored(bool is_full_board) {
  ++stored_run;
  ++boards;
  positions += is_full_board ? 0 : 1;
}

Result result_for(const Subject& subject) {
  return {.subject = printable_line(subject.name()),
          .is_linked = subject.is_linked(),
          .takes_text = subject.takes_text()};
}

Verdict Result::verdict() const {
  if (build_error) return Verdict::kBuildError;
  for (const Finding& finding : findings) {
    if (finding.failure.verdict() == Verdict::kWrongAnswer) return Verdict::kWrongAnswer;
  }
  if (!findings.empty()) return findings.front().failure.verdict();
  if (boards < fewest) return Verdict::kNotRun;
  return stored_run < stored_due || !remarks.missed.empty() ? Verdict::kIncomplete : Verdict::kPass;
}

void Report::attempt(const std::function<void()>& step) try {
  step();
} catch (const HarnessError& error) {
  errors.push_back(error.message());
}

size_t Report::finding_count() const {
  size_t count = 0;
  for (const Result& result : results) count += result.findings.size();
  return count;
}

bool Report::complete() const {
  const auto is_whole = [](const Result& result) {
    return result.complete() && result.remarks.skipped.empty();
  };
  return errors.empty() && !interrupted && remarks.skipped.empty() &&
         std::all_of(results.begin(), results.end(), is_whole);
}

ExitStatus Report::exit_status() const {
  const auto any = [&](Verdict verdict) {
    return std::any_of(results.begin(), results.end(),
                       [&](const Result& result) { return result.verdict() == verdict; });
  };
  if (interrupted) return kExitInterrupted;
  if (!errors.empty()) return kExitHarnessFailed;
  if (any(Verdict::kBuildError)) return kExitBadInput;
  if (finding_count() > 0) return kExitFinding;
  const bool falls_short = results.empty() || any(Verdict::kNotRun) || any(Verdict::kIncomplete) ||
                           !remarks.missed.empty() || (strict && !complete());
  return falls_short ? kExitHarnessFailed : kExitPass;
}

}  // namespace sharkcheck
