#include "harness/cli/baseline/old_version.h"

#include <unistd.h>

#include "game/writer.h"
#include "harness/cli/baseline/old_harness.h"
#include "harness/core/subject/fingerprint.h"
#include "harness/programs/building/languages/cache.h"
#include "harness/programs/building/work_folder.h"
#include "harness/programs/sandbox/file_view.h"
#include "harness/solvers/workers/solver_subject.h"
#include "sharkcheck/solvers/registry.h"
#include "support/replacing.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using RealPaths = std::set<fs::path>;

constexpr double kSecondsForOneRun = 5;

bool is_harness(const fs::path& file) {
  if (is_source_file(file) || access(file.c_str(), X_OK) != 0) return false;
  // It may as well be anybody's program.
  const Recipe recipe{.language = "executable"};
  const WorkFolder folder(recipe);
  Process process(command_for(recipe, {fs::absolute(file), "--version"}, {recipe, {}}, folder));
  return process.run("", {1}, Deadline::in(kSecondsForOneRun)).out.end.starts_with("sharkcheck ");
}

void add_file(RealPaths& files, const fs::path& path) {
  std::error_code unknown;
  if (fs::is_regular_file(path, unknown)) files.insert(fs::canonical(path, unknown));
}

/// The files in a Sandbox::file_log. What is met before the first source in the folder `own`, if
/// there is one, belongs to that source's interpreter, and is left out.
RealPaths files_in_log(const fs::path& log, const fs::path& own = {}) {
  const std::string text = is_there(log) ? read_file(log, SIZE_MAX) : "";
  const std::vector<std::string_view> paths = split(text, '\0');
  auto start = std::ranges::find_if(paths, [&](const fs::path& path) {
    return !own.empty() && is_source_file(path) && is_within(path, own);
  });
  if (start == paths.end()) start = paths.begin();
  RealPaths files;
  RealPaths earlier;
  for (auto path = paths.begin(); path != paths.end(); ++path)
    add_file(path < start ? earlier : files, *path);
  std::erase_if(
      files, [&](const fs::path& file) { return earlier.contains(file) || is_cached_build(file); });
  return files;
}

/// What is read or executed while `arguments` answer a sample. Empty if the kernel cannot tell.
RealPaths files_run_by(const Recipe& recipe, const Words& arguments, const fs::path& own = {}) {
  if (!why_not_supervised().empty()) return {};
  const WorkFolder folder(recipe);
  Command command = command_for(recipe, arguments, {recipe, {}}, folder);
  Sandbox sandbox = sandbox_for(recipe, arguments[0], folder);
  const fs::path log = sandbox.file_log = folder.top() / ".files";
  command.enforcer = enforcer_for(sandbox);
  Process(command).run(to_text(built_in_boards("samples/").front()), {kSecondsForOneRun}, {});
  return files_in_log(log, own);
}

/// The same while a source is built.
RealPaths files_compiled_for(const BuiltProgram& built) {
  if (!built.recipe->is_source() || !why_not_supervised().empty()) return {};
  const ScratchFolder scratch;
  BuildOptions options = built.options.build;
  options.warm = false;
  options.file_log = scratch.path() / "files";
  Recipe::for_file(built.source.text, options);
  return files_in_log(options.file_log);
}

RealPaths files_of_harness(const fs::path& program, const std::string& solver) {
  RealPaths files = files_run_by({.language = "executable", .unconfined = true},
                                 {fs::absolute(program), "solve", "--solver=" + solver});
  add_file(files, program);
  return files;
}

/// What it was seen to use, and what its text names, which it may need only on other boards.
RealPaths files_of(const BuiltProgram& built) {
  const Recipe& recipe = *built.recipe;
  RealPaths files =
      files_run_by(recipe, recipe.plain,
                   built.source.is_command ? recipe.mirrored_folder : recipe.scratch->path());
  files.merge(files_compiled_for(built));
  if (built.source.is_command) return files;
  for (const fs::path& file :
       files_drawn_in(built.source.text, built.options.build.flags.value_or("")))
    add_file(files, file);
  return files;
}

/// Whether it is of the system or of a runtime, which any two versions share: it is outside the
/// project, and in a hidden folder or an installation. The project is the current folder, unless
/// that holds the user's home.
bool is_installed(const fs::path& file) {
  const fs::path current = fs::current_path();
  const fs::path home = fs::path("/") / environment_variable("HOME");
  if (is_within(file, current) && !is_within(home, current)) return false;
  const auto is_hidden = [](const fs::path& name) {
    return name.native().starts_with('.') && name != "..";
  };
  const fs::path relative = file.lexically_relative(current);
  const FixedPath path(file.native());
  return std::any_of(relative.begin(), relative.end(), is_hidden) || is_in_installation(path) ||
         is_kernel_file(path);
}

