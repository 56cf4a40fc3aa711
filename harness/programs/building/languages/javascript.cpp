#include "harness/programs/building/languages/languages.h"
#include "harness/programs/building/work_folder.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

struct ScriptFacts {
  bool is_module = false;
  bool may_be_module = false;
  bool uses_files = false;
  bool names_standard_input = false;
  bool requires_sibling = false;
};

ScriptFacts survey_of(const Source& source) {
  ScriptFacts survey{.is_module = source.path.extension() == ".mjs"};
  const std::vector<SourceToken> tokens = tokens_of(source.text);
  for (size_t at = 0; at + 2 < tokens.size(); ++at) {
    const SourceToken token = tokens[at];
    const SourceToken argument = tokens[at + 2];
    const bool is_member = at > 0 && tokens[at - 1] == ".";
    survey.is_module |= token == "import" && !is_member && tokens[at + 1] != "(";
    survey.may_be_module |= token == "await" || token == "export";
    survey.uses_files |= token.starts_with("readFile") || token.starts_with("writeFile") ||
                         token.starts_with("appendFile") || token == "createReadStream" ||
                         token == "createWriteStream" || token == "openSync";
    survey.names_standard_input |=
        contains(token, "stdin") || (token.starts_with("readFile") && argument == "0");
    const SourceToken name = tokens[at + 1] == "(" ? argument : tokens[at + 1];
    survey.requires_sibling |= is_among(token, "require import from") && is_string(name) &&
                               name.substr(1).starts_with('.');
  }
  return survey;
}

Recipe build_as(const ScriptFacts& survey, const Source& source, const BuildOptions& options) {
  Recipe recipe{.language = "JavaScript", .time_limit = 5, .heap_flag = "--max-old-space-size="};
  recipe.memory_limit = 2 * kJudgeMemory;
  recipe.memory_allowance = 64 * kMegabyte;
  recipe.out_of_memory_signs = {"out of memory", "allocation failed", "invalid size error"};
  recipe.warnings = source.warnings;
  if (survey.is_module) {
    recipe.warnings.emplace_back(say("It is an ES module, which a judge may refuse."));
  }
  if (survey.uses_files && !survey.names_standard_input) {
    recipe.warnings.emplace_back(say(kOpensFilesWarning));
  }
  if (survey.requires_sibling) {
    recipe.warnings.emplace_back(
        say("It requires a file of its own, which a judge would not have."));
  }

  const Words node = Words{find_tool(options.node, {"node", "nodejs"}, "nodejs")} +
                     flags_or(options, "--stack-size=65536");
  const fs::path& scratch = recipe.scratch->path();
  const fs::path name =
      source.path.filename().replace_extension(survey.is_module ? ".mjs" : ".cjs");
  const std::string copy = copy_among_neighbours(recipe, source.folder(), name, source.text);
  recipe.copy_name = copy;
  recipe.source_name = source.name();
  run_tool(node + Words{"--check", copy}, scratch, does_not_compile(source.name()));
  recipe.plain = node + Words{copy};

  if (survey.is_module) {
    recipe.notes.emplace_back(say("No warm mode: the program is an ES module."));
  } else if (options.warm) {
    for (const char* part : {"node_world.cjs", "node_probe.cjs"}) write_host_source(part, scratch);
    Words host = {"--max-semi-space-size=4", write_host_source("node_host.cjs", scratch), copy};
    if (options.copy != CopyKind::kNone)
      host = Words{"--expose-internals"} + host + Words{word_for(options.copy)};
    recipe.warm = {{kInProcess, node + host}};
  }
  return recipe;
}

}  // namespace

Recipe build_javascript(const Source& source, const BuildOptions& options) {
  const ScriptFacts survey = survey_of(source);
  ScriptFacts as_module = survey;
  as_module.is_module = true;
  std::vector<BuildAttempt> attempts = {{[&] { return build_as(survey, source, options); }}};
  // Only the parser can tell whether an await is at the top level.
  if (survey.may_be_module && !survey.is_module && source.path.extension() != ".cjs") {
    attempts.push_back({[&] { return build_as(as_module, source, options); }});
  }
  return first_that_builds(attempts);
}

}  // namespace sharkcheck
