#include "harness/programs/building/languages/languages.h"
#include "harness/programs/building/work_folder.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

Recipe build_with(const Source& source, const BuildOptions& options, const Words& flags) {
  Recipe recipe{.language = "Rust", .out_of_memory_signs = {"memory allocation of"}};
  recipe.warnings = source.warnings;
  recipe.notes = {say("No warm mode: Rust starts quickly.")};
  const std::string rustc = find_tool(options.rustc, {"rustc"}, "rustc");
  const fs::path& scratch = recipe.scratch->path();
  if (contains(source.text, "File::") || contains(source.text, "fs::read")) {
    const bool is_standard_stream =
        contains(source.text, "from_raw_fd") || contains(source.text, "/dev/std");
    if (!is_standard_stream) recipe.warnings.emplace_back(say(kOpensFilesWarning));
  }
  // Messages and panics then name the user's file. It is the last "=" that divides the two.
  const std::string copy = copy_among_neighbours(recipe, source.folder(), "main.rs", source.text);
  const std::string name = replaced(source.name(), "=", "_");
  // It is not cached, since the source and the flags may draw in any other file.
  recipe.plain = {scratch / "program"};
  run_tool(Words{rustc, "-Awarnings", "--remap-path-prefix=" + copy + "=" + name} + flags +
               Words{copy, "-o", recipe.plain[0]},
           scratch, does_not_compile(source.name()), {}, {}, options.file_log);
  return recipe;
}

}  // namespace

Recipe build_rust(const Source& source, const BuildOptions& options) {
  if (options.flags) return build_with(source, options, split_words(*options.flags));
  std::vector<BuildAttempt> attempts;
  for (const std::string edition : {"2021", "2018", "2015", "2024"}) {
    attempts.push_back(
        {[&, edition] {
           return build_with(source, options, {"-O", "--edition", edition});
         },
         attempts.empty()
             ? ""
             : say("It does not compile as Rust 2021, and was built as Rust {edition}.",
                   {{"edition", edition}})});
  }
  return first_that_builds(attempts);
}

}  // namespace sharkcheck
