#pragma once

#include <functional>

#include "harness/programs/building/languages/source.h"
#include "harness/programs/building/languages/toolchain.h"
#include "harness/programs/building/recipe.h"
#include "support/message.h"

namespace sharkcheck {

/// A programming language whose source files can be built.
struct Language {
  std::string_view name;
  /// In lower case, with spaces between them.
  std::string_view extensions;
  /// Those that choose its tools, likewise.
  std::string_view options;
  Recipe (*build)(const Source&, const BuildOptions&);
};

std::span<const Language> languages();

/// By the extension alone. Null if there is none.
const Language* language_of(const fs::path& path);

/// One way to build a source, and what to say if that is the one that works.
struct BuildAttempt {
  std::function<Recipe()> build;
  Message warning;
  /// Its error says more than those before it.
  bool explains = false;
};

/// If none does, throws the first one's error, or that of the last which `explains`.
Recipe first_that_builds(const std::vector<BuildAttempt>& attempts);

// Each throws BuildError if the plain program cannot be built. A warm mode that cannot be built
// only leaves a note.

Recipe build_native(const Source& source, const BuildOptions& options);
Recipe build_python(const Source& source, const BuildOptions& options);
Recipe build_java(const Source& source, const BuildOptions& options);
Recipe build_kotlin(const Source& source, const BuildOptions& options);
Recipe build_javascript(const Source& source, const BuildOptions& options);
Recipe build_rust(const Source& source, const BuildOptions& options);

/// Without it, the caller's locale decides what a runtime can print and which files it can name.
inline constexpr const char* kUtf8Locale = "LC_ALL=C.UTF-8";

inline constexpr const char* kOpensFilesWarning = marked(
    "It opens a file by name, which a judge would refuse. Here it reads the board from any such "
    "file, and what it writes stays in a scratch folder.");

}  // namespace sharkcheck
