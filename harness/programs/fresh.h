#pragma once

#include "harness/process/process.h"
#include "harness/programs/reply.h"
#include "harness/programs/work_folder.h"

namespace sharkcheck {

/// Runs the plainly built program in a new process for each board.
class FreshRunner {
 public:
  FreshRunner(const Recipe& recipe, const Limits& limits);

  /// Nothing if the deadline came first.
  std::optional<Reply> run(const Board& board, Deadline deadline);

 private:
  const Recipe& recipe_;
  Limits limits_;
  WorkFolder folder_;
  Process process_;
};

}  // namespace sharkcheck
