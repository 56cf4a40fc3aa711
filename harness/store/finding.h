#pragma once

#include <optional>
#include <string>
#include <vector>

#include "oracle/verdict.h"
#include "properties/driver/undo_check.h"
#include "support/files.h"

namespace sharkcheck {

/// The version of the JSON reports and of everything stored.
inline constexpr int kFormat = 1;

/// The subject of findings whose input is text and not a case.
inline constexpr std::string_view kReaderSubject = "text-reader";

struct Diagnosis {
  std::optional<std::string> mutant;  ///< Without "mutant:".
  std::string text;
};

/// What one solver makes of a finding's case.
struct Opinion {
  std::string solver;
  std::string result;
  bool agrees = false;
};

/// A confirmed failure, with all that it takes to see it again.
struct Finding {
  std::string subject;
  Failure failure;
  std::optional<Case> start;     ///< Nothing for a finding of the text reader.
  std::optional<Case> original;  ///< The case before shrinking.
  Script bytes;                  ///< The do/undo script, or the reader's input.
  uint64_t seed = 0;
  bool sanitized = false;     ///< It shows in the build with ASan and UBSan.
  bool intermittent = false;  ///< It did not show every time.
  bool fixed = false;         ///< A later run found that it passes.
  Diagnosis diagnosis;

  // Not stored:
  fs::path file;       ///< Empty if it is not saved.
  bool known = false;  ///< An earlier run found it.
  std::string reproduce;
  std::vector<Opinion> comparison;
  /// At most one: a mid-game position that fails in the same way and is simpler than the board.
  std::vector<Finding> mid_game;
};

/// The case as text, or the reader's input.
std::string content_of(const Finding& finding);

/// The content of NAME.json.
std::string to_record(const Finding& finding);

/// Throws an InputError that names `file` if the record is damaged or of a later format.
Finding parse_record(std::string_view record, const fs::path& file);

}  // namespace sharkcheck
