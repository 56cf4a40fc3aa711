#pragma once

#include <memory>

#include "harness/core/subject/subject.h"

namespace sharkcheck {

/// The version of the JSON reports, and of all that is stored but the records below.
inline constexpr int kFormat = 1;
/// The version of a record that lists its calls, which a reader of format 1 would drop.
inline constexpr int kFormatWithCalls = 2;
/// The version of one in which a call is repeated, which a reader of format 2 would make once.
inline constexpr int kFormatWithRepeats = 3;

struct Inspection;

/// The mistake behind a finding, as far as its subject's answers tell.
struct Diagnosis {
  std::optional<std::string> mutant;  ///< Without "mutant:".
  Message text;
};

/// What one solver makes of a finding's case.
struct Opinion {
  std::string solver;
  std::string result;
  bool agrees = false;
};

/// A subject, an experiment, and how the one fails the other.
struct Finding {
  /// Empty for a fuzzer's raw input, of which only the experiment is known.
  std::string subject;
  Failure failure;
  Experiment experiment;
  std::optional<Case> original;  ///< The case before shrinking.
  /// As it was when it last failed.
  Identity identity;
  std::string commit;
  uint64_t seed = 0;
  bool intermittent = false;  ///< It did not show every time,
  uint64_t one_in = 0;        ///< but once in about so many runs. 0 if that is not known.
  bool fixed = false;         ///< A later run found that the subject has changed, and passes.
  Diagnosis diagnosis;

  // Not stored:
  fs::path file;             ///< Empty if it is not saved.
  bool shares_file = false;  ///< `file` holds other cases too.
  bool known = false;        ///< An earlier run found it.
  /// It stands because its subject is unchanged, though so many runs have just passed.
  std::optional<uint64_t> unseen_in;
  std::string reproduce;
  std::vector<Opinion> comparison;
  /// The look inside a program on this case, if one was taken.
  std::shared_ptr<const Inspection> inspection;
  /// At most one: a mid-game position that fails in the same way and is simpler than the board.
  std::vector<Finding> mid_game;

  /// Nothing for a finding of the text reader.
  const std::optional<Case>& start() const { return failure.start; }
  bool has_board() const { return start() && is_board(*start()); }
  /// Whether its case alone is all that it takes.
  bool is_plain() const {
    return start() && !intermittent && experiment == Experiment::on(*start());
  }
};

/// The case as text, or the reader's input.
std::string content_of(const Finding& finding);

/// Sixteen hexadecimal digits.
std::string name_by_content(std::string_view content);
/// Two subjects, or two ways to fail, can share a case and do not share a name.
std::string name_of(const Finding& finding);

/// The content of the JSON file that is to lie at `file`.
std::string to_record(const Finding& finding, const fs::path& file);

/// Throws an InputError that names `file` if the record is damaged or of a later format.
Finding parse_record(std::string_view record, const fs::path& file);

/// Throws an InputError that names `file` if `format` is past `latest`.
void require_format(int format, int latest, const fs::path& file);

}  // namespace sharkcheck
