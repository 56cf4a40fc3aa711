#include "harness/report/report.h"

#include <algorithm>

#include "game/writer.h"
#include "support/random.h"

namespace sharkcheck {

bool Shard::owns(const Case& start) const { return count == 1 || owns(hash_bytes(to_text(start))); }

Verdict Result::verdict() const {
  if (build_error) return Verdict::kBuildError;
  if (findings.empty()) return boards == 0 ? Verdict::kNotRun : Verdict::kPass;
  const auto is_wrong = [](const Finding& finding) {
    return finding.failure.verdict == Verdict::kWrongAnswer;
  };
  return std::any_of(findings.begin(), findings.end(), is_wrong) ? Verdict::kWrongAnswer
                                                                 : findings.front().failure.verdict;
}

Finding* Result::finding_of_kind(std::string_view kind) {
  for (Finding& finding : findings) {
    if (finding.failure.kind == kind) return &finding;
  }
  return nullptr;
}

size_t Report::finding_count() const {
  size_t count = 0;
  for (const Result& result : results) count += result.findings.size();
  return count;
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
  return results.empty() || any(Verdict::kNotRun) ? kExitHarnessFailed : kExitPass;
}

}  // namespace sharkcheck
