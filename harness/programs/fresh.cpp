#include "harness/programs/fresh.h"

#include <algorithm>
#include <utility>

#include "game/writer.h"
#include "harness/programs/surroundings.h"
#include "support/text.h"

namespace sharkcheck {

FreshRunner::FreshRunner(const Recipe& recipe, const Limits& limits)
    : recipe_(recipe),
      limits_(limits),
      folder_(recipe),
      command_(command_for(recipe, recipe.plain, limits, folder_.path())),
      process_(command_) {}

Exit FreshRunner::run_on(const std::string& input, const Allowance& allowance, Deadline deadline) {
  Exit exit = process_.run(input, allowance, deadline);
  const std::optional<std::string> output_file = folder_.sweep();
  if (output_file && exit.out.size == 0) exit.out.append(*output_file);
  return exit;
}

/// Whether it answers once after a 1 and twice after a 2, rightly or not.
bool FreshRunner::reads_count_first(const std::string& board, Deadline deadline) {
  // Any other program takes this for a damaged board, and may never end.
  const Allowance brief{limits_.seconds / 4, limits_.resident_memory, Stream::kKept};
  const auto output_for = [&](const std::string& input) {
    const Exit exit = run_on(input, brief, deadline);
    return std::string(exit.succeeded() ? trim(exit.out.end) : "");
  };
  const std::string once = output_for("1\n" + board);
  const std::optional<int64_t> answer = read_output(once, false, true).answer;
  if (!answer) return false;
  const std::string twice = output_for("2\n" + board + board);
  return twice.starts_with(once) && read_output(twice, false, true).answer == answer &&
         (split(twice, '\n').size() == 2 * split(once, '\n').size() ||
          twice == once + " " + once) &&
         output_for("1\n" + board + board) == once;
}

std::optional<Reply> FreshRunner::run(const Board& board, Deadline deadline) {
  if (deadline.passed()) return std::nullopt;
  const Allowance allowance{limits_.seconds, limits_.resident_memory, limits_.output};
  const Exit exit = run_on(to_text(board), allowance, deadline);
  if (exit.excess == Exit::Excess::kDeadline) return std::nullopt;
  rule_out_surroundings(exit, command_, allowance);
  Reply reply = read_exit(exit, recipe_, limits_);
  const bool is_clean = reply.answer && reply.output == std::to_string(*reply.answer);
  if (!std::exchange(has_run_, true) && !is_clean && reads_count_first(to_text(board), deadline)) {
    throw BuildError(
        "it reads a count of test cases first, and the judge's input is one board with no count");
  }
  return reply;
}

}  // namespace sharkcheck
