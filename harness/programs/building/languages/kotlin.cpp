#include "harness/programs/building/languages/cache.h"
#include "harness/programs/building/languages/jvm.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

std::string find_kotlinc(const BuildOptions& options) {
  try {
    return find_tool(options.kotlinc, {"kotlinc", "kotlinc-jvm"}, "kotlin");
  } catch (const BuildError&) {
    throw BuildError(
        say("cannot find {kotlinc}. Debian's Kotlin is too old: take it from kotlinlang.org, or "
            "run `conda install -c conda-forge kotlin`.",
            {{"kotlinc", printable_line(options.kotlinc.empty() ? "kotlinc" : options.kotlinc)}}));
  }
}

/// The survey is compiled by javac. Without one, `main` is taken to be at the top of the file.
JvmProgram find_main(const std::string& classes, const BuildOptions& options,
                     const fs::path& scratch) {
  try {
    return survey_classes(classes, options, scratch);
  } catch (const BuildError&) {
    for (const fs::path& file : fs::recursive_directory_iterator(classes)) {
      if (file.filename() != "MainKt.class" || interrupted()) continue;
      const fs::path name = file.lexically_relative(classes).replace_extension();
      return {classes, replaced(name.native(), "/", ".")};
    }
    throw;
  }
}

}  // namespace

Recipe build_kotlin(const Source& source, const BuildOptions& options) {
  Recipe recipe{.language = "Kotlin", .warnings = source.warnings};
  const std::string kotlinc = find_kotlinc(options);
  Words environment = {kUtf8Locale, "JAVACMD=" + find_java(options)};
  // conda's launcher finds the compiler only in an activated environment.
  const fs::path prefix = fs::path(kotlinc).parent_path().parent_path();
  if (is_there(prefix / "conda-meta")) environment.push_back("CONDA_PREFIX=" + prefix.string());

  const fs::path& scratch = recipe.scratch->path();
  const auto compile = [&](const std::string& text, const Words& flags, const char* product) {
    const auto build = [&](const fs::path& folder) {
      write_file(scratch / "Main.kt", text);
      run_tool(Words{kotlinc} + kQuickJvm + flags +
                   Words{"-nowarn", scratch / "Main.kt", "-d", folder / product},
               scratch, does_not_compile(source.name()), environment);
    };
    const BuildCache cache(options, scratch);
    return class_path_entry(cache.folder_for(flags + Words{identity_of(kotlinc), text}, build) /
                            product);
  };

  // Lambdas as classes save linking a call site in each fresh class loader.
  const std::string classes =
      compile(source.text, {"-Xlambdas=class", "-Xsam-conversions=class"}, "classes");
  const JvmProgram program =
      is_there(classes) ? find_main(classes, options, scratch) : JvmProgram{};
  if (program.main_class.empty() || !program.has_classic_main)
    throw BuildError(say("{source}: it has no main function", {{"source", source.name()}}));
  // Only the compiler knows where its standard library is.
  const std::string runtime = compile("package sharkcheck", {"-include-runtime"}, "runtime.jar");
  run_on_jvm(program, runtime, options, recipe);
  return recipe;
}

}  // namespace sharkcheck
