#include "harness/programs/building/languages/cache.h"
#include "harness/programs/building/languages/jvm.h"
#include "support/text.h"

namespace sharkcheck {

std::span<const EmbeddedFile> asm_jars();

namespace {

/// An empty file beside classes that do not compile as the judge's Java.
constexpr const char* kNewerMark = "needs-newer-java";
/// What javac says of a public class, before the name of its file.
constexpr std::string_view kWantsOtherName = " should be declared in a file named ";

/// The folder of the classes compiled from `files`, against the class path `libraries`.
std::string run_javac(const std::vector<EmbeddedFile>& files, const std::string& libraries,
                      const BuildOptions& options, const fs::path& scratch,
                      const Message& failure) {
  const std::string javac = find_tool(options.javac, {"javac"}, "default-jdk-headless");
  Words inputs = {identity_of(javac), libraries};
  for (const EmbeddedFile& file : files)
    inputs = inputs + Words{std::string(file.path), std::string(file.content)};
  const auto build = [&](const fs::path& folder) {
    // Joining strings the old way saves linking a call site in each fresh class loader.
    Words command = Words{javac} + kQuickJvm +
                    split_words("-encoding UTF-8 -g -nowarn -proc:none -XDstringConcat=inline") +
                    Words{"-cp", libraries.empty() ? folder.string() : libraries, "-d", folder};
    for (const EmbeddedFile& file : files) {
      command.push_back(scratch / file.path);
      write_file(command.back(), file.content);
    }
    try {
      run_tool(command + Words{"--release", "11"}, scratch, failure, {kUtf8Locale},
               options.deadline);
    } catch (const BuildError& error) {
      if (contains(error.what(), kWantsOtherName)) throw;
      // An older javac refuses the flag, and so complains of no line of the source.
      const bool is_newer = contains(error.what(), ".java:");
      run_tool(command, scratch, failure, {kUtf8Locale}, options.deadline);
      if (is_newer) write_file(folder / kNewerMark, "");
    }
  };
  return class_path_entry(BuildCache(options, scratch).folder_for(inputs, build));
}

/// The folder of the program's classes. Its file is Main.java unless javac asks for another name.
fs::path compile_program(const Source& source, const BuildOptions& options,
                         const fs::path& scratch) {
  const Message failure =
      contains("\n" + source.text, "\nvoid main(")
          ? say("{file} does not compile (a main method outside any class needs JDK 25)",
                {{"file", source.name()}})
          : does_not_compile(source.name());
  const auto compile_as = [&](const fs::path& name) {
    return run_javac({{("source" / name.filename()).native(), source.text}}, "", options, scratch,
                     failure);
  };
  try {
    return compile_as("Main.java");
  } catch (const BuildError& error) {
    if (!contains(error.what(), kWantsOtherName)) throw;
    return compile_as(text_after(error.what(), kWantsOtherName));
  }
}

std::string asm_class_path(const BuildOptions& options, const fs::path& scratch) {
  Words jars;
  for (const EmbeddedFile& jar : asm_jars()) {
    const auto write = [&](const fs::path& empty) { write_file(empty / jar.path, jar.content); };
    jars.push_back(class_path_entry(
        BuildCache(options, scratch).folder_for({std::string(jar.content)}, write) / jar.path));
  }
  return join(jars, ":");
}

std::string compile_against(const std::string& libraries, const std::vector<EmbeddedFile>& files,
                            const BuildOptions& options, const fs::path& scratch) {
  return run_javac(files, libraries, options, scratch,
                   does_not_compile(std::string(files[0].path))) +
         ":" + libraries;
}

}  // namespace

std::string compile_hosts(const BuildOptions& options, const fs::path& scratch) {
  return compile_against(
      asm_class_path(options, scratch),
      {host_file("JavaHost.java"), host_file("HostedClass.java"), host_file("JavaCopyHost.java"),
       host_file("JavaProbe.java"), host_file("JavaSurvey.java")},
      options, scratch);
}

std::string compile_java(const std::vector<EmbeddedFile>& files, const std::string& libraries,
                         const BuildOptions& options, const fs::path& scratch) {
  return compile_against(
      compile_hosts(options, scratch) + (libraries.empty() ? "" : ":" + libraries), files, options,
      scratch);
}

Recipe build_java(const Source& source, const BuildOptions& options) {
  Recipe recipe{.language = "Java", .warnings = source.warnings};
  const fs::path classes = compile_program(source, options, recipe.scratch->path());
  const JvmProgram program = survey_classes(classes, options, recipe.scratch->path());
  if (program.main_class.empty())
    throw BuildError(say("{source}: no class has a main method", {{"source", source.name()}}));
  if (is_there(classes / kNewerMark)) {
    recipe.warnings.emplace_back(
        say("It does not compile as Java 11, which a judge may hold it to."));
  } else if (!program.has_classic_main) {
    recipe.warnings.emplace_back(say("Its main method needs Java 25, which a judge may not have."));
  }
  recipe.java_file = program.source_file;
  run_on_jvm(program, "", options, recipe);
  return recipe;
}

}  // namespace sharkcheck
