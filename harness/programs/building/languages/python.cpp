#include "harness/programs/building/languages/languages.h"
#include "harness/programs/building/work_folder.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// The copy is UTF-8, whatever a comment in its first two lines declares.
std::string without_coding_line(std::string text) {
  size_t start = 0;
  for (int line = 0; line < 2 && start < text.size(); ++line) {
    const size_t end = std::min(text.find('\n', start), text.size());
    const std::string_view content = trim(std::string_view(text).substr(start, end - start));
    if (content.starts_with('#') && contains(content, "coding")) {
      text.replace(start, end - start, end - start, '#');
    }
    start = end + 1;
  }
  return text;
}

Recipe build_for_interpreter(const Source& source, const BuildOptions& options) {
  Recipe recipe{.language = options.pypy ? "PyPy" : "Python", .time_limit = 5};
  recipe.warnings = source.warnings;
  recipe.environment = {kUtf8Locale};
  recipe.seed_variable = "PYTHONHASHSEED";
  recipe.memory_limit = 2 * kJudgeMemory + (options.pypy ? 0 : 32 * kMegabyte);
  if (options.pypy) recipe.memory_allowance = 128 * kMegabyte;
  const std::string tool = options.pypy ? find_tool(options.python, {"pypy3"}, "pypy3")
                                        : find_tool(options.python, {"python3"}, "python3");
  const Words flags = flags_or(options, "-W ignore");
  const fs::path& scratch = recipe.scratch->path();
  // No import asks for this name, and the launcher keeps any neighbours off the module path. So
  // nothing hides a module of the library.
  const fs::path name = "solution.main.py";
  const std::string text = without_coding_line(source.text);
  const bool looks_around = contains(text, "__file__");
  const std::string copy = looks_around ? copy_among_neighbours(recipe, source.folder(), name, text)
                                        : recipe.copies() / name;
  if (!looks_around) write_file(copy, text);
  recipe.copy_name = copy;
  recipe.source_name = source.name();
  const std::string launcher = write_host_source("python_launch.py", scratch);

  const std::string survey =
      run_tool(Words{tool} + flags +
                   Words{"-B", write_host_source("python_survey.py", scratch), copy, source.path,
                         source.folder()},
               scratch, does_not_compile(source.name()));
  const auto fact = [&](std::string_view key) { return surveyed(survey, key); };
  if (fact("interpreter").empty())
    throw BuildError(say("{tool} is not Python 3", {{"tool", printable_line(tool)}}));
  if (options.copy != CopyKind::kNone && options.pypy && !fact("missing").empty())
    throw BuildError(
        say("PyPy lacks the module {missing}", {{"missing", printable_line(fact("missing"))}}));
  if (!fact("opens").empty()) recipe.warnings.emplace_back(say(kOpensFilesWarning));
  if (!fact("sibling").empty()) {
    recipe.warnings.push_back(
        say("It imports {sibling} from its own folder, which a judge would not have.",
            {{"sibling", printable_line(fact("sibling"))}}));
  }
  if (!fact("namesake").empty()) {
    recipe.warnings.push_back(
        say("As on a judge, it gets the library's {module}, and not the one in its own folder.",
            {{"module", printable_line(fact("namesake"))}}));
  }
  if (!fact("foreign").empty()) {
    recipe.warnings.push_back(
        say("It imports {foreign}, and a judge has only the standard library.",
            {{"foreign", printable_line(fact("foreign"))}}));
  }

  // The interpreter itself: the name on PATH may be a slow script that picks one by the folder.
  const Words python = Words{fact("interpreter")} + flags;
  const bool needs_launcher = looks_around || !fact("sibling").empty();
  const std::string folder = needs_launcher ? source.folder() : "";
  recipe.plain = python + (needs_launcher ? Words{launcher, copy, folder} : Words{copy});

  if (!options.warm) return recipe;
  const std::string host = write_host_source("python_host.py", scratch);
  if (options.copy != CopyKind::kNone && fact(kForkServer).empty()) {
    write_host_source("python_probe.py", scratch);
    recipe.warm = {{kInProcess, python + Words{write_host_source("python_copy_host.py", scratch),
                                               word_for(options.copy), copy, folder}}};
    // It would be sized by the processor's cache, and might pass for a leak.
    recipe.environment.emplace_back("PYPY_GC_NURSERY=4M");
    return recipe;
  }
  for (const std::string_view mode : {kInProcess, kForkServer}) {
    if (fact(mode).empty()) {
      recipe.warm.push_back(
          {mode, python + Words{host, std::string(mode), copy, folder, fact("modules")}});
    } else {
      const Message reason = say("the program uses {name}", {{"name", printable_line(fact(mode))}});
      recipe.notes.push_back(
          say("No {name} mode: {reason}.", {{"name", mode}, {"reason", reason}}));
    }
  }
  return recipe;
}

}  // namespace

Recipe build_python(const Source& source, const BuildOptions& options) {
  if (options.copy != CopyKind::kNone && !options.pypy && options.python.empty()) {
    BuildOptions on_pypy = options;
    on_pypy.pypy = true;
    try {
      return build_for_interpreter(source, on_pypy);
    } catch (const BuildError&) {
      if (interrupted()) throw;  // Else PyPy is missing, or does not suit the program.
    }
  }
  return build_for_interpreter(source, options);
}

}  // namespace sharkcheck
