#include "harness/programs/locate/tracers/tracers.h"

#include <fmt/format.h>

#include "harness/programs/building/languages/jvm.h"
#include "harness/programs/building/languages/languages.h"
#include "harness/programs/building/languages/toolchain.h"
#include "support/embedded.h"

namespace sharkcheck {

std::span<const EmbeddedFile> tracer_files();

namespace {

BuildOptions without_host(BuildOptions options) {
  options.warm = false;
  return options;
}

/// Returns its new path.
std::string write_tracer_source(std::string_view name, const fs::path& folder) {
  write_file(folder / name, tracer_file(name).content);
  return folder / name;
}

}  // namespace

EmbeddedFile tracer_file(std::string_view name) {
  return {name, embedded_content(tracer_files(), name)};
}

Traceable trace_python(const Source& source, const BuildOptions& options) {
  Recipe recipe = build_python(source, without_host(options));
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

/// The plain build's own classes run, under a class loader that adds calls to the tracer.
Traceable trace_java(const Source& source, const BuildOptions& options) {
  Recipe recipe = build_java(source, without_host(options));
  // The plain command ends in the class path, with the program's classes first, and the main class.
  Words& command = recipe.plain;
  const std::string main_class = command.back();
  command.pop_back();
  const std::string classes = command.back().substr(0, command.back().find(':'));
  command.back() += ":" + compile_java({tracer_file("hosts/JavaTracer.java"),
                                        tracer_file("hosts/TracedObject.java"),
                                        tracer_file("hosts/TracingLoader.java")},
                                       "", options, recipe.scratch->path());
  command = command + Words{"-XX:TieredStopAtLevel=1",
                            "sharkcheck.JavaTracer",
                            std::to_string(kMostTracedLines),
                            std::to_string(kMostTracedItems),
                            classes,
                            main_class};
  return {std::move(recipe), ProgramText(source)};
}

/// Stopping in the inspector at each line is too slow, so the copy of the program calls the tracer.
Traceable trace_javascript(const Source& source, const BuildOptions& options) {
  Recipe recipe = build_javascript(source, without_host(options));
  const fs::path& scratch = recipe.scratch->path();
  run_tool({recipe.plain[0], "--expose-internals",
            write_tracer_source("hosts/node_instrument.cjs", scratch), recipe.copy_name},
           scratch, say("{source} cannot be traced", {{"source", source.name()}}));
  recipe.plain.insert(
      recipe.plain.begin() + 1,
      {"--expose-internals", "--require", write_tracer_source("hosts/node_tracer.cjs", scratch)});
  const ProgramText text(source);
  recipe.environment.push_back(fmt::format("SHARKCHECK_TRACE_LIMITS={} {} {}", kMostTracedLines,
                                           kMostTracedItems, text.next_offset()));
  return {std::move(recipe), text};
}

}  // namespace sharkcheck
