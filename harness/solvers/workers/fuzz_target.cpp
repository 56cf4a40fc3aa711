#include "harness/solvers/workers/fuzz_target.h"

#include <fmt/format.h>

#include "fuzz/target.h"
#include "properties/driver/streams.h"
#include "properties/properties.h"
#include "support/embedded.h"
#include "support/errors.h"
#include "support/text.h"

/// sharkcheck_add_harness() defines it for a harness that it gives no fuzz targets.
extern "C" [[gnu::weak]] void sharkcheck_lacks_fuzz_targets();

namespace sharkcheck {

std::span<const EmbeddedFile> fuzz_dictionaries();

namespace {

WorkerCommand command_for(const FuzzTarget& target, const std::vector<const SolverInfo*>& solvers,
                          std::string_view role) {
  require_fuzz_targets();
  const auto program = find_target(target);
  if (!program) throw HarnessError("the fuzz target " + target.name() + " is missing");
  std::vector<std::string> names;
  names.reserve(solvers.size());
  for (const SolverInfo* solver : solvers) names.push_back(solver->name);
  // The supervisor enforces time and memory, and knows who broke them. With libFuzzer's signal
  // handlers off, a signal ends the process as that signal.
  Command command{
      {*program, "-timeout=0", "-rss_limit_mb=0", "-verbosity=0"},
      {fmt::format("{}={}", kSolversVariable, join(names, "\n")),
       fmt::format("{}={}", kWorkerVariable, role), "LSAN_OPTIONS",
       "ASAN_OPTIONS=quarantine_size_mb=16:leak_check_at_exit=0:handle_abort=1:color=never",
       "UBSAN_OPTIONS=print_stacktrace=1:color=never"}};
  for (const char* signal : {"segv", "bus", "abrt", "ill", "fpe", "int", "term", "usr1", "usr2"}) {
    command.arguments.push_back(fmt::format("-handle_{}=0", signal));
  }
  // Older sanitizers crash at random in the wide address space of newer kernels.
  command.fixed_addresses = target.sanitized;
  return {command, "", target.sanitized};
}

}  // namespace

std::optional<fs::path> find_target(const FuzzTarget& target) {
  if (&sharkcheck_lacks_fuzz_targets != nullptr) return std::nullopt;
  std::error_code unknown;
  const fs::path program = fs::read_symlink("/proc/self/exe", unknown);
  for (const fs::path& folder :
       {fs::path(program.string() + "-fuzz"),
        program.parent_path().parent_path() / "libexec" / program.filename()}) {
    if (fs::exists(folder / target.name(), unknown)) return folder / target.name();
  }
  return std::nullopt;
}

bool has_fuzz_targets() { return find_target({"differential", true}).has_value(); }

void require_fuzz_targets() {
  if (has_fuzz_targets()) return;
  throw InputError(
      "this build has no fuzz targets. They need clang with libFuzzer and the sanitizers (on "
      "Debian and Ubuntu, the packages clang and libclang-rt-dev): install them and build again "
      "with "
      "clang. `verify` and `check` work without them.");
}

WorkerCommand search_command(const FuzzTarget& target,
                             const std::vector<const SolverInfo*>& solvers, const fs::path& corpus,
                             uint64_t seed, std::optional<uint64_t> runs) {
  WorkerCommand worker = command_for(target, solvers, kFuzzing);
  std::vector<std::string>& arguments = worker.command.arguments;
  if (runs) arguments.push_back(fmt::format("-runs={}", *runs));
  const FuzzInput& input = *std::ranges::find(kFuzzInputs, target.subject, &FuzzInput::subject);
  for (const EmbeddedFile& dictionary : fuzz_dictionaries()) {
    if (dictionary.path != target.subject + ".dict") continue;
    const fs::path file = corpus.parent_path() / dictionary.path;
    write_file(file, dictionary.content);
    arguments.push_back("-dict=" + file.string());
  }
  // libFuzzer reads its seed as an int, and takes 0 to mean "any". Its entropic schedule would
  // spend a third of the time counting features, of which every case has thousands. Only a
  // steered target needs it, to dwell on the rare ones.
  arguments.insert(arguments.end(), {fmt::format("-seed={}", seed % 0x7ffffffe + 1),
                                     fmt::format("-max_len={}", input.longest), "-len_control=0",
                                     target.steered ? "-entropic=1" : "-entropic=0",
                                     "-artifact_prefix=" + (corpus.parent_path() / "").string()});
  // Naming each newly covered function would start a symbolizer, for output that nobody reads.
  arguments.emplace_back("-print_funcs=0");
  // A case has one length, so there is no shorter input to look for.
  if (input.is_case) arguments.emplace_back("-reduce_inputs=0");
  if (target.steered) {
    // Its inputs are thousands of steps toward one comparison or another. They go to the first
    // folder named, and so stay out of the corpus.
    const fs::path steps = corpus.parent_path() / target.name();
    fs::create_directories(steps);
    arguments.insert(arguments.end(), {"-use_value_profile=1", steps});
  }
  arguments.push_back(corpus);
  return worker;
}

WorkerCommand sanitized_command(const std::vector<const SolverInfo*>& solvers, Request request) {
  WorkerCommand worker = command_for({"differential", true}, solvers, kServing);
  worker.input = pack(std::move(request));
  return worker;
}

Work work_for(const std::vector<const SolverInfo*>& solvers, Request request) {
  if (request.experiment.sanitized) return sanitized_command(solvers, std::move(request));
  return [solvers, request = std::move(request)](const Channel& channel) {
    Driver driver(solvers, channel);
    teach_properties(driver);
    serve(driver, request);
  };
}

}  // namespace sharkcheck