/// The files of a new version, of which an old one must have none.
struct NewFiles {
  RealPaths named;
  /// While it runs. These may be shared if they are installed.
  RealPaths used;
};

NewFiles new_files_of(const BuiltProgram& built) {
  NewFiles files{.used = files_of(built)};
  if (!built.source.is_command) add_file(files.named, built.source.text);
  // What --build compiles is not read again when the program runs.
  for (const fs::path& file : files_named_in(join(built.options.arguments, " "))) {
    if (built.source.is_command && is_source_file(file)) add_file(files.named, file);
  }
  return files;
}

NewFiles new_files_of(const std::string& solver) {
  const fs::path self = fs::read_symlink("/proc/self/exe");
  NewFiles files{.used = files_of_harness(self, solver)};
  add_file(files.named, self);
  return files;
}

void require_apart(const RealPaths& old, const NewFiles& now) {
  for (const fs::path& file : old) {
    if (now.named.contains(file) || (now.used.contains(file) && !is_installed(file))) {
      throw InputError(say("the old version runs {file}, which is the new one's.",
                           {{"file", printable_line(file.string())}}));
    }
  }
  if (std::ranges::includes(now.used, old))
    throw InputError(say("the old version was seen to use no file of its own."));
}

ProgramSource source_in(const fs::path& checkout, const ProgramSource& now) {
  if (now.is_command) return {now.text, true, checkout};
  const fs::path relative =
      fs::absolute(now.text).lexically_normal().lexically_relative(fs::current_path());
  if (relative.native().starts_with("../"))
    throw InputError(say("it lies outside the current folder"));
  return {checkout / relative};
}

/// A program that goes by what --baseline names, since a command's own text would not say.
class OldProgram : public ProgramSubject {
 public:
  OldProgram(const BuiltProgram& built, std::string name)
      : ProgramSubject(built), name_(std::move(name)) {}
  std::string name() const override { return name_; }

 private:
  std::string name_;
};

std::unique_ptr<Subject> old_program(const ProgramSource& source, const std::string& name,
                                     const ProgramOptions& options, NewFiles now) {
  const BuiltProgram built = BuiltProgram::build(source, options);
  const RealPaths files = files_of(built);
  // Nothing tells which of the project's files --build has compiled.
  const auto is_build = [](const std::string& word) { return word.starts_with("--build="); };
  if (!is_folder(name) && std::ranges::any_of(options.arguments, is_build)) {
    for (const fs::path& file : files) {
      if (is_within(file, ".") && file != real_path(name)) now.used.insert(file);
    }
  }
  require_apart(files, now);
  return std::make_unique<OldProgram>(built, source.is_command ? name : source.text);
}

/// What --baseline names: a solver, another build of the harness, or else a program or a folder.
struct OldVersion {
  const SolverInfo* solver = nullptr;
  bool is_harness = false;
};

OldVersion old_version_named(const std::string& name) {
  if (is_there(name)) return {.is_harness = !is_folder(name) && is_harness(name)};
  try {
    return {&find_solver(name)};
  } catch (const InputError& error) {
    throw InputError(say("--baseline: there is no file or folder '{name}', and {reason}",
                         {{"name", name}, {"reason", error.message()}}));
  }
}

}  // namespace

OldSolvers old_solvers_in(const std::string& name, WorkerLimits limits) {
  const OldVersion old = old_version_named(name);
  return [=](const std::string& now) -> std::unique_ptr<Subject> {
    if (old.solver != nullptr) {
      if (now == old.solver->name) throw InputError(say("it is its own baseline."));
      return std::make_unique<SolverSubject>(*old.solver, limits);
    }
    if (is_folder(name)) throw InputError(say("a folder is a baseline only for programs"));
    if (!old.is_harness) return old_program({name}, name, {}, new_files_of(now));
    require_apart(files_of_harness(name, now), new_files_of(now));
    return solver_in_harness(name, now, limits);
  };
}

OldPrograms old_programs_in(const std::string& name, const ProgramOptions& options,
                            WorkerLimits limits) {
  const OldVersion old = old_version_named(name);
  ProgramOptions old_options = options;
  // A folder of headers that the flags name must be the old one too.
  if (std::optional<std::string>& flags = old_options.build.flags; flags && is_folder(name))
    flags =
        replaced(*flags, (fs::current_path() / "").string(), (fs::absolute(name) / "").string());
  return [=](const BuiltProgram& now) -> std::unique_ptr<Subject> {
    if (old.solver != nullptr) return std::make_unique<SolverSubject>(*old.solver, limits);
    if (!old.is_harness) {
      return old_program(is_folder(name) ? source_in(name, now.source) : ProgramSource{name}, name,
                         old_options, new_files_of(now));
    }
    require_apart(files_of_harness(name, "simd"), new_files_of(now));
    return solver_in_harness(name, std::nullopt, limits);
  };
}

}  // namespace sharkcheck
