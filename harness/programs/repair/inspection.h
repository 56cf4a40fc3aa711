#pragma once

#include "harness/programs/locate/locate.h"
#include "harness/programs/repair/repair.h"
#include "harness/programs/repair/sanitizers.h"
#include "support/message.h"

namespace sharkcheck {

/// What a look inside a program showed on one board. Its parts are filled in this order.
struct Inspection {
  enum class Part { kLocation, kSanitizer, kPatch };

  /// Its text is empty if the program has no source that can be followed.
  Source source;
  /// The words that set the program's limits and how it is built.
  std::vector<std::string> options;
  Location location;
  /// The run's time was over before the program had been followed.
  bool lacked_time = false;
  /// A sentence that a hint gives in place of the suspects.
  Message instead_of_line;
  std::optional<SanitizerReport> sanitizer;
  Repair repair;
  /// How many boards the patched copy was right on.
  uint64_t boards_checked = 0;
  /// Where the patch was saved, if it was.
  fs::path patch_file;

  bool is_followed() const { return location.is_followed(); }
  bool has_diverged() const { return location.has_diverged(); }
  std::vector<PatchedLine> changes() const {
    return repair.patch ? repair.patch->changes : std::vector<PatchedLine>();
  }
  /// The file that a suspect or a step names.
  const Source& source_named(const std::string& file) const;
  /// At most three: the lines that the patch changes, then those whose edits were progress, and
  /// then those that the trace or the sanitizers point at.
  std::vector<Suspect> suspects() const;
};

}  // namespace sharkcheck
