#include <algorithm>

#include "harness/programs/running/languages/cache.h"
#include "harness/programs/running/languages/jvm.h"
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

/// The class files name the main class, however the source spells it: at the top level, in an
/// object or its companion, in backticks, or under @JvmName.
void find_main_class(const fs::path& classes, JavaSource& kotlin) {
  using namespace std::string_view_literals;
  Words found;
  for (const auto& entry : fs::recursive_directory_iterator(classes)) {
    if (entry.path().extension() != ".class") continue;
    const std::string constants = read_file(entry.path());
    if (constants.find("\1\0\4main"sv) != std::string::npos &&
        constants.find("([Ljava/lang/String;)V") != std::string::npos) {
      found.push_back(entry.path().lexically_relative(classes).replace_extension());
    }
  }
  if (found.empty()) return;
  // An object's name is shorter than its companion's.
  const fs::path best = *std::min_element(found.begin(), found.end(), [](auto& one, auto& other) {
    return std::tuple(!one.ends_with("MainKt"), one.size(), one) <
           std::tuple(!other.ends_with("MainKt"), other.size(), other);
  });
  kotlin.package = replaced(best.parent_path().native(), "/", ".");
  kotlin.main_class = best.filename();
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

  JavaSource kotlin = survey_kotlin(source);
  // Lambdas as classes save linking a call site in each fresh class loader.
  const std::string classes =
      compile(kotlin.text, {"-Xlambdas=class", "-Xsam-conversions=class"}, "classes");
  if (is_there(classes)) find_main_class(classes, kotlin);
  if (kotlin.main_class.empty())
    throw BuildError(say("{source}: it has no main function", {{"source", source.name()}}));
  // Only the compiler knows where its standard library is.
  const std::string runtime = compile("package sharkcheck", {"-include-runtime"}, "runtime.jar");
  run_on_jvm(kotlin, classes, runtime, options, recipe);
  return recipe;
}

}  // namespace sharkcheck
