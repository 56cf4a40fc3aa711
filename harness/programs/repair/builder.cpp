#include "harness/programs/repair/builder.h"

#include <unistd.h>

#include <algorithm>

#include "harness/programs/building/languages/jvm.h"
#include "harness/programs/building/languages/native.h"
#include "harness/programs/building/languages/portable.h"
#include "harness/programs/building/work_folder.h"
#include "harness/programs/locate/syntax/parser.h"
#include "support/embedded.h"
#include "support/text.h"

namespace sharkcheck {

std::span<const EmbeddedFile> repair_files();

namespace repairing {
namespace {

using syntax::Dialect;

constexpr uint64_t kMostMemory = 4096 * kMegabyte;
constexpr double kSecondsForCompiler = 120;
constexpr int kMostKilobytes = 500;
constexpr uint64_t kLargestFile = 64 * kMegabyte;

Costs costs_of(Dialect dialect, double kilobytes) {
  const double reading = 15 * kilobytes;
  if (dialect == Dialect::kC) return {250 + reading, 0, 0.4, 0.005};
  if (dialect == Dialect::kCxx) return {900 + reading, 0, 0.6, 0.01};
  if (dialect == Dialect::kJava) return {1000 + reading, 0, 0.4, 0.02};
  if (dialect == Dialect::kPython) return {200 + reading, 0.4 * kilobytes, 0.2, 0.15};
  return {300 + reading, 0.2 * kilobytes, 0.4, 0.02};
}

}  // namespace

Builder::Builder(Files files, BuildOptions options)
    : files_(std::move(files)), options_(std::move(options)) {
  if (!why_not_confined().empty()) {
    throw RepairError(
        say("No patch was searched for: an edited copy is never run unconfined, and {reason}.",
            {{"reason", why_not_confined()}}));
  }
  std::string text;
  for (const Source& file : files_) text += file.text;
  const double kilobytes = static_cast<double>(text.size()) / 1000;
  if (kilobytes > kMostKilobytes) {
    throw RepairError(say("No patch was searched for: the source is over {size} kB.",
                          {{"size", kMostKilobytes}}));
  }
  // The user may trust the program, but not what an edit makes of it.
  options_.warm = options_.sanitize = options_.unconfined = false;
  recipe_ = Recipe::for_file(files_[0].path, options_);
  const std::optional<Dialect> dialect = syntax::dialect_named(recipe_->language);
  if (!dialect) {
    throw RepairError(
        say("Patches are searched for in C, C++, Python, Java and JavaScript sources only."));
  }
  dialect_ = *dialect;
  costs_ = costs_of(dialect_, kilobytes);

  std::error_code unlisted;
  for (const fs::directory_entry& entry : fs::directory_iterator(files_[0].folder(), unlisted)) {
    if (text.find(entry.path().stem()) != std::string::npos) neighbours_.push_back(entry);
  }
  for (const EmbeddedFile& file : repair_files()) write_file(host(file.path), file.content);
  for (const char* shared : {"python_launch.py", "node_world.cjs"})
    write_host_source(shared, scratch_.path());
  const auto own = [](std::string_view name) {
    return std::vector<EmbeddedFile>{{name, embedded_content(repair_files(), name)}};
  };
  if (is_native(dialect_)) {
    const std::string& compiler = recipe_->compiler[0];
    host_objects_ = {compile_host(own("screen_native.c"), compiler, options_, scratch_.path()),
                     host_object("native_freopen.c", compiler, options_, scratch_.path())};
  } else if (dialect_ == Dialect::kJava) {
    host_objects_ = {sharkcheck::compile_java(own("ScreenJava.java"), "", options_, new_folder())};
  }
}

fs::path Builder::new_folder() const {
  const fs::path folder = scratch_.path() / std::to_string(++folders_);
  fs::create_directory(folder);
  return fs::canonical(folder);
}

Files Builder::write_copy(Files edited) const {
  const fs::path root = new_folder();
  for (size_t at = 0; at < edited.size(); ++at) {
    edited[at].path = root / fs::absolute(files_[at].path).lexically_normal().relative_path();
    write_file(edited[at].path, edited[at].text);
  }
  // Links come last, so that nothing is written through one.
  std::error_code is_copied;
  for (const fs::path& neighbour : neighbours_)
    fs::create_symlink(neighbour, edited[0].folder() / neighbour.filename(), is_copied);
  return edited;
}

Builder::Build Builder::compile(const Files& copy) const {
  return is_native(dialect_) ? compile_native(copy[0]) : compile_java(copy[0]);
}

Builder::Build Builder::compile_native(const Source& main) const {
  const bool is_cxx = dialect_ == Dialect::kCxx;
  const fs::path folder = new_folder();
  const Source plain{folder / main.path.filename(), main.text};
  write_file(
      plain.path,
      (recipe_->is_made_portable ? made_portable(plain, is_cxx).value_or(plain) : plain).text);
  // The host counts the steps. It is linked apart, or clang would ask for a runtime of its own.
  const std::string program = folder / "host";
  const Output compiled = run_compiler(
      recipe_->compiler + Words{"-O0", "-w", "-fno-lto", "-fsanitize-coverage=trace-pc", "-iquote",
                                main.folder(), "-c", "-x", is_cxx ? "c++" : "c", plain.path, "-o",
                                program + ".o"});
  if (!compiled.succeeded) return {{}, compiled.text};
  const Output linked = run_compiler(recipe_->compiler + Words{"-w", "-Wl,-z,now", program + ".o"} +
                                     host_objects_ + Words{"-lm", "-o", program});
  return {linked.succeeded ? Words{program} : Words{}, linked.text};
}

Builder::Build Builder::compile_java(const Source& main) const {
  const fs::path file = new_folder() / recipe_->java_file;
  const fs::path classes = new_folder();
  write_file(file, main.text);
  const Output compiled = run_compiler(
      Words{find_tool(options_.javac, {"javac"}, "default-jdk-headless")} + kQuickJvm +
      split_words("-J-Xss64m -encoding UTF-8 -g:none -nowarn -proc:none -XDstringConcat=inline") +
      Words{"-Xmaxerrs", "10000", "-cp", host_objects_[0], "-d", classes, file});
  // The messages name the file as the user does.
  if (!compiled.succeeded) return {{}, replaced(compiled.text, file.native(), main.path.native())};
  // Each class lives for one board, so verifying it would cost more than running it.
  return {Words{recipe_->plain[0]} +
          split_words("-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xmx512m "
                      "-XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions "
                      "-XX:-BytecodeVerificationRemote -DONLINE_JUDGE=1") +
          Words{"-cp", host_objects_[0], "sharkcheck.ScreenJava", classes, recipe_->plain.back()}};
}

Words Builder::interpret(const Files& copy, size_t file,
                         const std::vector<std::string>& texts) const {
  const fs::path candidates = new_folder() / "candidates";
  write_file(candidates, join(texts, std::string(1, '\0')));
  const char* name = dialect_ == Dialect::kPython ? "screen_python.py" : "screen_javascript.cjs";
  Words command = {recipe_->plain[0], host(name), candidates, copy[file].path};
  for (const Source& each : copy) command.push_back(each.path);
  return command;
}

Builder::Output Builder::run_compiler(const Words& arguments) const {
  return run({arguments, {"TMPDIR=" + scratch_.path().string()}}, "", kSecondsForCompiler);
}

Builder::Output Builder::run_host(const Words& command, std::string_view input,
                                  double seconds) const {
  const Recipe recipe;
  const WorkFolder folder(recipe);
  Command confined{command, {"TMPDIR=" + folder.path().string()}, folder.path()};
  confined.enforcer = enforcer_for({folder.top(), true, true, {scratch_.path(), command[0]}});
  confined.fixed_addresses = true;
  return run(std::move(confined), input, seconds);
}

Builder::Output Builder::run(Command command, std::string_view input, double seconds) const {
  if (options_.deadline.passed()) return {};
  command.environment = command.environment +
                        Words{"LC_ALL=C.UTF-8",      "LANGUAGE",     "PYTHONDONTWRITEBYTECODE=1",
                              "NODE_EXTRA_CA_CERTS", "NODE_OPTIONS", "PYTHONHASHSEED=0"};
  command.stack_limit = 8 * kMegabyte;
  command.file_size_limit = kLargestFile;
  const Descriptor output = memory_file();
  Process process(command, {{1, output.get()}, {2, output.get()}});
  process.start(input);
  for (off_t printed = 0; process.watch({seconds, kMostMemory});) {
    const off_t size = lseek(output.get(), 0, SEEK_CUR);
    if (std::exchange(printed, size) != size) process.renew_time();
    if (options_.deadline.passed()) process.stop();
    Process::wait_for_any({{&process}});
  }
  return {process.exit().succeeded(),
          read_file("/proc/self/fd/" + std::to_string(output.get()), kLargestFile),
          process.exit().excess != Exit::Excess::kNone};
}

}  // namespace repairing
}  // namespace sharkcheck
