// The commands that print answers and boards.

#include <fmt/format.h>

#include "game/writer.h"
#include "harness/cli/console.h"
#include "harness/cli/options.h"
#include "harness/core/session/findings.h"
#include "harness/core/triage/recheck.h"
#include "harness/core/triage/shrink.h"
#include "harness/report/text_report.h"
#include "harness/solvers/bulk/solve_stream.h"
#include "harness/solvers/workers/solver_subject.h"
#include "properties/search/generator.h"
#include "sharkcheck/solvers/registry.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

int run_solve(const Arguments& arguments) {
  const SolverInfo& solver = find_solver(*arguments.get("solver"));
  const SolveOptions options{arguments.has("route"), read_jobs(arguments)};
  Words files = arguments.operands;
  if (files.empty()) files.emplace_back("-");
  for (const std::string& file : files) {
    const Descriptor input = file == "-" ? Descriptor() : open_for_reading(file);
    CaseReader reader(input ? input.get() : STDIN_FILENO, input ? file : "stdin");
    solve_stream(reader, solver, options, print_data);
  }
  return kExitPass;
}

int run_gen(const Arguments& arguments) {
  require_operands(arguments, 0, 0);
  const Profile& profile = find_profile(*arguments.get("profile"));
  const uint64_t count = *arguments.get<Count>("count");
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

constexpr double kDefaultShrinkSeconds = 1.5;

std::unique_ptr<Subject> read_subject(const Arguments& arguments) {
  Messages left_out;
  const std::vector<ProgramSource> programs = read_programs(
      arguments, arguments.has("program") ? Words{*arguments.get("program")} : Words{}, left_out);
  if (programs.size() + arguments.given.count("solver") != 1) {
    throw InputError("give one --solver, --program or --command to shrink for. See --help.");
  }
  if (programs.empty())
    note_unused(arguments, program_options(), "{option} has no effect on a solver.", left_out);
  if (!programs.empty() && arguments.has("mid-game"))
    left_out.emplace_back("--mid-game has no effect on a program.");
  if (arguments.has("command") && arguments.has("sanitize"))
    left_out.emplace_back("--sanitize has no effect on a --command.");
  for (const Message& sentence : left_out) print_message(sentence);
  if (programs.empty())
    return std::make_unique<SolverSubject>(find_solver(*arguments.get("solver")),
                                           read_limits(arguments));
  ProgramOptions options = read_program_options(arguments);
  options.build.sanitize = arguments.has("sanitize");
  return std::make_unique<ProgramSubject>(BuiltProgram::build(programs[0], options));
}

std::string describe(const Finding& finding) {
  return fmt::format("{}; tree size {}", headline(finding).text(),
                     GameTree(*finding.start()).size());
}

/// How the subject fails the stored experiment, or else the case alone. Nothing if it passes.
std::optional<Finding> failure_on(Subject& subject, const Corpus& stored, bool sanitized,
                                  Deadline end) {
  std::vector<Finding> trials = stored.findings;
  trials.resize(std::min<size_t>(trials.size(), 1));
  const Case& start = stored.cases[0].start;
  for (const bool with_sanitizers : {true, false}) {
    if (with_sanitizers && !sanitized) continue;
    Experiment experiment = Experiment::on(start);
    experiment.sanitized = with_sanitizers;
    const Outcome outcome = subject.run(experiment, end);
    if (outcome.failure) trials.push_back({subject.name(), *outcome.failure, experiment});
    if (!outcome.failure && !outcome.passed)
      throw HarnessError("the time ran out before the case had been run");
  }
  for (const Finding& trial : trials) {
    if (trial.file.empty()) return trial;
    const Recheck again = recheck(subject, trial, end);
    if (again.status == Recheck::Status::kFailing) return again.finding;
    if (again.status == Recheck::Status::kUnsettled && trials.size() == 1)
      throw HarnessError(again.note);
  }
  return std::nullopt;
}

int run_shrink(const Arguments& arguments) {
  require_operands(arguments, 1, 1, "the file of a failing case");
  const Corpus stored = read_one_stored(arguments.operands[0]);
  const std::unique_ptr<Subject> subject = read_subject(arguments);
  if (!is_board(stored.cases[0].start) && !subject->takes_positions())
    throw InputError(subject->name() + " takes only full boards");
  const std::optional<double> time = arguments.get<Seconds>("time");
  const Deadline end = time ? Deadline::in(*time) : Deadline{};
  const std::optional<Finding> original =
      failure_on(*subject, stored, arguments.has("sanitize"), end);
  if (!original) {
    print_message(subject->name() + " passes this case, so there is nothing to shrink");
    return kExitPass;
  }

  const uint64_t seed = read_seed(arguments);
  const Deadline searching = Deadline::in(time ? 0.8 * end.seconds_left() : kDefaultShrinkSeconds);
  const Finding shrunk =
      original->intermittent ? *original : shrink(*subject, *original, seed, searching, end);
  const bool wants_position = arguments.has("mid-game") && !shrunk.mid_game.empty();
  Finding simplest = wants_position ? shrunk.mid_game[0] : shrunk;
  print_data(to_text(*simplest.start()));
  print_message(fmt::format("from: {}\n            to:   {} (--seed {})", describe(*original),
                            describe(simplest), seed));
  if (!shrunk.mid_game.empty() && !wants_position) {
    print_message(fmt::format("--mid-game prints a simpler position ({}):\n{}",
                              describe(shrunk.mid_game[0]),
                              trim(to_text(*shrunk.mid_game[0].start()))));
  }
  if (!simplest.is_plain()) {
    simplest.identity = subject->identity();
    simplest.file.clear();
    OutFolder(*arguments.get("out")).save(simplest);
    print_message("the case alone is not all that it takes, so the whole finding is saved:\n" +
                  command_to_replay(invocation(), {simplest.file}, simplest.identity));
  }
  return kExitFinding;
}

}  // namespace

