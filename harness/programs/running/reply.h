#pragma once

#include <bitset>

#include "harness/core/process/exit.h"
#include "harness/programs/building/recipe.h"
#include "oracle/outcome.h"
#include "support/message.h"

namespace sharkcheck {

/// A reply is what a program did on one board, before anyone asks whether that is right.
struct Reply {
  /// Nothing if it printed one number and ended well.
  std::optional<Kind> fault;
  /// With kExtraOutput, the last number printed.
  std::optional<int64_t> answer;
  /// The end of standard output, trimmed. Raw bytes: show it through printable().
  std::string output;
  /// For people, and printable: the signal, status or limit, then the end of standard error.
  Message detail;
  /// For a crash, as Exit::signature().
  std::string signature;
  /// A warm host gave it, and not a fresh process.
  bool warm = false;
  /// Of the process that gave it, or 0 if the harness set none.
  uint32_t hash_seed = 0;
  /// With debug prints ignored, the other scores that the program may have meant as its answer.
  /// If the right one is among them, nobody can tell that the answer is wrong.
  std::bitset<kFullScore + 1> rivals;
};

/// The reply of a program that ended well. `cut` says that more text came before `output`.
Reply read_output(std::string_view output, bool cut, bool ignore_debug);

/// The reply of a process that the deadline did not cut short.
Reply read_exit(const Exit& exit, const Recipe& recipe, const Limits& limits);

/// How `reply` is wrong, by the oracle, if it is.
std::optional<Failure> judge_reply(const Reply& reply, const Board& board);

}  // namespace sharkcheck
