#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sharkcheck {

enum class Verdict {
  kPass,
  kWrongAnswer,
  kInvariant,  ///< The score is right, but a state, the route or the tree size is not.
  kExtraOutput,
  kCrash,
  kTimeout,
  kMemory,
  kBuildError,
  kNotRun,  ///< The run ended before this subject was given a single case.
};

/// As in the JSON: "pass", "wrong-answer", ...
std::string_view name_of(Verdict verdict);
std::optional<Verdict> parse_verdict(std::string_view name);

/// Whether the subject came to no end of its own.
constexpr bool is_accident(Verdict verdict) {
  return verdict == Verdict::kCrash || verdict == Verdict::kTimeout || verdict == Verdict::kMemory;
}

/// What went wrong on one case.
struct Failure {
  Verdict verdict = Verdict::kWrongAnswer;
  /// Which check failed, such as "score" or "conservation". Two failures are of the same sort if
  /// their kinds are equal.
  std::string kind;
  /// The subject's answer or output, as it gave it. Empty if it gave none.
  std::string actual;
  /// For a person to read. It may hold the subject's own words.
  std::string detail;
};

}  // namespace sharkcheck
