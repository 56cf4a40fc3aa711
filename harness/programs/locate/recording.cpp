#include "harness/programs/locate/recording.h"

#include <sys/wait.h>

#include <algorithm>
#include <cstring>
#include <set>
#include <sstream>

#include "game/writer.h"
#include "harness/programs/running/languages/languages.h"
#include "harness/programs/running/reply.h"
#include "harness/programs/running/work_folder.h"
#include "oracle/game_tree.h"
#include "support/text.h"

namespace sharkcheck::locating {
namespace {

using Tracer = Traceable (*)(const Source&, const BuildOptions&);

Tracer tracer_for(const fs::path& path) {
  static constexpr std::array<std::pair<std::string_view, Tracer>, 5> kTracers{{
      {"C", trace_c},
      {"C++", trace_cxx},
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

/// The fields of each event of one kind.
std::vector<std::string_view> events_of(char kind, std::string_view trace) {
  std::vector<std::string_view> events;
  const std::string start{'\n', kind};
  for (size_t at = 0; (at = trace.find(start, at)) != std::string_view::npos;) {
    at += start.size();
    events.push_back(trim(trace.substr(at, trace.find('\n', at) - at)));
  }
  return events;
}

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
  Recording run{is_intact ? read_file(file, command.file_size_limit) : "",
                exit.succeeded() ? read_output(exit.out.end, false, true).answer : std::nullopt,
                exit.excess != Exit::Excess::kNone};
  run.is_overlong = !events_of('T', run.trace).empty();
  if (run.is_overlong) run.answer.reset();
  if (run.is_endless || exit.succeeded()) return run;
  run.crash = exit.signature();
  // No tracer can catch every signal.
  if (WIFSIGNALED(exit.status) && events_of('X', run.trace).empty())
    run.trace += std::string("\nX ") + strsignal(WTERMSIG(exit.status)) + "\n";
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
  for (const std::string_view event : events_of('F', run.trace)) {
    int offset = 0;
    std::string path;
    std::istringstream fields{std::string(event)};
    std::getline(fields >> offset >> std::ws, path);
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
  std::set<std::string> types(program_.unread.begin(), program_.unread.end());
  for (const std::string_view type : events_of('U', run.trace)) types.emplace(type);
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
