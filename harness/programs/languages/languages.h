#pragma once

#include "harness/programs/languages/source.h"
#include "harness/programs/languages/toolchain.h"
#include "harness/programs/recipe.h"

namespace sharkcheck {

// Each throws BuildError if the plain program cannot be built. A warm mode that cannot be built
// only leaves a note.

/// Falls back on C++ if the source is not C.
Recipe build_c(const Source& source, const BuildOptions& options);
Recipe build_cxx(const Source& source, const BuildOptions& options);
Recipe build_python(const Source& source, const BuildOptions& options);
Recipe build_java(const Source& source, const BuildOptions& options);
Recipe build_javascript(const Source& source, const BuildOptions& options);

/// The compiler and its flags, for each standard in which C, or else C++, is tried.
std::vector<Words> native_compilers(const BuildOptions& options, bool is_cxx);

struct JavaFile {
  std::string name;
  std::string_view text;
};

/// The folder of the classes compiled from `files`, against the class path `libraries`.
std::string compile_java(const std::vector<JavaFile>& files, const std::string& libraries,
                         const BuildOptions& options, const fs::path& scratch,
                         const std::string& failure);

inline constexpr const char* kOpensFilesWarning =
    "It opens a file by name, which a judge would refuse. Here it reads the board from any such "
    "file, and what it writes stays in a scratch folder.";

}  // namespace sharkcheck