Subcommand solve_command() {
  po::options_description options = own_options({"jobs"});
  auto add = options.add_options();
  add("solver", value("NAME")->default_value("simd"), "a solver or mutant:NAME");
  add("route", "print a best route after each answer");
  return {"solve",
          "[FILE...]",
          "Print the answer to every board",
          "It reads the files, or standard input, and prints one answer a line.",
          {"solve board.txt --route", "gen --count 1000 | sharkcheck solve"},
          options,
          run_solve};
}

Subcommand gen_command() {
  std::string details =
      "They are in the judge's format, with an empty line between them.\n\nProfiles:";
  for (const Profile& profile : profiles())
    details += "\n- " + profile.name + ": " + profile.description;
  po::options_description options = own_options({"seed", "jobs"});
  auto add = options.add_options();
  add("count", value<Count>("N")->default_value({1}, "1"), "how many");
  add("profile", value("NAME")->default_value("mixed"), "which kind");
  return {
      "gen",   "",     "Print boards", details, {"gen --profile full-clear --count 10 --seed 1"},
      options, run_gen};
}

Subcommand shrink_command() {
  po::options_description options = own_options({"command", "seed"});
  auto add = options.add_options();
  add("solver", value("NAME"), "the solver or mutant:NAME that fails");
  add("program", value("FILE"), "the program that fails");
  add("time", value<Seconds>("TIME"), "how long to search at most (default: 1.5s)");
  add("mid-game", "print a mid-game position if one is simpler than the board");
  add("sanitize", "try the build with ASan and UBSan too");
  add("out", value("DIR")->default_value(SessionOptions{}.out.string()),
      "where a finding goes that takes more than its case");
  options.add(limit_options()).add(program_options());
  return {"shrink",
          "FILE",
          "Print the simplest case that fails in the same way",
          "That is the smallest tree, then the shortest route, then the plainest numbers and "
          "directions. The case goes to standard output, and the exit status is 1 because it still "
          "fails.",
          {"shrink board.in --program my_solution.py > small.in"},
          options,
          run_shrink};
}

}  // namespace sharkcheck
