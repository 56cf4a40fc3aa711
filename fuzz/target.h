#pragma once

#include "properties/driver/driver.h"

namespace sharkcheck {

/// Names a target's solvers, separated by line feeds or commas.
inline constexpr const char* kSolversVariable = "SHARKCHECK_SOLVERS";
/// Set for a target that a supervisor started, to one of the words below.
inline constexpr const char* kWorkerVariable = "SHARKCHECK_WORKER";
inline constexpr std::string_view kFuzzing = "fuzz";
/// It does not fuzz, but serves the packed Request on its standard input.
inline constexpr std::string_view kServing = "serve";

/// What the fuzz targets share. Under `sharkcheck fuzz` a target reports to its supervisor and
/// carries on. Run by hand or by a fuzzing service, it prints the failure and aborts.
class Target {
 public:
  static Target& instance();

  /// Whether libFuzzer's value profile is on. A target's own counters and boards would then only
  /// draw the search away from the solvers' comparisons.
  static inline bool solvers_steer = false;

  Driver& driver() { return driver_; }

  /// Ends one input.
  void conclude(std::vector<Lead> leads);

 private:
  Target();
  [[noreturn]] void print_and_abort(const Lead& lead) const;

  std::string role_;
  std::vector<const SolverInfo*> solvers_;
  Channel channel_;
  Driver driver_;
};

}  // namespace sharkcheck
