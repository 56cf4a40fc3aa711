#include "harness/programs/locate/recording.h"

#include <sys/wait.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "game/writer.h"
#include "harness/programs/building/languages/languages.h"
#include "harness/programs/building/work_folder.h"
#include "harness/programs/running/reply.h"
#include "oracle/game_tree.h"
#include "support/text.h"

namespace sharkcheck::locating {
namespace {

using Tracer = Traceable (*)(const Source&, const BuildOptions&);

Tracer tracer_for(const fs::path& path) {
  static constexpr std::array<std::pair<std::string_view, Tracer>, 5> kTracers{{
      {"C", trace_native},
      {"C++", trace_native},
      {"Python", trace_python},
      {"Java", trace_java},
      {"JavaScript", trace_javascript},
  }};
  const Language* language = language_of(path);
  for (const auto& [name, tracer] : kTracers) {
    if (language != nullptr && language->name == name) return tracer;
  }
  return nullptr;
}

/// CPU seconds after which a traced program is taken to be endless.
double patience_for(const Board& board) { return 3 + 0.1 * GameTree(board).size(); }

std::optional<Recording> record_run(const Recipe& recipe, const Board& board, Deadline deadline) {
  const WorkFolder folder(recipe);
  const fs::path file = folder.top() / "trace";
  write_file(file, "");
  const Limits limits(recipe, {.ignore_debug = true});
  Command command = command_for(recipe, recipe.plain, limits, folder);
  command.environment.push_back("SHARKCHECK_TRACE=" + file.string());
  const Exit exit = Process(command).run(
      to_text(board), {patience_for(board), 2 * limits.resident_memory, limits.output}, deadline);
  if (exit.excess == Exit::Excess::kDeadline) return std::nullopt;
  // The program could have put a link or a pipe in its place.
  const bool is_intact = fs::is_regular_file(fs::symlink_status(file));
  std::string events = is_intact ? read_file(file, command.file_size_limit) : "";
  Recording run{Trace(events), std::move(events),
                exit.succeeded() ? read_output(exit.out.end, false, true).answer : std::nullopt,
                exit.excess != Exit::Excess::kNone};
  run.is_overlong = run.trace.is_cut_short();
  if (run.is_endless) run.trace.set_ending(run.trace.death(), true);
  if (run.is_overlong) run.answer.reset();
  if (run.is_endless || exit.succeeded()) return run;
  run.crash = exit.signature();
  // No tracer can catch every signal.
  if (WIFSIGNALED(exit.status) && run.trace.death().empty())
    run.trace.set_ending(strsignal(WTERMSIG(exit.status)), run.is_overlong);
  return run;
}

}  // namespace

bool Recorder::supports(const fs::path& path) { return tracer_for(path) != nullptr; }

Recorder::Recorder(const Source& source, const BuildOptions& options)
    : program_(tracer_for(source.path)(source, options)) {
  program_.recipe.unconfined = options.unconfined;
}

std::optional<Recording> Recorder::record(const Board& board, Deadline deadline) const {
  return record_run(program_.recipe, board, deadline);
}

ProgramText Recorder::text_of(const Recording& run) const {
  constexpr int kWidestGap = 2;
  ProgramText text = program_.text;
  for (const auto& [offset, path] : run.trace.modules()) {
    // The program can write to its trace, so only a source file in its language is believed.
    std::error_code ignored;
    if (std::abs(offset - int64_t{text.next_offset()}) <= kWidestGap &&
        offset > text.files().back().offset && fs::is_regular_file(path, ignored) &&
        tracer_for(path) == tracer_for(text.files()[0].source.path)) {
      text.add(path, offset);
    }
  }
  return text;
}

std::vector<std::string> Recorder::unread_in(const Recording& run) const {
  std::set<std::string> types = run.trace.unread_types();
  types.insert(program_.unread.begin(), program_.unread.end());
  return {types.begin(), types.end()};
}

std::optional<Recording> record_plainly(const Source& source, BuildOptions options,
                                        const Board& board, Deadline deadline) {
  options.warm = false;
  options.sanitize = false;
  Recipe recipe = language_of(source.path)->build(source, options);
  recipe.unconfined = options.unconfined;
  return record_run(recipe, board, deadline);
}

}  // namespace sharkcheck::locating
