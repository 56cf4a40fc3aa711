#include "harness/cli/console.h"
#include "harness/cli/options.h"
#include "harness/report/report_file.h"
#include "harness/solvers/coverage/coverage.h"
#include "sharkcheck/solvers/registry.h"

namespace sharkcheck {
namespace {

int run_coverage(const Arguments& arguments) {
  if (!arguments.has("solver")) throw InputError("name a solver with --solver. See --help.");
  const SolverInfo& solver = find_solver(*arguments.get("solver"));
  const std::string lcov = *arguments.get("lcov");
  require_replaceable(lcov, is_report);
  const Corpus more = load_corpus({arguments.operands.begin(), arguments.operands.end()});
  for (const Message& sentence : more.left_out) print_message(sentence);
  const SourceCoverage coverage = measure_coverage(solver, more, read_limits(arguments));
  write_report(lcov, coverage_lcov(coverage));
  if (arguments.has("json")) {
    print_data(coverage_json(coverage));
  } else {
    print_report(coverage_text(coverage));
    print_message("wrote " + lcov);
  }
  return kExitPass;
}

}  // namespace

Subcommand coverage_command() {
  po::options_description options = own_options({"json"});
  auto add = options.add_options();
  add("solver", value("NAME"), "the solver whose source is measured");
  add("lcov", value("FILE")->default_value("sharkcheck-out/coverage.info"),
      "where the lcov tracefile goes");
  options.add(limit_options());
  return {"coverage",
          "[DIR...]",
          "List the lines and branches of a solver that never ran",
          "It gives the solver the built-in corpus, and the cases and findings of each DIR, such "
          "as a campaign's folder. It needs the fuzz targets, and llvm-cov.",
          {"coverage --solver memoized", "coverage --solver own sharkcheck-out --lcov own.info"},
          options,
          run_coverage};
}

}  // namespace sharkcheck
