// The plain build's own classes run, under a class loader that adds calls to the tracer.

#include "harness/programs/locate/tracers/tracers.h"
#include "harness/programs/running/languages/jvm.h"

namespace sharkcheck {
namespace {

/// The class path of the tracer and of ASM, which are set up once for all programs.
std::string build_tracer(const BuildOptions& options, const fs::path& scratch) {
  const std::string libraries = asm_class_path(options, scratch);
  std::vector<JavaFile> files;
  for (const char* name :
       {"hosts/JavaTracer.java", "hosts/TracedObject.java", "hosts/TracingLoader.java"}) {
    files.push_back({name, tracer_source(name)});
  }
  return compile_java(files, libraries, options, scratch, say("the tracer does not compile")) +
         ":" + libraries;
}

}  // namespace

Traceable trace_java(const Source& source, const BuildOptions& options) {
  BuildOptions plain = options;
  plain.warm = false;
  Recipe recipe = build_java(source, plain);
  // The plain command ends in the class path, with the program's classes first, and the main class.
  Words& command = recipe.plain;
  const std::string main_class = command.back();
  command.pop_back();
  const std::string classes = command.back().substr(0, command.back().find(':'));
  command.back() += ":" + build_tracer(options, recipe.scratch->path());
  command = command + Words{"-XX:TieredStopAtLevel=1",
                            "sharkcheck.JavaTracer",
                            std::to_string(kMostTracedLines),
                            std::to_string(kMostTracedItems),
                            classes,
                            main_class};
  return {std::move(recipe), ProgramText(source)};
}

}  // namespace sharkcheck
