#include "harness/subjects/launch.h"

#include <fmt/core.h>

#include "game/bytes.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr size_t kLongestScript = 128;
constexpr size_t kLongestText = 1024;

/// Beside the program in a build folder, and under libexec once installed.
std::optional<fs::path> find_target(const FuzzTarget& target) {
  std::error_code unknown;
  const fs::path program = fs::read_symlink("/proc/self/exe", unknown);
  for (const fs::path& folder :
       {fs::path(program.string() + "-fuzz"),
        program.parent_path().parent_path() / "libexec" / program.filename()}) {
    if (fs::exists(folder / target.name(), unknown)) return folder / target.name();
  }
  return std::nullopt;
}

WorkerCommand command_for(const FuzzTarget& target, const std::vector<const SolverInfo*>& solvers,
                          FuzzMode mode, const fs::path& artifacts) {
  require_fuzz_targets();
  const auto program = find_target(target);
  if (!program) throw HarnessError("the fuzz target " + target.name() + " is missing");
  std::vector<std::string> names;
  names.reserve(solvers.size());
  for (const SolverInfo* solver : solvers) names.push_back(solver->name);
  // The supervisor enforces time and memory, and knows from the beacon who broke them. With
  // libFuzzer's signal handlers off, a crash ends the process with its own signal.
  return {{*program, "-timeout=0", "-rss_limit_mb=0", "-verbosity=0", "-handle_segv=0",
           "-handle_bus=0", "-handle_abrt=0", "-handle_ill=0", "-handle_fpe=0",
           "-artifact_prefix=" + (artifacts / "").string()},
          {fmt::format("{}={}", kSolversVariable, join(names, "\n")),
           fmt::format("{}={}", kModeVariable, static_cast<int>(mode)),
           "ASAN_OPTIONS=quarantine_size_mb=16:leak_check_at_exit=0:color=never",
           "UBSAN_OPTIONS=print_stacktrace=1:color=never"}};
}

}  // namespace

bool has_fuzz_targets() { return find_target({"differential", true}).has_value(); }

void require_fuzz_targets() {
  if (has_fuzz_targets()) return;
  throw InputError(
      "this build has no fuzz targets. They need clang with libFuzzer and the sanitizers (on "
      "Debian "
      "and Ubuntu, the packages clang and libclang-rt-dev): install them and build again with "
      "clang. `verify` and `check` work without them.");
}

WorkerCommand search_command(const FuzzTarget& target,
                             const std::vector<const SolverInfo*>& solvers, const fs::path& corpus,
                             uint64_t seed) {
  WorkerCommand command = command_for(target, solvers, FuzzMode::kSearch, corpus.parent_path());
  const size_t longest = target.subject == "reader" ? kLongestText
                         : target.subject == "undo" ? kCaseBytes + kLongestScript
                                                    : kCaseBytes;
  // libFuzzer reads its seed as an int, and takes 0 to mean "any". Its entropic schedule would
  // spend a third of the time counting features, of which every case has thousands.
  command.arguments.insert(command.arguments.end(), {fmt::format("-seed={}", seed % 0x7ffffffe + 1),
                                                     fmt::format("-max_len={}", longest),
                                                     "-len_control=0", "-entropic=0", corpus});
  return command;
}

WorkerCommand judge_command(const FuzzTarget& target, const std::vector<const SolverInfo*>& solvers,
                            const std::vector<fs::path>& inputs) {
  WorkerCommand command =
      command_for(target, solvers, FuzzMode::kJudge, inputs.at(0).parent_path());
  command.arguments.insert(command.arguments.end(), inputs.begin(), inputs.end());
  return command;
}

}  // namespace sharkcheck
