#include "harness/programs/building/program.h"

#include <algorithm>
#include <array>

#include "harness/programs/building/languages/languages.h"
#include "harness/programs/building/machine_faults.h"
#include "harness/programs/building/work_folder.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

Recipe use_executable(const fs::path& path) {
  const Descriptor file = open_for_reading(path);
  std::array<char, 4> start{};
  const ssize_t size = pread(file.get(), start.data(), start.size(), 0);
  const std::string_view magic(start.data(), std::max<ssize_t>(size, 0));
  if (magic != "\177ELF" && !magic.starts_with("#!")) {
    throw BuildError(
        say("{path}: not an executable, nor {language_names} by its extension. --command runs "
            "anything else, after --build.",
            {{"path", printable_line(path.string())}, {"language_names", language_names()}}));
  }
  if (access(path.c_str(), X_OK) != 0 && !forbids_execution(path)) {
    throw BuildError(say("{path}: not executable. Try: {command}",
                         {{"path", printable_line(path.string())},
                          {"command", "chmod +x " + shell_quote(path.string())}}));
  }
  return {.language = "executable", .plain = {fs::absolute(path)}};
}

}  // namespace

bool is_source_file(const fs::path& path) { return language_of(path) != nullptr; }

Message language_names() {
  Words names;
  for (const Language& language : languages()) names.emplace_back(language.name);
  const std::string last = names.back();
  names.pop_back();
  return say("{others} or {last}", {{"others", join(names, ", ")}, {"last", last}});
}

bool takes_option(std::string_view language, std::string_view option) {
  if (option == "--flags") return language != "command" && language != "executable";
  if (option == "--unconfined") return language != "command";
  if (language == "PyPy") language = "Python";
  bool is_general = true;
  for (const Language& each : languages()) {
    if (!is_among(option, each.options)) continue;
    if (each.name == language) return true;
    is_general = false;
  }
  return is_general;
}

std::shared_ptr<const Recipe> Recipe::for_file(const fs::path& path, const BuildOptions& options) {
  const Language* language = language_of(path);
  if (options.sanitize && (language == nullptr || !is_among(language->name, "C C++"))) {
    throw BuildError(say("{path}: only C and C++ sources can be sanitized",
                         {{"path", printable_line(path.string())}}));
  }
  Recipe recipe = language ? language->build(read_source(path), options) : use_executable(path);
  recipe.unconfined = options.unconfined;
  if (!options.unconfined && !why_not_confined().empty()) {
    recipe.warnings.push_back(say("It is not confined, and runs with your rights: {reason}.",
                                  {{"reason", why_not_confined()}}));
  }
  if (language != nullptr && !why_not_supervised().empty())
    recipe.warnings.emplace_back(say("Here only the file input.txt gives it the board."));
  return std::make_shared<Recipe>(std::move(recipe));
}

std::shared_ptr<const Recipe> Recipe::for_command(const std::string& command,
                                                  const fs::path& folder) {
  if (trim(command).empty()) throw InputError(say("the command is empty"));
  Recipe recipe{.language = "command", .plain = {"/bin/sh", "-c", command}};
  // The language is unknown, so it gets the most that the judge gave to any.
  recipe.time_limit = 5;
  recipe.memory_limit = 2 * kJudgeMemory + 128 * kMegabyte;
  recipe.mirrored_folder = fs::canonical(folder);
  recipe.mirrored_parents = parents_named_in(command);
  return std::make_shared<Recipe>(std::move(recipe));
}

bool Recipe::has_copy(CopyKind kind) const {
  return is_among(language, "Python PyPy Java JavaScript") ||
         (kind == CopyKind::kProbed && can_sanitize());
}

}  // namespace sharkcheck
