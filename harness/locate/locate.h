#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/explain/divergence.h"
#include "harness/locate/suspect.h"
#include "harness/programs/languages/source.h"
#include "harness/programs/program.h"

namespace sharkcheck {

/// How a program's own state first leaves the rules.
enum class Lapse {
  kUnseen,   ///< The fish were not found in its variables, or it could not be traced.
  kNone,     ///< Every state is right, and so is the answer.
  kTurn,     ///< A fish's turn.
  kBite,     ///< The shark's move.
  kRestore,  ///< A choice starts from a state that another branch wrote.
  kRoute,    ///< Every state is right, but a route is never tried.
  kScore,    ///< Every route is played rightly, but the answer is wrong.
  kCrash,    ///< It dies, or never ends, while its state is right.
};

/// A position of the rules that the program's fish reached, and the line that moved them there.
struct OwnStep {
  int line;
  explain::Scene scene;
  std::string text;
  /// As a Suspect's.
  std::string file;
};

/// What a variable, item or field held after some run of a line. Without a value, it was no number.
struct Observation {
  int line;
  std::string name;
  std::optional<int64_t> value;
};

struct Location {
  Lapse lapse = Lapse::kUnseen;
  /// At most three, best first.
  std::vector<Suspect> suspects;
  /// Every line of the main file that is worth editing, best first: the suspects, then the lines
  /// and declarations that feed them. With kUnseen, the lines that ran.
  std::vector<int> lines;
  /// Every line that ran, in any file, the most suspicious first.
  std::vector<Place> ranking;
  /// The local headers or modules that were followed too.
  std::vector<Source> other_files;
  /// The bites and turns of the game that the program played rightly before its lapse. On one
  /// board, an edit that raises this has moved the first lapse later.
  int steps_followed = 0;
  /// The bites and turns of the whole game.
  int steps = 0;

  /// The divergence in one sentence, and the program's variable beside what the rules have.
  explain::Divergence picture;
  /// The values that the picture quotes and draws, all of one moment. Their line is the trace's.
  std::vector<Observation> observations;
  /// The way to the lapse, which is the last step.
  std::vector<OwnStep> replay;
  /// With kUnseen, why not.
  std::string note;

  bool is_followed() const { return lapse != Lapse::kUnseen; }
  bool has_diverged() const { return is_followed() && lapse != Lapse::kNone; }
};

/// Whether there is a tracer for such a file.
bool can_locate(const fs::path& path);

/// Whether the program also runs without its tracer, to show that tracing changed nothing.
enum class PlainRun { kSkipped, kCompared };

/// Runs `source`, which need not be on disk, on `board` under its tracer, and follows its variables
/// against the rules. A program that cannot be traced by the deadline gives Lapse::kUnseen.
Location locate(const Source& source, const BuildOptions& options, const Board& board,
                Deadline deadline, PlainRun plain_run = PlainRun::kSkipped);

}  // namespace sharkcheck
