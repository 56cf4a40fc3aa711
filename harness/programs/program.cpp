#include "harness/programs/program.h"

#include <array>

#include "harness/programs/languages/languages.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using Builder = Recipe (*)(const Source&, const BuildOptions&);

Builder builder_for(const fs::path& path) {
  static constexpr std::array<std::pair<std::string_view, Builder>, 11> kBuilders{{
      {".c", build_c},
      {".cc", build_cxx},
      {".cpp", build_cxx},
      {".cxx", build_cxx},
      {".c++", build_cxx},
      {".py", build_python},
      {".py3", build_python},
      {".java", build_java},
      {".js", build_javascript},
      {".cjs", build_javascript},
      {".mjs", build_javascript},
  }};
  std::string extension = path.extension();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(letter & 0xff));
  for (const auto& [known, builder] : kBuilders) {
    if (extension == known) return builder;
  }
  return nullptr;
}

Recipe use_executable(const fs::path& path) {
  const Descriptor file = open_for_reading(path);
  std::array<char, 4> start{};
  const ssize_t size = pread(file.get(), start.data(), start.size(), 0);
  const std::string_view magic(start.data(), std::max<ssize_t>(size, 0));
  if (magic != "\177ELF" && !magic.starts_with("#!")) {
    throw BuildError(printable_line(path.string()) +
                     ": not an executable, nor C, C++, Python, Java or JavaScript by its "
                     "extension. --command runs anything else.");
  }
  if (access(path.c_str(), X_OK) != 0) {
    throw BuildError(printable_line(path.string()) + ": not executable. Try: chmod +x " +
                     shell_quote(path.string()));
  }
  return {.language = "executable", .plain = {fs::absolute(path)}};
}

}  // namespace

bool is_source_file(const fs::path& path) { return builder_for(path) != nullptr; }

std::shared_ptr<const Program> Program::build(const fs::path& path, const BuildOptions& options) {
  const Builder builder = builder_for(path);
  if (options.sanitize && builder != build_c && builder != build_cxx) {
    throw BuildError(printable_line(path.string()) + ": only C and C++ sources can be sanitized");
  }
  if (builder == nullptr) return std::make_shared<Program>(use_executable(path));
  return std::make_shared<Program>(builder(read_source(path), options));
}

std::shared_ptr<const Program> Program::from_command(const std::string& command) {
  if (trim(command).empty()) throw InputError("the command is empty");
  Recipe recipe{.language = "command", .plain = {"/bin/sh", "-c", command}};
  // The language is unknown, so it gets the most that the judge gave to any.
  recipe.time_limit = 5;
  recipe.mirrored_folder = fs::current_path();
  for (size_t at = command.find(".."); at != std::string::npos; at = command.find("..", at + 2)) {
    ++recipe.mirrored_parents;
  }
  return std::make_shared<Program>(std::move(recipe));
}

Program::Program(Recipe recipe) : recipe_(std::make_unique<Recipe>(std::move(recipe))) {}
Program::~Program() = default;

const std::string& Program::language() const { return recipe_->language; }
bool Program::can_sanitize() const { return language() == "C" || language() == "C++"; }
const std::vector<std::string>& Program::warnings() const { return recipe_->warnings; }

}  // namespace sharkcheck
