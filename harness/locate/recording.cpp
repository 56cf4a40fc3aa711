#include "harness/locate/recording.h"

#include <algorithm>

#include "game/writer.h"
#include "harness/locate/tracers/tracers.h"
#include "harness/programs/languages/languages.h"
#include "harness/programs/reply.h"
#include "harness/programs/work_folder.h"
#include "oracle/game_tree.h"

namespace sharkcheck::follow {
namespace {

using Tracer = Recipe (*)(const Source&, const BuildOptions&);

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

}  // namespace

bool Recorder::supports(const fs::path& path) { return tracer_for(path) != nullptr; }

Recorder::Recorder(const Source& source, const BuildOptions& options)
    : recipe_(tracer_for(source.path)(source, options)) {
  recipe_.unconfined = options.unconfined;
}

std::optional<Recording> Recorder::record(const Board& board, Deadline deadline) const {
  const WorkFolder folder(recipe_);
  const fs::path file = folder.top() / "trace";
  write_file(file, "");
  const Limits limits(recipe_, {.ignore_debug = true});
  Command command = command_for(recipe_, recipe_.plain, limits, folder);
  command.environment.push_back("SHARKCHECK_TRACE=" + file.string());
  const Exit exit = Process(command).run(
      to_text(board), {patience_for(board), 2 * limits.resident_memory, limits.output}, deadline);
  if (exit.excess == Exit::Excess::kDeadline) return std::nullopt;
  // The program could have put a link or a pipe in its place.
  const bool is_intact = fs::is_regular_file(fs::symlink_status(file));
  return Recording{is_intact ? read_file(file, command.file_size_limit) : "",
                   exit.succeeded() ? read_output(exit.out.end, false, true).answer : std::nullopt,
                   exit.excess != Exit::Excess::kNone};
}

Syntax syntax_of(const fs::path& path) {
  return tracer_for(path) == trace_python ? Syntax::kPython : Syntax::kCLike;
}

}  // namespace sharkcheck::follow
