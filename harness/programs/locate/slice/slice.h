#pragma once

#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "harness/programs/locate/slice/accesses.h"

namespace sharkcheck::locating {

/// Works out backward dynamic slices: the steps of a run on which some steps, the criterion,
/// depend.
class Slicer {
 public:
  enum class Reach {
    kValues,  ///< The steps that worked out the values.
    kAll,     ///< Also those behind each address, and the tests that let a step run.
  };
  struct Step {
    Time time;
    /// The value that it is asked about, if it is known.
    Value value = {};
    /// How many dependences lie between it and the criterion.
    int distance = 0;
    /// The write by which it is in the slice, if any.
    const Trace::Write* write = nullptr;
  };

  Slicer(const Trace& trace, const Code& code) : trace_(trace), code_(code) {}

  const Accesses& accesses(Time time) const;

  /// Nearest first. A step that `is_last` is in it, but is not followed further.
  std::vector<Step> slice(const std::vector<Step>& criterion, Reach reach,
                          const std::function<bool(const Step&)>& is_last) const;
  /// The part of the slice that is reached through steps that are all `is_within`.
  std::vector<Step> slice_within(const std::vector<Step>& criterion, Reach reach,
                                 const std::function<bool(const Step&)>& is_within) const;
  /// The steps on which this one depends directly.
  std::vector<Step> dependences(const Step& step, Reach reach) const;

  /// The last test of the step's frame that could have kept it from running, or else the call.
  std::optional<Time> controller(Time time) const;
  /// Adds the steps that gave the step `reader` what `write` holds, or that might have changed it.
  void add_writers(const Trace::Write& write, Time reader, std::vector<Step>& steps) const;

 private:
  const Trace& trace_;
  const Code& code_;
  mutable std::unordered_map<Time, Accesses> accesses_;
};

using Steps = std::vector<Slicer::Step>;

inline void append(Steps& steps, const Steps& more) {
  steps.insert(steps.end(), more.begin(), more.end());
}

inline void prepend(Steps& steps, const Steps& more) {
  steps.insert(steps.begin(), more.begin(), more.end());
}

}  // namespace sharkcheck::locating
