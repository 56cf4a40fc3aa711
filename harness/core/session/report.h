#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "harness/core/session/comparison.h"
#include "harness/core/store/out_folder.h"
#include "properties/search/situations.h"
#include "support/message.h"

namespace sharkcheck {

enum ExitStatus {
  kExitPass = 0,
  kExitFinding = 1,
  kExitBadInput = 2,
  kExitHarnessFailed = 3,
  kExitInterrupted = 130,
};

/// One job's share of the work.
struct Shard {
  int index = 1;  ///< From 1.
  int count = 1;

  bool owns(uint64_t number) const { return number % count == static_cast<uint64_t>(index - 1); }
  /// By content, so that the shares do not move when a corpus grows.
  bool owns(const Case& start) const;
};

/// What a part of a run has to say beside its findings.
struct Remarks {
  Messages warnings;
  /// Those of the warnings that name something left unrun, unread or without effect.
  Messages skipped;
  /// Those of the skipped that were due, so that there can be no pass.
  Messages missed;

  void skip(const Message& sentence);
  /// As skip(), for what was due. The same sentence is said only once.
  void miss(const Message& sentence);
};

inline constexpr uint64_t kSamples = 4;

/// How a program did on the list of boards that its whole class got.
struct Score {
  uint64_t right = 0;
  uint64_t boards = 0;
  bool is_stopped = false;  ///< Before the end of the list, for giving no answers.
  std::string answers_digest;
};

/// For one subject: what was due, what was run, and the findings. Its verdict follows from these.
struct Result {
  std::string subject;
  uint64_t boards = 0;     ///< Every case that it was given,
  uint64_t positions = 0;  ///< of which so many were mid-game positions.
  /// With fewer cases than this, it has not been checked at all.
  uint64_t fewest = kSamples;
  /// Stored cases and findings.
  uint64_t stored_due = 0;
  uint64_t stored_run = 0;
  bool finished = false;  ///< It had all that the command planned for it.
  bool retired = false;   ///< The search gives it no more cases.
  bool stalled = false;   ///< The time ran out during a call that looked like a hang.
  double seconds = 0;     ///< Searching only: building and shrinking are left out.
  Remarks remarks;
  Messages notes;
  std::optional<Message> build_error;

  /// As its subject's is_linked() and takes_text() say.
  bool is_linked = false;
  bool takes_text = false;

  /// For a program: how it was run, the situations that it met, and its own processor time if
  /// known.
  std::string mode;
  SituationSet situations;
  double program_seconds = 0;
  std::optional<Score> score;
  /// The program's index among those of the command. Its plain and sanitized builds share it.
  std::optional<size_t> operand;

  std::vector<Finding> findings;
  std::vector<fs::path> fixed;  ///< Earlier findings that now pass.
  std::optional<Comparison> baseline;
  /// What `baseline` compares it with. This may hold processes, so its session lets go of it.
  std::shared_ptr<Subject> old_version;

  /// Counts a stored case or finding that it has run.
  void count_stored(bool is_full_board);
  Verdict verdict() const;
  uint64_t full_boards() const { return boards - std::min(positions, boards); }
  bool complete() const { return finished && !stalled && stored_run >= stored_due; }
};

/// For a subject that has yet to run.
Result result_for(const Subject& subject);

/// One stage of a run, such as a property or a fuzz target.
struct CheckSummary {
  std::string name;
  uint64_t cases = 0;
  Message covered;
};

/// How much a student who is practising is told. Each adds to the one before, and none has a patch.
enum class Hint { kBoard = 1, kRule, kFunction, kLine };

struct Report {
  std::string command;
  uint64_t seed = 0;
  Shard shard;
  double seconds = 0;
  bool strict = false;  ///< Anything short of complete() is a failure of the run.
  bool interrupted = false;
  Remarks remarks;
  Messages errors;  ///< Failures of the harness, such as a full disk.
  std::vector<CheckSummary> checks;
  SituationSet covered;
  std::vector<std::pair<double, size_t>> timeline;  ///< Seconds, and situations covered by then.
  std::deque<Result> results;
  std::optional<Totals> totals;
  /// For commands to paste: how the user starts this program, and from where. The folder is empty
  /// in CI, whose reader has a checkout of their own.
  std::string invocation = "sharkcheck";
  fs::path folder;
  std::optional<Hint> hint;

  /// Runs `step`. A HarnessError in it joins `errors`, and the caller goes on.
  void attempt(const std::function<void()>& step);
  size_t finding_count() const;
  /// Every subject had all that it was due, and nothing was skipped.
  bool complete() const;
  /// Never kExitPass unless every subject had all its stored cases, and nothing was missed.
  ExitStatus exit_status() const;
};

}  // namespace sharkcheck
