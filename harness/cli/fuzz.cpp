#include "harness/campaign/fuzz.h"

#include "harness/cli/command.h"
#include "harness/cli/console.h"
#include "harness/cli/options.h"
#include "harness/cli/publish.h"
#include "sharkcheck/solvers/registry.h"

namespace sharkcheck {
namespace {

int run(const Arguments& arguments) {
  return publish(arguments, "fuzz", [&] {
    const SessionOptions session = read_session(arguments);
    const auto solvers = select_solvers(read_solver_names(arguments, true));
    // Said now as well, in case the job is killed.
    if (!arguments.has("seed"))
      print_message("fuzzing with --seed " + std::to_string(session.seed));
    return fuzz(session, solvers, read_limits(arguments));
  });
}

}  // namespace

Subcommand fuzz_command() {
  return {"fuzz",
          "",
          "Run a libFuzzer campaign over the solvers",
          "It replays the findings and the corpus of earlier runs in the same folder, and carries "
          "on from "
          "them. It runs for a minute unless --time says otherwise.",
          {"fuzz --time 30s", "fuzz --time 2h --keep-going --shard 1/4 --junit report.xml"},
          options_named({"solver", "@run", "@limits"}),
          run};
}

}  // namespace sharkcheck
