#include "harness/programs/recipe.h"

#include <fmt/core.h>

namespace sharkcheck {
namespace {

constexpr uint64_t kJudgeMemory = 512 * kMegabyte;
constexpr double kSanitizerSlowdown = 3;
constexpr uint64_t kSmallestHeap = 8 * kMegabyte;

}  // namespace

Limits::Limits(const Recipe& recipe, const RunOptions& options)
    : seconds(options.time_limit.value_or(recipe.time_limit) *
              (recipe.sanitized ? kSanitizerSlowdown : 1)),
      memory(options.memory_limit.value_or(kJudgeMemory)),
      resident_memory(memory + recipe.memory_allowance),
      output(options.output_limit),
      ignore_debug(options.ignore_debug) {}

Command command_for(const Recipe& recipe, std::vector<std::string> arguments, const Limits& limits,
                    const fs::path& folder) {
  if (!recipe.heap_flag.empty()) {
    const uint64_t megabytes = std::max(limits.memory, kSmallestHeap) / kMegabyte;
    arguments.insert(arguments.begin() + 1,
                     fmt::format("{}{}{}", recipe.heap_flag, megabytes, recipe.heap_unit));
  }
  Command command{std::move(arguments), recipe.environment, folder};
  command.environment.push_back("TMPDIR=" + folder.string());
  command.environment.push_back("PWD=" + folder.string());
  // Whatever the user's shell or CI sets, output is buffered and plain as on the judge, and Node
  // does not spend each start on loading certificates.
  command.environment.insert(
      command.environment.end(),
      {"PYTHONDONTWRITEBYTECODE=1", "PYTHONUNBUFFERED=", "FORCE_COLOR=0", "NODE_EXTRA_CA_CERTS="});
  // Roomy, as on the judge, yet endless recursion ends as a crash before it meets the memory limit.
  command.stack_limit = std::clamp(limits.resident_memory / 2, 8 * kMegabyte, 256 * kMegabyte);
  command.file_size_limit = std::max(limits.output * 2, 256 * kMegabyte);
  // Older sanitizers crash at random in the wide address space of newer kernels.
  command.fixed_addresses = recipe.sanitized;
  return command;
}

}  // namespace sharkcheck
