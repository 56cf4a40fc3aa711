#include "harness/programs/fresh.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstring>

#include "game/writer.h"
#include "harness/programs/reply.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// A program that never started is the user's slip, and no finding against the program.
void require_started(const Exit& exit, const Recipe& recipe) {
  constexpr int kShellCannotRun = 126;
  constexpr int kShellCannotFind = 127;
  const int error = exit.start_error;
  if (error != 0) {
    throw BuildError(
        fmt::format("cannot start {}: {}", printable_line(recipe.plain[0]), std::strerror(error)));
  }
  const int status = WIFEXITED(exit.status) ? WEXITSTATUS(exit.status) : 0;
  if ((status == kShellCannotRun || status == kShellCannotFind) &&
      exit.err.end.starts_with("/bin/sh:")) {
    throw BuildError("cannot start the command: " + printable(tail(trim(exit.err.end), 400)));
  }
}

}  // namespace

FreshRunner::FreshRunner(const Recipe& recipe, const Limits& limits)
    : recipe_(recipe),
      limits_(limits),
      folder_(recipe),
      process_(command_for(recipe, recipe.plain, limits, folder_.path())) {}

std::optional<Reply> FreshRunner::run(const Board& board, Deadline deadline) {
  if (deadline.passed()) return std::nullopt;
  Exit exit = process_.run(to_text(board),
                           {limits_.seconds, limits_.resident_memory, limits_.output}, deadline);
  const std::optional<std::string> output_file = folder_.sweep();
  if (exit.excess == Exit::Excess::kDeadline) return std::nullopt;
  require_started(exit, recipe_);
  if (output_file && exit.out.size == 0) exit.out.append(*output_file);
  return read_exit(exit, recipe_, limits_);
}

}  // namespace sharkcheck
