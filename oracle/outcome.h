#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sharkcheck/game/board.h"
#include "support/message.h"

namespace sharkcheck {

/// What a report says of a subject.
enum class Verdict {
  kPass,
  kWrongAnswer,
  kInvariant,  ///< The score is right, but a state, the route or the tree size is not.
  kExtraOutput,
  kCrash,
  kTimeout,
  kMemory,
  kBuildError,
  kNotRun,      ///< The run ended before this subject had even the samples.
  kIncomplete,  ///< Nothing failed, but it did not get through the stored cases.
};

/// The check that failed.
enum class Kind : uint8_t {
  kScore,
  kNoAnswer,
  kStoredAnswer,
  kExtraOutput,
  kFlood,
  kCrash,
  kException,
  kSanitizer,
  kKilled,
  kTimeout,
  kMemory,
  kRoute,
  kTreeSize,
  kSubtree,
  kConservation,
  kOccupancy,
  kSwim,
  kBite,
  kUndo,
  kState,  ///< A sound state that is not the one that the rules give.
  kIllegalBite,
  kMissedBite,
  kBestOfBites,
  kBounds,
  kRotation,
  kRenumbering,
  kRoundTrip,
  kProperty,  ///< One of a user's. The signature is its name.
};

/// As in the JSON: "wrong-answer", "tree-size", ...
std::string_view name_of(Verdict verdict);
std::string_view name_of(Kind kind);
std::optional<Kind> parse_kind(std::string_view name);

/// What went wrong in one call.
struct Failure {
  Kind kind = Kind::kScore;
  /// The subject's answer or output, as it gave it. Empty if it gave none.
  std::string actual;
  /// For a person to read. It may hold the subject's own words.
  Message detail;
  /// The case that it went wrong on. Nothing for a failure on text.
  std::optional<Case> start;
  /// For a crash: the signal, exception or sanitizer check. Empty if that is not known.
  std::string signature;

  Verdict verdict() const;
  /// Whether the subject came to no end of its own.
  bool is_accident() const;
  bool fails_like(const Failure& other) const;
};

/// What came of an experiment. It starts as "not run": only calls that ended well make it a pass.
struct Outcome {
  size_t calls_passed = 0;  ///< A failure belongs to the next one.
  bool passed = false;      ///< Every call ran, and none failed.
  std::optional<Failure> failure;
};

}  // namespace sharkcheck
