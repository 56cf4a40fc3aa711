#include "harness/campaign/verify.h"

#include "harness/cli/command.h"
#include "harness/cli/options.h"
#include "harness/cli/publish.h"
#include "sharkcheck/solvers/registry.h"

namespace sharkcheck {
namespace {

constexpr uint64_t kThoroughCases = 100'000;
constexpr uint64_t kMostCases = 1'000'000'000'000;

int run(const Arguments& arguments) {
  return publish(arguments, "verify", [&] {
    VerifyOptions options{select_solvers(read_solver_names(arguments, true)),
                          read_limits(arguments)};
    if (arguments.has("thorough")) {
      options.cases = kThoroughCases;
      options.exhaustive_fish = 3;
    }
    options.cases = arguments.number("cases", 1, kMostCases).value_or(options.cases);
    return verify(read_session(arguments), options);
  });
}

}  // namespace

Subcommand verify_command() {
  return {
      "verify",
      "",
      "Hold the solvers against the rules",
      "It replays the corpus, then runs the properties and the exhaustive checks.",
      {"verify", "verify --solver mutant:shallow-restore"},
      options_named({"solver", "@run", "@limits"},
                    {{"cases", "N",
                      "for each property (default: " + std::to_string(VerifyOptions{}.cases) + ")"},
                     {"thorough", "",
                      "100,000 cases, and every position with up to three fish; takes minutes"}}),
      run};
}

}  // namespace sharkcheck
