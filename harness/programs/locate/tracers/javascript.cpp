// Stopping in the inspector at each line is too slow, so the copy of the program calls the tracer.

#include <fmt/format.h>

#include "harness/programs/locate/tracers/tracers.h"
#include "harness/programs/running/languages/languages.h"

namespace sharkcheck {

Traceable trace_javascript(const Source& source, const BuildOptions& options) {
  BuildOptions plain = options;
  plain.warm = false;
  Recipe recipe = build_javascript(source, plain);
  const fs::path& scratch = recipe.scratch->path();
  run_tool({recipe.plain[0], "--expose-internals",
            write_tracer_source("hosts/node_instrument.cjs", scratch), recipe.copy_name},
           scratch, say("{source} cannot be traced", {{"source", source.name()}}),
           {"NODE_OPTIONS", "NODE_EXTRA_CA_CERTS"});
  recipe.plain.insert(
      recipe.plain.begin() + 1,
      {"--expose-internals", "--require", write_tracer_source("hosts/node_tracer.cjs", scratch)});
  const ProgramText text(source);
  recipe.environment.push_back(fmt::format("SHARKCHECK_TRACE_LIMITS={} {} {}", kMostTracedLines,
                                           kMostTracedItems, text.next_offset()));
  return {std::move(recipe), text};
}

}  // namespace sharkcheck
