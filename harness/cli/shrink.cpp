#include "harness/triage/shrink.h"

#include <fmt/core.h>

#include "game/writer.h"
#include "harness/cli/command.h"
#include "harness/cli/console.h"
#include "harness/cli/options.h"
#include "harness/report/text_report.h"
#include "harness/subjects/solver_subject.h"
#include "sharkcheck/solvers/registry.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr double kDefaultSeconds = 1.5;

std::unique_ptr<Subject> read_subject(const Arguments& arguments) {
  const std::vector<ProgramSource> programs = read_programs(arguments, arguments.list("program"));
  if (programs.size() + arguments.list("solver").size() != 1) {
    throw InputError("give one --solver, --program or --command to shrink for. See --help.");
  }
  if (programs.empty()) {
    const Finding record = finding_beside(arguments.operands()[0]).value_or(Finding{});
    return std::make_unique<SolverSubject>(
        find_solver(*arguments.text("solver")), read_limits(arguments),
        record.sanitized || arguments.has("sanitize"), record.bytes);
  }
  ProgramOptions options = read_program_options(arguments);
  options.build.sanitize = arguments.has("sanitize");
  return std::make_unique<ProgramSubject>(BuiltProgram::build(programs[0], options));
}

std::string describe(const FailingCase& failing) {
  return fmt::format("{}; tree size {}", headline({"", failing.failure, failing.start}),
                     GameTree(failing.start).size());
}

int run(const Arguments& arguments) {
  require_operands(arguments, 1, 1, "the file of a failing case");
  const Case start = read_one_case(arguments.operands()[0]);
  const std::unique_ptr<Subject> subject = read_subject(arguments);
  if (!is_board(start) && !subject->takes_positions())
    throw InputError(subject->name() + " takes only full boards");
  const std::optional<double> time = arguments.seconds("time");
  const Deadline end = time ? Deadline::in(*time) : Deadline{};
  const Scan scan = subject->judge_one(start, end);
  if (!scan.failure && scan.passed == 0)
    throw HarnessError("the time ran out before the case had been run");
  if (!scan.failure) {
    print_message(subject->name() + " passes this case, so there is nothing to shrink");
    return kExitPass;
  }

  const FailingCase original{start, *scan.failure};
  const uint64_t seed = read_seed(arguments);
  const Shrunk shrunk =
      shrink(*subject, original, seed,
             Deadline::in(time ? 0.8 * end.seconds_left() : kDefaultSeconds), end);
  const bool wants_position = !shrunk.board || (arguments.has("mid-game") && shrunk.position);
  const FailingCase& simplest = wants_position ? *shrunk.position : *shrunk.board;
  print_data(to_text(simplest.start));
  print_message(fmt::format("from: {}\n            to:   {} (--seed {})", describe(original),
                            describe(simplest), seed));
  if (shrunk.position && !wants_position) {
    print_message(fmt::format("--mid-game prints a simpler position ({}):\n{}",
                              describe(*shrunk.position), trim(to_text(shrunk.position->start))));
  }
  return kExitFinding;
}

}  // namespace

Subcommand shrink_command() {
  return {
      "shrink",
      "FILE",
      "Print the simplest case that fails in the same way",
      "That is the smallest tree, then the shortest route, then the plainest numbers and "
      "directions. The "
      "case goes to standard output, and the exit status is 1 because it still fails.",
      {"shrink board.in --program my_solution.py > small.in"},
      options_named({"command", "seed", "@limits", "@program"},
                    {{"solver", "NAME", "the solver or mutant:NAME that fails"},
                     {"program", "FILE", "the program that fails"},
                     {"time", "TIME", "how long to search at most (default: 1.5s)"},
                     {"mid-game", "", "print a mid-game position if one is simpler than the board"},
                     {"sanitize", "", "run the build with ASan and UBSan"}}),
      run};
}

}  // namespace sharkcheck
