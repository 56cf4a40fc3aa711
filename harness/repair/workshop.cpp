#include "harness/repair/workshop.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "harness/programs/languages/cache.h"
#include "harness/programs/languages/forgiveness.h"
#include "harness/programs/languages/jvm.h"
#include "harness/programs/work_folder.h"
#include "support/embedded.h"

namespace sharkcheck {

std::span<const EmbeddedFile> repair_files();

namespace repairing {
namespace {

constexpr uint64_t kMostMemory = 4096 * kMegabyte;
constexpr double kSecondsForTool = 120;
constexpr size_t kMostKilobytes = 500;
constexpr uint64_t kLargestFile = 64 * kMegabyte;

Language language_of(const Program& program) {
  const std::optional<Dialect> found = dialect_named(program.language());
  if (!found) {
    throw Obstacle("Patches are searched for in C, C++, Python, Java and JavaScript sources only.");
  }
  return *found;
}

/// What reads the whole text costs more for a long one.
Prices prices_of(Language language, size_t bytes) {
  const double size = static_cast<double>(bytes) / 1000;
  switch (language) {
    case Language::kC:
      return {250 + 20 * size, 250 + 10 * size, 10, 0, 0.4, 0.005};
    case Language::kCxx:
      return {1000 + 20 * size, 900 + 10 * size, 10, 0, 0.6, 0.01};
    case Language::kJava:
      return {900 + 10 * size, 1000 + 10 * size, 150, 0, 0.4, 0.02};
    case Language::kPython:
      return {200 + 10 * size, 0, 40, 0.4 * size, 0.2, 0.15};
    default:
      return {300 + 10 * size, 0, 80, 0.2 * size, 0.4, 0.02};
  }
}

/// The usual one, unless a warning says that the program was built in another standard.
Words compiler_of(const Program& program, const BuildOptions& options) {
  constexpr std::string_view kStandardFlag = "-std=gnu";
  const std::vector<Words> compilers = native_compilers(options, program.language() == "C++");
  for (const Words& compiler : compilers) {
    for (const std::string& flag : compiler) {
      if (!flag.starts_with(kStandardFlag)) continue;
      const std::string said = "built as C" + flag.substr(kStandardFlag.size());
      for (const std::string& warning : program.warnings()) {
        if (warning.find(said) != std::string::npos) return compiler;
      }
    }
  }
  return compilers.front();
}

std::string_view own_source(std::string_view name) {
  return embedded_content(repair_files(), name);
}

}  // namespace

Workshop::Workshop(const fs::path& file, const BuildOptions& options, Deadline deadline)
    : options_(options), deadline_(deadline) {
  if (!confinement_obstacle().empty()) {
    throw Obstacle("No patch was searched for: an edited copy is never run unconfined, and " +
                   confinement_obstacle() + ".");
  }
  source_ = read_source(file);
  if (source_.text.size() > kMostKilobytes * 1000) {
    throw Obstacle(
        fmt::format("No patch was searched for: the source is over {} kB.", kMostKilobytes));
  }
  options_.warm = options_.sanitize = false;
  const std::shared_ptr<const Program> program = Program::build(file, options_);
  language_ = language_of(*program);
  prices_ = prices_of(language_, source_.text.size());
  tool_ =
      is_native(language_) ? compiler_of(*program, options_) : Words{program->recipe().plain[0]};

  for (const EmbeddedFile& own : repair_files()) write_file(host(own.path), own.content);
  for (const char* shared : {"python_launch.py", "node_world.cjs", "native_freopen.c"}) {
    write_host_source(shared, scratch_.path());
  }
  if (is_native(language_)) {
    build_native_host();
    const std::optional<Source> lenient = forgiven(source_, language_ == Language::kCxx);
    const Words& warnings = program->warnings();
    is_forgiven_ =
        lenient && std::count(warnings.begin(), warnings.end(), lenient->warnings.back()) > 0;
  }
  if (language_ == Language::kJava) build_java_hosts();
}

void Workshop::build_java_hosts() {
  host_objects_ = {compile_java({{"ScreenJava.java", own_source("ScreenJava.java")}}, "", options_,
                                scratch_.path(), "the screen does not compile")};
}

Tree Workshop::parse(std::string text) const {
  const Source edited{source_.path, std::move(text)};
  return syntax::parse(edited, edited, language_, options_);
}

void Workshop::build_native_host() {
  const BuildCache cache(options_, scratch_.path());
  for (const char* name : {"screen_native.c", "native_freopen.c"}) {
    const auto build = [&](const fs::path& folder) {
      run_tool({tool_[0], "-O1", "-fPIE", "-c", "-x", "c", host(name), "-o", folder / "host.o"},
               scratch_.path(), "the screen does not compile");
    };
    const Words inputs = {identity_of(tool_[0]), "screen", read_file(host(name))};
    host_objects_.push_back(cache.folder_for(inputs, build) / "host.o");
  }
}

std::string Workshop::compilable(const fs::path& copy, std::string text) const {
  if (!is_forgiven_) return text;
  const std::optional<Source> lenient = forgiven({copy, text}, language_ == Language::kCxx);
  return lenient ? lenient->text : text;
}

fs::path Workshop::new_folder() const {
  fs::path folder = scratch_.path() / std::to_string(++folders_);
  fs::create_directory(folder);
  return folder;
}

ToolOutput Workshop::run(const Words& arguments) const {
  return run({arguments, {"TMPDIR=" + scratch_.path().string()}}, "", kSecondsForTool);
}

ToolOutput Workshop::run_edited(const Words& arguments, std::string_view input,
                                double seconds) const {
  const Recipe recipe;
  const WorkFolder folder(recipe);
  Command command{arguments, {"TMPDIR=" + folder.path().string()}, folder.path()};
  command.sandbox = {folder.top(), true, true, {scratch_.path(), arguments[0]}};
  command.fixed_addresses = true;
  return run(std::move(command), input, seconds);
}

ToolOutput Workshop::run(Command command, std::string_view input, double seconds) const {
  if (deadline_.passed()) return {};
  command.environment = command.environment +
                        Words{"LC_ALL=C.UTF-8",      "LANGUAGE",     "PYTHONDONTWRITEBYTECODE=1",
                              "NODE_EXTRA_CA_CERTS", "NODE_OPTIONS", "NODE_PATH=/usr/share/nodejs",
                              "PYTHONHASHSEED=0"};
  command.stack_limit = 8 * kMegabyte;
  command.file_size_limit = kLargestFile;
  const Descriptor output = memory_file();
  Process process(command, {{1, output.get()}, {2, output.get()}});
  process.start(input);
  for (off_t printed = 0; process.watch({seconds, kMostMemory});) {
    const off_t size = lseek(output.get(), 0, SEEK_CUR);
    if (std::exchange(printed, size) != size) process.renew_time();
    if (deadline_.passed()) process.stop();
    Process::wait_for_any({{&process}});
  }
  return {process.exit().succeeded(),
          read_file("/proc/self/fd/" + std::to_string(output.get()), kLargestFile),
          process.exit().excess != Exit::Excess::kNone};
}

}  // namespace repairing
}  // namespace sharkcheck
