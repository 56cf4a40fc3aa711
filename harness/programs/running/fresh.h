#pragma once

#include <set>

#include "harness/core/process/process.h"
#include "harness/programs/building/work_folder.h"
#include "harness/programs/running/reply.h"
#include "support/message.h"

namespace sharkcheck {

/// Runs the plainly built program in a new process for each board.
class FreshRunner {
 public:
  FreshRunner(const Recipe& recipe, const Limits& limits);

  /// Nothing if the deadline came first. A failure that is not the program's logic is no reply, but
  /// a HarnessError or a BuildError.
  std::optional<Reply> run(const Board& board, Deadline deadline, uint32_t hash_seed);

  /// How the program ends on `input`. Throws HarnessError if its sanitizers never let it start.
  Exit run_on(const std::string& input, Deadline deadline) {
    return run_on(input, allowance_, deadline);
  }

 private:
  Exit run_on(const std::string& input, const Allowance& allowance, Deadline deadline);
  bool reads_count_first(const std::string& board, Deadline deadline);
  /// Whether the program has been seen to give a right answer after it was refused this.
  bool does_without(const Message& refused, Deadline deadline);
  void note_if_right(const Exit& exit, const Board& board);

  const Recipe& recipe_;
  Limits limits_;
  Allowance allowance_;
  WorkFolder folder_;
  Command command_;
  std::optional<Process> process_;
  uint32_t hash_seed_ = 0;
  bool has_run_ = false;
  std::set<std::string> survived_refusals_;
};

}  // namespace sharkcheck
