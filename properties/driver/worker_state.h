#pragma once

#include <array>
#include <atomic>
#include <span>
#include <string>
#include <vector>

#include "oracle/verdict.h"
#include "properties/driver/undo_check.h"
#include "properties/search/situations.h"

namespace sharkcheck {

inline constexpr int kMostSubjects = 256;
/// In place of a solver's index: the harness itself, and its text reader.
inline constexpr int kHarness = -1;
inline constexpr int kTextReader = -2;

/// What the cases of one property were like.
struct Spread {
  uint64_t cases = 0;
  uint64_t memo_hits = 0;  ///< Cases on which a memo table had a hit.
  std::array<uint64_t, Route::kCapacity + 1> by_longest_route{};
};

/// Counts that a worker keeps for the report.
struct Tally {
  static constexpr size_t kMostProperties = 32;

  uint64_t cases = 0;
  std::array<Spread, kMostProperties> by_property{};
  std::array<uint64_t, kMostSubjects> by_subject{};
  SituationSet situations;

  Tally& operator+=(const Tally& other);
};

/// Memory that a worker shares with its supervisor. It outlives the worker, so it says which
/// solver was given which case however the worker ended: no output has to be parsed.
struct Beacon {
  static constexpr size_t kMostCases = 256;
  static constexpr size_t kMostBytes = 4096;

  /// Changes whenever a solver is called. If it stands still, the solver hangs.
  std::atomic<uint64_t> pulse{0};
  std::atomic<int> running{kHarness};
  std::atomic<bool> finished{false};
  size_t case_count = 0;
  size_t byte_count = 0;
  Tally tally;
  /// Set by the supervisor for solvers that are not to be called any more.
  std::array<std::atomic<bool>, kMostSubjects> retired{};
  std::array<Case, kMostCases> cases;
  std::array<uint8_t, kMostBytes> bytes;  ///< A do/undo script, or the reader's input.
};

/// A failure as a worker saw it, before it is confirmed and shrunk.
struct Sighting {
  int subject = kHarness;
  /// The cases that the subject was working on; the likeliest culprit first.
  std::vector<Case> cases;
  Script bytes;
  Failure failure;
  uint64_t after_cases = 0;  ///< How many the worker had counted.
};

/// What a worker sends down its pipe.
struct Message {
  enum class Type : uint8_t { kSighting, kResult, kError };
  Type type;
  std::string payload;
};

std::string frame(const Message& message);
/// Takes the first whole message off the front of `buffer`.
std::optional<Message> unframe(std::string& buffer);

std::string pack(const Sighting& sighting);
Sighting unpack_sighting(std::string_view payload);

}  // namespace sharkcheck
