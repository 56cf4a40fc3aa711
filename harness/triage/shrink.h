#pragma once

#include "harness/subjects/subject.h"

namespace sharkcheck {

struct FailingCase {
  Case start;
  Failure failure;
};

struct Shrunk {
  /// The simplest full board. Nothing if only mid-game positions were found to fail.
  std::optional<FailingCase> board;
  /// A mid-game position, if the subject takes them and one is simpler than the board.
  std::optional<FailingCase> position;
};

/// Looks for the simplest case that fails with the same kind: smallest tree, then shortest route,
/// then plainest. It ends when it finds no more, or at `deadline`. Whatever it returns is
/// `original` or has been confirmed by Subject::judge(), for which it may go on until
/// `last_moment`.
Shrunk shrink(Subject& subject, const FailingCase& original, uint64_t seed, Deadline deadline,
              Deadline last_moment);

}  // namespace sharkcheck
