#pragma once

#include <vector>

#include "sharkcheck/game/board.h"

namespace sharkcheck {

/// A do/undo sequence in which any bytes are legal. A byte that is 3 modulo 4 undoes. Any other
/// swims, or takes that choice if the fish have swum. Where that is impossible it does the
/// opposite.
using Script = std::vector<uint8_t>;

/// One thing that is asked of a subject. A program is given the boards of any call, one by one.
struct Call {
  enum class Method : uint8_t {
    kEveryCheck,  ///< All that one case can show, on every variant, and then the script.
    kSolve,
    kObserve,
    kObserveSteps,
    kBatch,
    kScript,
    kText,      ///< For the text reader: `bytes`, and the case that they spell if that is known.
    kProperty,  ///< One of a user's, which `bytes` names. Whoever lacks it solves the case.
  };

  static constexpr uint32_t kMostTimes = 1 << 24;

  Method method = Method::kEveryCheck;
  std::vector<Case> cases;  ///< One, but for a batch and a text.
  Script bytes;
  size_t setup = 0;    ///< 0 for a solver itself, and from 1 for its variants.
  uint32_t times = 1;  ///< A solver gets it so many times in a row.

  bool operator==(const Call&) const = default;
};

/// All that it takes to see a failure again. This is what is run, shrunk, stored and replayed.
struct Experiment {
  /// A solver gets them in order, in one process.
  std::vector<Call> calls;
  /// It needs the build with ASan and UBSan.
  bool sanitized = false;

  /// Every check on each of `cases`.
  template <class Cases>
  static Experiment on_each(const Cases& cases) {
    Experiment experiment;
    for (const auto& start : cases)
      experiment.calls.push_back({Call::Method::kEveryCheck, {start}});
    return experiment;
  }
  static Experiment on(const Case& start) { return on_each(std::array{start}); }

  bool has_one_case() const { return length() == 1 && calls[0].cases.size() == 1 && !is_text(); }
  /// How many calls it makes, repeats included.
  uint64_t length() const {
    uint64_t made = 0;
    for (const Call& call : calls) made += call.times;
    return made;
  }
  bool is_text() const { return !calls.empty() && calls[0].method == Call::Method::kText; }
  bool operator==(const Experiment&) const = default;
};

}  // namespace sharkcheck
