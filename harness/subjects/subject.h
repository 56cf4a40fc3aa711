#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "oracle/verdict.h"
#include "sharkcheck/game/board.h"
#include "support/clock.h"

namespace sharkcheck {

/// How far a subject got through some cases.
struct Scan {
  size_t passed = 0;               ///< Cases got through. A failure belongs to the next one.
  std::optional<Failure> failure;  ///< Nothing at the end of the cases, or of the time.
};

/// Whatever is being checked: a solver, a mutant or someone's program. No way in which it fails
/// can harm the caller.
class Subject {
 public:
  virtual ~Subject() = default;

  virtual std::string name() const = 0;
  /// What a diagnosis calls it.
  virtual std::string noun() const { return "it"; }
  virtual bool takes_positions() const = 0;
  /// What `replay` needs after the file name to run this subject, quoted for a shell.
  virtual std::string replay_arguments() const = 0;

  /// Runs cases up to the first failure, in the way that decides verdicts.
  virtual Scan judge(std::span<const Case> cases, Deadline deadline) = 0;

  /// Runs cases up to the first failure of `kind`, in the fastest way. What it finds is only a
  /// lead until judge() agrees.
  virtual Scan hunt(std::span<const Case> cases, const std::string& kind, Deadline deadline) = 0;

  /// The answers to as many of `boards` as there is time for; nothing where it gave none.
  virtual std::vector<std::optional<int64_t>> answers(std::span<const Board> boards,
                                                      Deadline deadline) = 0;

  Scan judge_one(const Case& start, Deadline deadline) { return judge({&start, 1}, deadline); }
};

}  // namespace sharkcheck
