#include "harness/programs/check/builds.h"

#include <unistd.h>

#include "support/parallel.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

ProgramBuild build_one(const ProgramSource& source, size_t operand, ProgramOptions options,
                       bool sanitized) {
  options.build.sanitize = sanitized;
  ProgramBuild build{subject_name(source, sanitized), operand};
  try {
    build.built = BuiltProgram::build(source, options);
  } catch (const InputError& error) {
    build.error = message_of(error);
  }
  return build;
}

/// Headers, notes and test data, which nobody takes for a program.
bool is_no_program(const fs::path& file) {
  static const std::set<std::string> kExtensions = {".h",   ".hpp", ".md",  ".in",
                                                    ".pos", ".ans", ".out", ".json"};
  const bool is_executable = file.extension() == ".out" && access(file.c_str(), X_OK) == 0;
  return kExtensions.contains(file.extension()) && !is_executable;
}

bool is_in_other_language(const fs::path& file) {
  static const std::set<std::string> kExtensions = {
      ".adb", ".clj",    ".cr", ".cs", ".d",    ".dart",  ".erl", ".ex",    ".exs", ".f90", ".fs",
      ".go",  ".groovy", ".hs", ".jl", ".lisp", ".lua",   ".m",   ".ml",    ".nim", ".pas", ".php",
      ".pl",  ".r",      ".R",  ".rb", ".rkt",  ".scala", ".scm", ".swift", ".ts",  ".vb",  ".zig"};
  return kExtensions.contains(file.extension());
}

}  // namespace

std::vector<ProgramSource> find_programs(const std::vector<fs::path>& paths, Messages& left_out) {
  std::vector<ProgramSource> programs;
  std::set<std::string> seen;
  const auto add = [&](const fs::path& path) {
    if (seen.insert(path.lexically_normal()).second) programs.push_back({path.lexically_normal()});
  };
  Messages others;
  for (const fs::path& path : paths) {
    if (!is_folder(path)) {
      open_for_reading(path);
      add(path);
      continue;
    }
    const std::vector<fs::path> files = files_under(path, true);
    if (std::none_of(files.begin(), files.end(), is_source_file))
      throw InputError(say("{path}: has no source file in a language that sharkcheck builds",
                           {{"path", path.string()}}));
    for (const fs::path& file : files) {
      if (is_source_file(file)) {
        add(file);
      } else if (!is_no_program(file) && !is_in_other_language(file)) {
        others.emplace_back(file.string());
      }
    }
  }
  if (!others.empty())
    left_out.push_back(say("Left out, as no source file of a known language: {others}.",
                           {{"others", list_briefly(others)}}));
  return programs;
}

Messages sources_not_run(const std::vector<std::string>& paths) {
  Messages sources;
  for (const std::string& path : paths) {
    if (!is_folder(path)) continue;
    for (const fs::path& file : files_under(path, true)) {
      if (is_in_other_language(file)) sources.emplace_back(file.string());
    }
  }
  if (sources.empty()) return {};
  return {
      say("Not run, as sharkcheck does not build that language: {sources}. Give such a program as "
          "a --command, and name the others one by one.",
          {{"sources", list_briefly(sources)}})};
}

std::vector<ProgramBuild> build_all(const std::vector<ProgramSource>& sources,
                                    const ProgramOptions& options, int jobs, Builds wanted) {
  std::vector<std::vector<ProgramBuild>> groups(sources.size());
  parallel_for(groups.size(), jobs, [&](size_t index) {
    const bool is_sanitized = wanted == Builds::kSanitized && !sources[index].is_command;
    const ProgramBuild& first =
        groups[index].emplace_back(build_one(sources[index], index, options, is_sanitized));
    if (wanted == Builds::kBoth && first.built && first.built->recipe->can_sanitize()) {
      groups[index].push_back(build_one(sources[index], index, options, true));
    }
  });
  std::vector<ProgramBuild> builds;
  for (const auto& group : groups) builds.insert(builds.end(), group.begin(), group.end());
  return builds;
}

Result& add_result_for(Session& session, const ProgramBuild& build) {
  Result& result = session.add_result(build.name);
  result.operand = build.operand;
  if (!build.built && !interrupted()) result.build_error = build.error;
  if (build.built) result.remarks.warnings = build.built->recipe->warnings;
  return result;
}

void note_unused_options(Session& session, const std::vector<ProgramBuild>& builds) {
  std::set<std::string> languages;
  for (const ProgramBuild& build : builds) {
    if (!build.built) return;
    languages.insert(build.built->recipe->language);
  }
  if (builds.empty()) return;
  for (const std::string& word : builds[0].built->options.arguments) {
    const std::string option = word.substr(0, word.find('='));
    const auto takes_it = [&](const std::string& language) {
      return takes_option(language, option);
    };
    if (std::none_of(languages.begin(), languages.end(), takes_it))
      session.report().remarks.skip(
          say("{option} has no effect on these programs.", {{"option", option}}));
  }
}

}  // namespace sharkcheck
