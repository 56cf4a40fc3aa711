#include "harness/programs/locate/tracers/tracers.h"
#include "harness/programs/running/languages/languages.h"
#include "harness/programs/running/languages/toolchain.h"

namespace sharkcheck {

Traceable trace_python(const Source& source, const BuildOptions& options) {
  BuildOptions plain = options;
  plain.warm = false;
  Recipe recipe = build_python(source, plain);
  // The tracer imports the launcher, which the build has put in the same folder.
  const std::string tracer = write_tracer_source("python_tracer.py", recipe.scratch->path());
  const ProgramText text(source);
  recipe.plain = Words{recipe.plain[0]} + flags_or(options, "-W ignore") +
                 Words{tracer,
                       std::to_string(kMostTracedLines),
                       std::to_string(kMostTracedItems),
                       std::to_string(text.next_offset()),
                       recipe.copy_name,
                       source.folder()};
  return {std::move(recipe), text};
}

}  // namespace sharkcheck
