#include "harness/programs/running/languages/jvm.h"

#include "harness/programs/running/languages/cache.h"
#include "harness/programs/running/work_folder.h"
#include "support/embedded.h"
#include "support/text.h"

namespace sharkcheck {

std::span<const EmbeddedFile> asm_jars();

namespace {

/// A class path entry whose one resource is standard input. A class looks for it in its package,
/// and a class loader at the top.
std::string make_resources(const fs::path& scratch, const std::string& package) {
  const fs::path top = scratch / "resources";
  link_to_input(top / kBoardResource);
  if (!package.empty()) link_to_input(top / replaced(package, ".", "/") / kBoardResource);
  return class_path_entry(top);
}

void add_warnings(const JavaSource& java, Recipe& recipe) {
  if (!java.package.empty()) {
    recipe.warnings.push_back(say("It is in the package {package}, which a judge would refuse.",
                                  {{"package", printable_line(java.package)}}));
  }
  if (java.main_class != (recipe.language == "Java" ? "Main" : "MainKt")) {
    const bool is_java = recipe.language == "Java";
    recipe.warnings.push_back(
        say(is_java ? marked("Its main class is {name}, where a judge wants Main.")
                    : marked("Its main class is {name}, where a judge wants a top-level main."),
            {{"name", printable_line(java.main_class)}}));
  }
  if (java.opens_files) recipe.warnings.emplace_back(kOpensFilesWarning);
}

/// The class path of a host, compiled from the files `names` under hosts/.
std::string compile_host(const Words& names, const std::string& libraries,
                         const BuildOptions& options, const fs::path& scratch) {
  std::vector<JavaFile> files;
  for (const std::string& name : Words{"JavaHost.java", "HostedClass.java"} + names)
    files.push_back({name, host_source(name)});
  return compile_java(files, libraries, options, scratch, say("its host does not compile")) +
         (libraries.empty() ? "" : ":" + libraries);
}

}  // namespace

std::string find_java(const BuildOptions& options) {
  return find_tool(options.java, {"java"}, "default-jdk-headless");
}

std::string class_path_entry(const fs::path& path) {
  if (path.native().find(':') != std::string::npos) {
    throw InputError(
        say("Java cannot use {path}, which has a colon in it: choose another --cache or TMPDIR",
            {{"path", path.string()}}));
  }
  return path;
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

void run_on_jvm(const JavaSource& java, const std::string& classes, const std::string& runtime,
                const BuildOptions& options, Recipe& recipe) {
  add_warnings(java, recipe);
  recipe.environment = {kUtf8Locale};
  recipe.time_limit = 3;
  // The memory limit is the heap's. The rest is for the machine and a stack of 512 MB, which takes
  // as much again to unwind when it overflows.
  recipe.memory_limit = 2 * kJudgeMemory + 16 * kMegabyte;
  recipe.heap_flag = "-Xmx";
  recipe.heap_unit = "m";
  recipe.memory_allowance = 1024 * kMegabyte;
  const Words command =
      Words{find_java(options), "-XX:-UsePerfData"} +
      flags_or(options, "-Xss512m -Dfile.encoding=UTF-8 -XX:+UseSerialGC -DONLINE_JUDGE=1 -DBOJ=1");

  const fs::path& scratch = recipe.scratch->path();
  const std::string main_class = (java.package.empty() ? "" : java.package + ".") + java.main_class;
  std::string others = runtime.empty() ? "" : ":" + runtime;
  if (java.opens_files) others += ":" + make_resources(scratch, java.package);
  recipe.plain = command + Words{"-cp", classes + others, main_class};

  if (!options.warm) return;
  if (options.copy != CopyKind::kNone) {
    const std::string host = compile_host({"JavaCopyHost.java", "JavaProbe.java"},
                                          asm_class_path(options, scratch), options, scratch);
    recipe.warm = {
        {kInProcess, command + Words{"-Xmn16m", "-cp", host + others, "sharkcheck.JavaCopyHost",
                                     classes, main_class, word_for(options.copy)}}};
    return;
  }
  try {
    const std::string host = compile_host({}, "", options, scratch);
    recipe.warm = {
        {kInProcess, command + Words{"-Xmn16m", "-XX:TieredStopAtLevel=1", "-cp", host + others,
                                     "sharkcheck.JavaHost", classes, main_class}}};
  } catch (const BuildError& error) {
    if (interrupted()) throw;
    recipe.notes.push_back(say("No warm mode: {reason}.", {{"reason", in_brief(error)}}));
  }
}

}  // namespace sharkcheck
