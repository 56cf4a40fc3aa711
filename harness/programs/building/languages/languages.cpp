#include "harness/programs/building/languages/languages.h"

#include <algorithm>

#include "support/text.h"

namespace sharkcheck {

std::span<const Language> languages() {
  static constexpr Language kLanguages[] = {
      {"C", ".c", "--cc", build_native},
      {"C++", ".cpp .cc .cxx .c++", "--cxx", build_native},
      {"Python", ".py .py3", "--python --pypy", build_python},
      {"Java", ".java", "--javac --java", build_java},
      {"Kotlin", ".kt", "--kotlinc --javac --java", build_kotlin},
      {"JavaScript", ".js .cjs .mjs", "--node", build_javascript},
      {"Rust", ".rs", "--rustc", build_rust},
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
