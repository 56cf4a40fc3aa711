#pragma once

#include "harness/programs/building/languages/languages.h"
#include "support/embedded.h"

// What the plain, the traced and the edited builds of a C or C++ program share.

namespace sharkcheck {

/// One way to compile a program.
struct NativeForm {
  /// As it is or made portable, and in either case with a #line that names the user's file.
  const Source& source;
  /// With its flags.
  Words compiler;
  bool is_cxx = false;
};

/// Gives `build` each form until one builds: each standard, then the same made portable, and for
/// C all that again as C++. Throws BuildError if none does.
Recipe build_first_form(const Source& source, const BuildOptions& options,
                        const std::function<Recipe(const NativeForm&)>& build);

/// The compiler and flags that are tried first.
Words usual_compiler(const BuildOptions& options, bool is_cxx);

/// The object file of the first of `files`, which may include the others. It is compiled once for
/// all programs.
std::string compile_host(const std::vector<EmbeddedFile>& files, const std::string& compiler,
                         const BuildOptions& options, const fs::path& scratch);

/// The same for a source under running/hosts.
std::string host_object(std::string_view name, const std::string& compiler,
                        const BuildOptions& options, const fs::path& scratch);

}  // namespace sharkcheck
