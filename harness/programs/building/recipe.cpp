#include "harness/programs/building/recipe.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/programs/building/languages/toolchain.h"
#include "harness/programs/building/work_folder.h"
#include "support/random.h"

namespace sharkcheck {
namespace {

constexpr double kSanitizerSlowdown = 3;
constexpr uint64_t kSmallestHeap = 8 * kMegabyte;

}  // namespace

Limits::Limits(const Recipe& recipe, const RunOptions& options)
    : seconds(options.time_limit.value_or(recipe.time_limit) *
              (recipe.sanitized ? kSanitizerSlowdown : 1)),
      memory(options.memory_limit.value_or(recipe.memory_limit)),
      resident_memory(memory + recipe.memory_allowance),
      output(options.output_limit),
      ignore_debug(options.ignore_debug) {}

uint32_t draw_hash_seed(const Recipe& recipe, Random& random) {
  return recipe.seed_variable.empty() ? 0 : 1 + static_cast<uint32_t>(random.next() % UINT32_MAX);
}

Sandbox sandbox_for(const Recipe& recipe, const fs::path& executable, const WorkFolder& folder) {
  const bool confines =
      recipe.language != "command" && !recipe.unconfined && why_not_confined().empty();
  return {folder.top(),
          confines,
          recipe.is_source(),
          {recipe.scratch->path(), executable},
          recipe.copies()};
}

Command command_for(const Recipe& recipe, Words arguments, const Limits& limits,
                    const WorkFolder& folder, uint32_t hash_seed) {
  if (!recipe.heap_flag.empty()) {
    // A host divides its heap in another way, so that the whole would hold more than a fresh one.
    const uint64_t heap = arguments == recipe.plain ? limits.memory : limits.memory / 2;
    const uint64_t megabytes = std::max(heap, kSmallestHeap) / kMegabyte;
    arguments.insert(arguments.begin() + 1,
                     fmt::format("{}{}{}", recipe.heap_flag, megabytes, recipe.heap_unit));
  }
  Command command{std::move(arguments), without_runtime_settings(!recipe.is_source()),
                  folder.path()};
  if (recipe.language != "command" && why_not_supervised().empty())
    command.enforcer = enforcer_for(sandbox_for(recipe, command.arguments[0], folder));
  Words& environment = command.environment;
  environment.insert(environment.end(), recipe.environment.begin(), recipe.environment.end());
  environment.insert(environment.end(),
                     {"TMPDIR=" + folder.path().string(), "PWD=" + folder.path().string(),
                      "PYTHONDONTWRITEBYTECODE=1"});
  if (hash_seed != 0) environment.push_back(fmt::format("{}={}", recipe.seed_variable, hash_seed));
  if (limits.ignore_debug) environment.emplace_back("SHARKCHECK_PRINT_IN_ORDER=1");
  // Roomy, as on the judge, yet endless recursion ends as a crash before it meets the memory limit.
  command.stack_limit = std::clamp(limits.resident_memory / 2, 8 * kMegabyte, 256 * kMegabyte);
  command.file_size_limit = std::max(limits.output * 2, 256 * kMegabyte);
  // Older sanitizers crash at random in the wide address space of newer kernels.
  command.fixed_addresses = recipe.sanitized;
  return command;
}

}  // namespace sharkcheck
