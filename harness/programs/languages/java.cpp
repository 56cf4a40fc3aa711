#include <algorithm>

#include "harness/programs/languages/cache.h"
#include "harness/programs/languages/java_source.h"
#include "harness/programs/languages/languages.h"
#include "harness/programs/work_folder.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// Without it Java cannot open a class file whose name is not ASCII.
constexpr const char* kLocale = "LC_ALL=C.UTF-8";

void add_warnings(const JavaSource& java, Words& warnings) {
  if (!java.package.empty()) {
    warnings.push_back("It is in the package " + printable_line(java.package) +
                       ", which a judge would refuse.");
  }
  if (java.main_class != "Main") {
    warnings.push_back("Its main class is " + printable_line(java.main_class) +
                       ", where a judge wants Main.");
  }
  if (java.opens_files) warnings.emplace_back(kOpensFilesWarning);
}

/// Java has no way to escape the separator.
std::string class_path_entry(const fs::path& folder) {
  if (folder.native().find(':') != std::string::npos) {
    throw InputError("Java cannot use " + folder.string() +
                     ", which has a colon in it: choose another --cache or TMPDIR");
  }
  return folder;
}

/// A class path entry whose one resource is standard input. A class looks for it in its package,
/// and a class loader at the top.
std::string make_resources(const fs::path& scratch, std::string package) {
  std::replace(package.begin(), package.end(), '.', '/');
  const fs::path top = scratch / "resources";
  link_to_input(top / kBoardResource);
  if (!package.empty()) link_to_input(top / package / kBoardResource);
  return class_path_entry(top);
}

}  // namespace

std::string compile_java(const std::vector<JavaFile>& files, const std::string& libraries,
                         const BuildOptions& options, const fs::path& scratch,
                         const std::string& failure) {
  const std::string javac = find_tool(options.javac, {"javac"}, "default-jdk-headless");
  Words inputs = {identity_of(javac), "-g", libraries};
  for (const JavaFile& file : files) inputs = inputs + Words{file.name, std::string(file.text)};
  const auto build = [&](const fs::path& folder) {
    // Joining strings the old way saves linking a call site in each fresh class loader.
    Words command = {javac,
                     "-J-XX:TieredStopAtLevel=1",
                     "-J-XX:+UseSerialGC",
                     "-J-XX:-UsePerfData",
                     "-encoding",
                     "UTF-8",
                     "-g",
                     "-nowarn",
                     "-proc:none",
                     "-XDstringConcat=inline",
                     "-cp",
                     libraries.empty() ? folder.string() : libraries,
                     "-d",
                     folder};
    for (const JavaFile& file : files) {
      command.push_back(scratch / file.name);
      write_file(command.back(), file.text);
    }
    run_tool(command, scratch, failure, {kLocale});
  };
  return class_path_entry(BuildCache(options, scratch).folder_for(inputs, build));
}

Recipe build_java(const Source& source, const BuildOptions& options) {
  Recipe recipe{.language = "Java", .environment = {kLocale}, .time_limit = 3};
  // The memory limit is the heap's. The rest is for the machine and a stack of 512 MB, which takes
  // as much again to unwind when it overflows.
  recipe.heap_flag = "-Xmx";
  recipe.heap_unit = "m";
  recipe.memory_allowance = 1024 * kMegabyte;
  const Words java_command =
      Words{find_tool(options.java, {"java"}, "default-jdk-headless"), "-XX:-UsePerfData"} +
      flags_or(options, "-Xss512m -Dfile.encoding=UTF-8 -DONLINE_JUDGE=1 -XX:+UseSerialGC");

  const JavaSource java = survey_java(source);
  const fs::path& scratch = recipe.scratch->path();
  const std::string file = (java.public_type.empty() ? "Main" : java.public_type) + ".java";
  const std::string classes = compile_java({{"source/" + file, java.text}}, "", options, scratch,
                                           source.name() + " does not compile");
  if (java.main_class.empty()) throw BuildError(source.name() + ": no class has a main method");
  recipe.warnings = source.warnings;
  add_warnings(java, recipe.warnings);
  const std::string main_class = (java.package.empty() ? "" : java.package + ".") + java.main_class;
  const std::string resources = java.opens_files ? ":" + make_resources(scratch, java.package) : "";
  recipe.plain = java_command + Words{"-cp", classes + resources, main_class};

  if (!options.warm) return recipe;
  try {
    const std::string host = compile_java({{"JavaHost.java", host_source("JavaHost.java")},
                                           {"HostedClass.java", host_source("HostedClass.java")}},
                                          "", options, scratch, "its host does not compile");
    recipe.warm = {{kInProcess, java_command + Words{"-Xmn16m", "-XX:TieredStopAtLevel=1", "-cp",
                                                     host + resources, "sharkcheck.JavaHost",
                                                     classes, main_class}}};
  } catch (const BuildError& error) {
    if (interrupted()) throw;
    recipe.notes.push_back("No warm mode: " + printable_line(tail(error.what(), 200)) + ".");
  }
  return recipe;
}

}  // namespace sharkcheck
