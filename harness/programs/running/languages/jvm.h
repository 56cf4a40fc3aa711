#pragma once

// What Java and Kotlin share.

#include "harness/programs/running/languages/java_source.h"
#include "harness/programs/running/languages/languages.h"

namespace sharkcheck {

/// For a compiler that runs on the JVM: a quick start, and no files left in the current folder.
inline const Words kQuickJvm = {"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC",
                                "-J-XX:-UsePerfData", "-J-XX:ErrorFile=/dev/null"};

std::string find_java(const BuildOptions& options);

/// `path`, for a class path. Throws InputError if it has the separator, which Java cannot escape.
std::string class_path_entry(const fs::path& path);

/// The class path of the ASM library, which is compiled into the harness.
std::string asm_class_path(const BuildOptions& options, const fs::path& scratch);

/// Makes `recipe` start the main class of `java`, from the folder `classes`, fresh and warm.
/// `runtime` is a class path that outlasts a board, or nothing.
void run_on_jvm(const JavaSource& java, const std::string& classes, const std::string& runtime,
                const BuildOptions& options, Recipe& recipe);

}  // namespace sharkcheck
