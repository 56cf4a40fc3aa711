#pragma once

// What Java and Kotlin share.

#include "harness/programs/building/languages/languages.h"
#include "support/embedded.h"

namespace sharkcheck {

/// For a compiler that runs on the JVM: a quick start, and no files left in the current folder.
inline const Words kQuickJvm = {"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC",
                                "-J-XX:-UsePerfData", "-J-XX:ErrorFile=/dev/null"};

std::string find_java(const BuildOptions& options);

/// `path`, for a class path. Throws InputError if it has the separator, which Java cannot escape.
std::string class_path_entry(const fs::path& path);

/// The class path of the Java under hosts/, and of the ASM library that it uses.
std::string compile_hosts(const BuildOptions& options, const fs::path& scratch);

/// Compiles more of the harness's own Java against that and the class path `libraries`, which may
/// be empty. Returns the class path of all three.
std::string compile_java(const std::vector<EmbeddedFile>& files, const std::string& libraries,
                         const BuildOptions& options, const fs::path& scratch);

/// A compiled Java or Kotlin program, as hosts/JavaSurvey.java finds it.
struct JvmProgram {
  /// The folder of its class files.
  std::string classes;
  /// The class that has main(), such as "boj.Outer$Inner". Empty if there is none.
  std::string main_class;
  /// Whether that main() is static and takes arguments, as it must before Java 25.
  bool has_classic_main = true;
  bool opens_files = false;
  /// The name under which its source was compiled.
  std::string source_file;
};

/// `classes` is a folder of the BuildCache.
JvmProgram survey_classes(const fs::path& classes, const BuildOptions& options,
                          const fs::path& scratch);

/// Makes `recipe` start `program`, fresh and warm. `runtime` is a class path that outlasts a board,
/// or nothing.
void run_on_jvm(const JvmProgram& program, const std::string& runtime, const BuildOptions& options,
                Recipe& recipe);

}  // namespace sharkcheck
