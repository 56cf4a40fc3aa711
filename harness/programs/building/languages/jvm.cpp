#include "harness/programs/building/languages/jvm.h"

#include "harness/programs/building/languages/cache.h"
#include "harness/programs/building/work_folder.h"
#include "support/embedded.h"
#include "support/text.h"

namespace sharkcheck {

namespace {

/// Every class path resource that a program asks for is renamed to this.
constexpr const char* kInputResource = "board.txt";

/// A class path entry whose one resource is standard input. A class looks for it in its package,
/// and a class loader at the top.
std::string make_resources(const fs::path& scratch, const std::string& package) {
  const fs::path top = scratch / "resources";
  link_to_input(top / kInputResource);
  if (!package.empty()) link_to_input(top / replaced(package, ".", "/") / kInputResource);
  return class_path_entry(top);
}

void add_warnings(const JvmProgram& program, const std::string& package, Recipe& recipe) {
  if (!package.empty()) {
    recipe.warnings.push_back(say("It is in the package {package}, which a judge would refuse.",
                                  {{"package", printable_line(package)}}));
  }
  const std::string name = program.main_class.substr(program.main_class.rfind('.') + 1);
  const bool is_java = recipe.language == "Java";
  if (name != (is_java ? "Main" : "MainKt")) {
    recipe.warnings.push_back(
        say(is_java ? marked("Its main class is {name}, where a judge wants Main.")
                    : marked("Its main class is {name}, where a judge wants a top-level main."),
            {{"name", printable_line(name)}}));
  }
  if (program.opens_files) recipe.warnings.push_back(say(kOpensFilesWarning));
}

}  // namespace

std::string find_java(const BuildOptions& options) {
  return find_tool(options.java, {"java"}, "default-jdk-headless");
}

std::string class_path_entry(const fs::path& path) {
  if (contains(path.native(), ':')) {
    throw InputError(
        say("Java cannot use {path}, which has a colon in it: choose another --cache or TMPDIR",
            {{"path", path.string()}}));
  }
  return path;
}

JvmProgram survey_classes(const fs::path& classes, const BuildOptions& options,
                          const fs::path& scratch) {
  const std::string hosts = compile_hosts(options, scratch);
  const auto build = [&](const fs::path& folder) {
    fs::copy(classes, folder, fs::copy_options::recursive);
    Words command = {find_java(options)};
    for (const std::string& flag : kQuickJvm) command.push_back(flag.substr(std::size("-J") - 1));
    command = command + Words{"-cp", hosts, "sharkcheck.JavaSurvey", folder, kInputResource};
    write_file(folder / "survey",
               run_tool(command, scratch, say("{tool} failed", {{"tool", "java"}}), {kUtf8Locale},
                        options.deadline));
  };
  const fs::path folder = BuildCache(options, scratch).folder_for({classes, hosts}, build);
  const std::string survey = read_file(folder / "survey");
  return {class_path_entry(folder), surveyed(survey, "main"), !surveyed(survey, "classic").empty(),
          !surveyed(survey, "opens").empty(), surveyed(survey, "file")};
}

void run_on_jvm(const JvmProgram& program, const std::string& runtime, const BuildOptions& options,
                Recipe& recipe) {
  const size_t dot = program.main_class.rfind('.');
  const std::string package = program.main_class.substr(0, dot == std::string::npos ? 0 : dot);
  add_warnings(program, package, recipe);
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
  std::string others = runtime.empty() ? "" : ":" + runtime;
  if (program.opens_files) others += ":" + make_resources(scratch, package);
  recipe.plain = command + Words{"-cp", program.classes + others, program.main_class};

  if (!options.warm) return;
  try {
    const Words start = command + Words{"-Xmn16m", "-cp", compile_hosts(options, scratch) + others};
    const Words names = {program.classes, program.main_class};
    recipe.warm = {
        {kInProcess,
         options.copy == CopyKind::kNone
             ? start + Words{"-XX:TieredStopAtLevel=1", "sharkcheck.JavaHost"} + names
             : start + Words{"sharkcheck.JavaCopyHost"} + names + Words{word_for(options.copy)}}};
  } catch (const BuildError& error) {
    if (interrupted()) throw;
    recipe.notes.push_back(say("No warm mode: {reason}.", {{"reason", in_brief(error)}}));
  }
}

}  // namespace sharkcheck
