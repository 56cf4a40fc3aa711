#pragma once

#include <span>

#include "oracle/experiment.h"
#include "oracle/outcome.h"
#include "support/clock.h"
#include "support/files.h"
#include "support/message.h"
#include "support/text.h"

namespace sharkcheck {

/// The subject of findings whose input is text and not a case.
inline constexpr std::string_view kReaderSubject = "text-reader";

/// Ends the name of a program's sanitized build.
inline constexpr std::string_view kSanitizedSuffix = " (sanitized)";

/// Which code a subject is, and how it is run. A finding keeps it, to tell later what has changed.
struct Identity {
  /// What names it on a command line, such as "--program", "sol.cpp".
  Words arguments;
  /// The words that set its limits and how it is built.
  Words options;
  /// Of a program, or the first that a command names by a relative path.
  fs::path file;
  /// A hash of its code. Empty if that is not known.
  std::string fingerprint;
};

struct CallFailure {
  size_t call = 0;  ///< Its index in the experiment.
  Failure failure;
};

/// What came of an experiment that went on past its failures.
struct Failures {
  size_t calls_run = 0;            ///< The first so many were all run.
  std::vector<CallFailure> found;  ///< In the order of the calls. A batch may have several.
};

/// How the calls of an experiment are meant.
enum class Asking {
  kInTurn,  ///< They follow each other in one process.
  kApart,   ///< Each stands alone, so a new process may take over at any time.
  kScores,  ///< Likewise, and only their scores are of interest.
};

/// Whatever is being checked: a solver, a mutant, the text reader or someone's program. No way in
/// which it fails can harm the caller.
class Subject {
 public:
  virtual ~Subject() = default;

  virtual std::string name() const = 0;
  /// What a diagnosis calls it.
  virtual Message noun() const { return "it"; }
  const Identity& identity() const {
    if (!identity_) identity_ = identify();
    return *identity_;
  }
  virtual bool takes_positions() const = 0;
  /// Whether it is given text, and never a case.
  virtual bool takes_text() const { return false; }
  /// Whether it is part of the harness's own executable. Then a command can call it in process, and
  /// every check of it includes the sanitized build.
  virtual bool is_linked() const { return false; }
  /// Whether it may run files that its fingerprint does not cover.
  virtual bool may_hide_change() const { return false; }
  virtual bool can_sanitize() const { return false; }
  /// Throws an InputError if this build of the harness lacks what would sanitize it.
  virtual void require_sanitizers() const {}

  /// Whether earlier calls can change what run() makes of a later one.
  virtual bool keeps_state() const { return true; }

  /// Runs calls up to the first failure, in the way that decides verdicts.
  virtual Outcome run(const Experiment& experiment, Deadline deadline) = 0;

  /// As run(), in a faster way if it has one. A failure counts even if it never shows again.
  virtual Outcome run_quickly(const Experiment& experiment, Deadline deadline) {
    return run(experiment, deadline);
  }

  /// Runs calls up to the first failure like `wanted`, in the fastest way. What it finds is only a
  /// lead until run() agrees.
  virtual Outcome screen(const Experiment& candidates, const Failure& wanted,
                         Deadline deadline) = 0;

  /// Runs calls in the fastest way, and goes on past failures as far as it can: not past a timeout.
  virtual Failures failures(const Experiment& experiment, Asking asking, Deadline deadline) = 0;

  /// The answers to as many of `boards` as there is time for; nothing where it gave none.
  std::vector<std::optional<int64_t>> answers(std::span<const Board> boards, Deadline deadline);

 private:
  virtual Identity identify() const { return {}; }

  mutable std::optional<Identity> identity_;
};

}  // namespace sharkcheck
