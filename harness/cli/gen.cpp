#include "game/writer.h"
#include "harness/cli/command.h"
#include "harness/cli/console.h"
#include "harness/cli/options.h"
#include "properties/search/generator.h"

namespace sharkcheck {
namespace {

constexpr uint64_t kMostBoards = 1'000'000'000'000;

int run(const Arguments& arguments) {
  require_operands(arguments, 0, 0);
  const Profile& profile = find_profile(arguments.text("profile").value_or("mixed"));
  const uint64_t count = arguments.number("count", 1, kMostBoards).value_or(1);
  const uint64_t seed = read_seed(arguments);
  if (!arguments.has("seed"))
    print_message("repeat these boards with --seed " + std::to_string(seed));
  std::string text;
  bool first = true;
  generate_boards(profile, seed, count, read_jobs(arguments), [&](std::span<const Board> boards) {
    text.clear();
    for (const Board& board : boards) {
      if (!std::exchange(first, false)) text += '\n';
      append_text(board, text);
    }
    print_data(text);
  });
  return kExitPass;
}

}  // namespace

Subcommand gen_command() {
  std::string details =
      "They are in the judge's format, with an empty line between them.\n\nProfiles:";
  for (const Profile& profile : profiles())
    details += "\n- " + profile.name + ": " + profile.description;
  return {"gen",
          "",
          "Print boards",
          details,
          {"gen --profile full-clear --count 10 --seed 1"},
          options_named({"seed", "jobs"}, {{"count", "N", "how many (default: 1)"},
                                           {"profile", "NAME", "which kind (default: mixed)"}}),
          run};
}

}  // namespace sharkcheck
