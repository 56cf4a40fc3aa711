#pragma once

#include "harness/process/process.h"
#include "harness/programs/reply.h"
#include "harness/programs/work_folder.h"

namespace sharkcheck {

/// Runs the plainly built program in a new process for each board.
class FreshRunner {
 public:
  FreshRunner(const Recipe& recipe, const Limits& limits);

  /// Nothing if the deadline came first. A failure that is not the program's logic is no reply, but
  /// a HarnessError or a BuildError.
  std::optional<Reply> run(const Board& board, Deadline deadline);

 private:
  Exit run_on(const std::string& input, const Allowance& allowance, Deadline deadline);
  bool reads_count_first(const std::string& board, Deadline deadline);

  const Recipe& recipe_;
  Limits limits_;
  WorkFolder folder_;
  Command command_;
  Process process_;
  bool has_run_ = false;
};

}  // namespace sharkcheck
