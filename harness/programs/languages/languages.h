#pragma once

#include "harness/programs/languages/source.h"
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

inline constexpr const char* kOpensFilesWarning =
    "It opens a file by name, which a judge would refuse. Here it reads the board from any such "
    "file, and what it writes stays in a scratch folder.";

}  // namespace sharkcheck
