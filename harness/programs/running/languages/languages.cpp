#include "harness/programs/running/languages/languages.h"

#include <algorithm>

#include "support/text.h"

// Declares a language's one function, so that its file needs no header.
#define LANGUAGE(name, extensions, flags, build)                                     \
  Language {                                                                         \
    name, extensions, flags, [](const Source& source, const BuildOptions& options) { \
      extern Recipe build(const Source&, const BuildOptions&);                       \
      return build(source, options);                                                 \
    }                                                                                \
  }

namespace sharkcheck {

std::span<const Language> languages() {
  static constexpr Language kLanguages[] = {
      LANGUAGE("C", ".c", "--cc", build_c),
      LANGUAGE("C++", ".cpp .cc .cxx .c++", "--cxx", build_cxx),
      LANGUAGE("Python", ".py .py3", "--python --pypy", build_python),
      LANGUAGE("Java", ".java", "--javac --java", build_java),
      LANGUAGE("Kotlin", ".kt", "--kotlinc --javac --java", build_kotlin),
      LANGUAGE("JavaScript", ".js .cjs .mjs", "--node", build_javascript),
      LANGUAGE("Rust", ".rs", "--rustc", build_rust),
  };
  return kLanguages;
}

const Language* language_of(const fs::path& path) {
  for (const Language& language : languages()) {
    if (is_among(lowercase(path.extension().native()), language.extensions)) return &language;
  }
  return nullptr;
}

Recipe first_that_builds(const std::vector<BuildAttempt>& attempts) {
  Message message;
  for (const BuildAttempt& attempt : attempts) {
    try {
      Recipe recipe = attempt.build();
      if (!attempt.warning.empty()) recipe.warnings.push_back(attempt.warning);
      return recipe;
    } catch (const BuildError& error) {
      if (interrupted()) throw;
      if (message.empty() || attempt.explains) message = error.message();
    }
  }
  throw BuildError(message);
}

}  // namespace sharkcheck
