#include "harness/programs/running/languages/cache.h"
#include "harness/programs/running/languages/jvm.h"

namespace sharkcheck {
namespace {

/// An empty file beside classes that do not compile as the judge's Java.
constexpr const char* kNewerMark = "needs-newer-java";

/// The folder of the classes compiled from `files`, against the class path `libraries`.
std::string run_javac(const std::vector<JavaFile>& files, const std::string& libraries,
                      const BuildOptions& options, const fs::path& scratch,
                      const Message& failure) {
  const std::string javac = find_tool(options.javac, {"javac"}, "default-jdk-headless");
  Words inputs = {identity_of(javac), libraries};
  for (const JavaFile& file : files) inputs = inputs + Words{file.name, std::string(file.text)};
  const auto build = [&](const fs::path& folder) {
    // Joining strings the old way saves linking a call site in each fresh class loader.
    Words command = Words{javac} + kQuickJvm +
                    split_words("-encoding UTF-8 -g -nowarn -proc:none -XDstringConcat=inline") +
                    Words{"-cp", libraries.empty() ? folder.string() : libraries, "-d", folder};
    for (const JavaFile& file : files) {
      command.push_back(scratch / file.name);
      write_file(command.back(), file.text);
    }
    try {
      run_tool(command + Words{"--release", "11"}, scratch, failure, {kUtf8Locale},
               options.deadline);
    } catch (const BuildError& error) {
      // An older javac refuses the flag, and so complains of no line of the source.
      const bool is_newer = std::string_view(error.what()).find(".java:") != std::string_view::npos;
      run_tool(command, scratch, failure, {kUtf8Locale}, options.deadline);
      if (is_newer) write_file(folder / kNewerMark, "");
    }
  };
  return class_path_entry(BuildCache(options, scratch).folder_for(inputs, build));
}

}  // namespace

std::string compile_java(const std::vector<JavaFile>& files, const std::string& libraries,
                         const BuildOptions& options, const fs::path& scratch,
                         const Message& failure) {
  const std::string all =
      asm_class_path(options, scratch) + (libraries.empty() ? "" : ":" + libraries);
  return run_javac(files, all, options, scratch, failure) + ":" + all;
}

Recipe build_java(const Source& source, const BuildOptions& options) {
  Recipe recipe{.language = "Java", .warnings = source.warnings};
  const JavaSource java = survey_java(source);
  const fs::path classes =
      run_javac({{"source/" + java.file_name, source.text}}, "", options, recipe.scratch->path(),
                java.is_compact
                    ? say("{file} does not compile (a main method outside any class needs JDK 25)",
                          {{"file", source.name()}})
                    : does_not_compile(source.name()));
  const JvmProgram program = survey_classes(classes, options, recipe.scratch->path());
  if (program.main_class.empty())
    throw BuildError(say("{source}: no class has a main method", {{"source", source.name()}}));
  if (is_there(classes / kNewerMark)) {
    recipe.warnings.emplace_back(
        say("It does not compile as Java 11, which a judge may hold it to."));
  } else if (!program.has_classic_main) {
    recipe.warnings.emplace_back(say("Its main method needs Java 25, which a judge may not have."));
  }
  run_on_jvm(program, "", options, recipe);
  return recipe;
}

}  // namespace sharkcheck
