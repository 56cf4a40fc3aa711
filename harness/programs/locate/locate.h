#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/core/explain/divergence.h"
#include "harness/programs/building/languages/source.h"
#include "harness/programs/building/program.h"
#include "harness/programs/locate/suspect.h"
#include "support/message.h"

namespace sharkcheck {

/// A position of the rules that the program's fish reached, and the line that moved them there.
struct OwnStep {
  int line;
  explain::Scene scene;
  Message text;
  /// As a Suspect's.
  std::string file;
};

/// What a variable, item or field held after some run of a line. Without a value, it was no number.
struct ObservedValue {
  int line;
  std::string name;
  std::optional<int64_t> value;
};

/// A function or method of the program that has a name.
struct Function {
  std::string name;
  Place heading;
  int last_line = 0;
};

/// What one traced run shows of a program: where it parts from the rules, and which lines to
/// suspect.
struct Location {
  /// Whether the fish were found in its variables, and whether they or its answer then go wrong.
  enum class Outcome { kUnseen, kRight, kDiverged };

  Outcome outcome = Outcome::kUnseen;
  /// The first three of the ranking, if they are in the slice.
  std::vector<Suspect> suspects;
  /// Every line that ran, in any file, the most suspicious first.
  std::vector<Place> ranking;
  /// The local headers or modules that were followed too.
  std::vector<Source> other_files;
  /// Those of all its files, each before the ones within it.
  std::vector<Function> functions;
  /// The bites and turns of the game that the program played rightly before it diverged. On one
  /// board, an edit that raises this has moved the first divergence later.
  int steps_followed = 0;
  /// The bites and turns of the whole game.
  int steps = 0;

  /// The divergence in one sentence, and the program's variable beside what the rules have.
  explain::DivergencePicture picture;
  /// The same sentence, with no line in it.
  Message symptom;
  /// The values that the picture quotes and draws, all of one moment. Their line is the trace's.
  std::vector<ObservedValue> observations;
  /// The way to the divergence, which is the last step.
  std::vector<OwnStep> replay;
  /// With kUnseen, why not.
  Message note;

  bool is_followed() const { return outcome != Outcome::kUnseen; }
  bool has_diverged() const { return outcome == Outcome::kDiverged; }
  /// The innermost that holds the line, or null.
  const Function* function_at(const Place& place) const;
};

/// Whether there is a tracer for such a file.
bool can_locate(const fs::path& path);

/// Whether the program also runs without its tracer, to show that tracing changed nothing.
enum class PlainRun { kSkipped, kCompared };

/// Runs `source`, which need not be on disk, on `board` under its tracer, and follows its variables
/// against the rules. A program that cannot be traced by the deadline is unseen.
Location locate(const Source& source, const BuildOptions& options, const Board& board,
                Deadline deadline, PlainRun plain_run = PlainRun::kSkipped);

}  // namespace sharkcheck
