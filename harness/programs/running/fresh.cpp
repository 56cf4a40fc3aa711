#include "harness/programs/running/fresh.h"

#include <algorithm>
#include <utility>

#include "game/writer.h"
#include "harness/programs/building/machine_faults.h"
#include "oracle/game_tree.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// hosts/native_started.c makes this in the current folder, once the sanitizers are set up.
constexpr const char* kStartedMark = ".sharkcheck-started";

/// Every fish faces up, so the game ends at the first bite, and few programs get it wrong.
Board easiest_board() {
  Board board;
  uint8_t fish = 0;
  for (Square& square : board.grid.squares) square = {++fish, Direction::kUp};
  return board;
}

}  // namespace

FreshRunner::FreshRunner(const Recipe& recipe, const Limits& limits)
    : recipe_(recipe),
      limits_(limits),
      allowance_{limits.seconds, limits.resident_memory, limits.output},
      folder_(recipe),
      command_(command_for(recipe, recipe.plain, limits, folder_)),
      process_(std::in_place, command_) {}

Exit FreshRunner::run_on(const std::string& input, const Allowance& allowance, Deadline deadline) {
  // Where addresses are random, a sanitizer may fail to start only now and then.
  for (int tries = 1;; ++tries) {
    Exit exit = process_->run(input, allowance, deadline);
    const bool started = !recipe_.sanitized || exit.succeeded() || exit.start_error != 0 ||
                         exit.excess == Exit::Excess::kDeadline ||
                         is_there(folder_.path() / kStartedMark);
    const std::optional<std::string> output_file = folder_.sweep();
    if (output_file && exit.out.size == 0) exit.out.append(*output_file);
    if (started) return exit;
    if (tries == kTriesIfDisturbed) blame_sanitizers(exit);
  }
}

void FreshRunner::note_if_right(const Exit& exit, const Board& board) {
  if (!exit.refused.empty() && exit.succeeded() &&
      read_output(exit.out.end, false, true).answer == answer_of(board)) {
    survived_refusals_.insert(exit.refused.english());
  }
}

bool FreshRunner::does_without(const Message& refused, Deadline deadline) {
  if (!survived_refusals_.contains(refused.english()))
    note_if_right(run_on(to_text(easiest_board()), deadline), easiest_board());
  return survived_refusals_.contains(refused.english());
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

std::optional<Reply> FreshRunner::run(const Board& board, Deadline deadline, uint32_t hash_seed) {
  if (deadline.passed()) return std::nullopt;
  if (std::exchange(hash_seed_, hash_seed) != hash_seed) {
    command_ = command_for(recipe_, recipe_.plain, limits_, folder_, hash_seed);
    process_.emplace(command_);
  }
  const Exit exit = run_on(to_text(board), deadline);
  if (exit.excess == Exit::Excess::kDeadline) return std::nullopt;
  rule_out_machine_faults(exit, command_, allowance_);
  Reply reply = read_exit(exit, recipe_, limits_);
  reply.hash_seed = hash_seed;
  note_if_right(exit, board);
  if (!exit.refused.empty() && !does_without(exit.refused, deadline)) {
    if (deadline.passed()) return std::nullopt;
    if (reply.fault && !reply.answer) {
      throw BuildError(say("it was not judged: it was not allowed to {action}, and then it failed. "
                           "--unconfined runs a program that you trust with your rights.",
                           {{"action", exit.refused}}) +
                       "\n" + reply.detail);
    }
    reply.detail = joined(
        {reply.detail, say("Here it was not allowed to {action}.", {{"action", exit.refused}})});
  }
  const bool is_clean = reply.answer && reply.output == std::to_string(*reply.answer);
  if (!std::exchange(has_run_, true) && !is_clean && reads_count_first(to_text(board), deadline)) {
    throw BuildError(say(
        "it reads a count of test cases first, and the judge's input is one board with no count"));
  }
  return reply;
}

}  // namespace sharkcheck
