#pragma once

#include "harness/subjects/launch.h"
#include "properties/driver/examiner.h"

namespace sharkcheck {

/// What the fuzz targets share. Under `sharkcheck fuzz` a target reports to its supervisor and
/// carries on. Run by hand or by a fuzzing service, it prints the failure and aborts.
class Target {
 public:
  static Target& instance();

  FuzzMode mode() const { return mode_; }
  Examiner& examiner() { return examiner_; }

  /// Ends one input.
  void conclude(const std::vector<Sighting>& sightings);

 private:
  Target();
  [[noreturn]] void print_and_abort(const Sighting& sighting) const;

  FuzzMode mode_;
  std::vector<const SolverInfo*> solvers_;
  std::optional<Uplink> supervisor_;
  Beacon own_beacon_;
  Examiner examiner_;
};

/// Reading `text` either gives legal cases that read back the same, or throws an InputError.
std::optional<Failure> check_reader(std::string_view text);

}  // namespace sharkcheck
