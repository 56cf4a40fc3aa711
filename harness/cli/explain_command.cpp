#include "harness/cli/console.h"
#include "harness/cli/options.h"
#include "harness/core/explain/drawing.h"
#include "harness/programs/check/inspect.h"
#include "harness/report/inspection_text.h"
#include "harness/report/pages.h"
#include "harness/report/report_file.h"
#include "harness/report/text_report.h"
#include "harness/solvers/mutation/mutation_score.h"
#include "harness/solvers/workers/solver_subject.h"
#include "sharkcheck/solvers/registry.h"
#include "solvers/mutants/catalogue.h"
#include "support/parallel.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

Case read_start(const Arguments& arguments, const SolverInfo* solver) {
  if (arguments.operands.empty() && solver != nullptr && solver->name.starts_with("mutant:")) {
    if (const auto witness = find_witness(*solver)) return *witness;
  }
  require_operands(arguments, 1, 1, say("the file of a board"));
  return read_one_case(arguments.operands[0]);
}

/// The pictures run the solver in this process, so it must first be seen to survive the case.
std::optional<Failure> fatal_failure(const SolverInfo& solver, const Case& start) {
  auto failure = SolverSubject(solver, {}).run(Experiment::on(start), {}).failure;
  return failure && failure->is_accident() ? failure : std::nullopt;
}

/// Runs the program, and prints each part of the look inside it as soon as that is known.
int explain_program(const Arguments& arguments, const Case& start, Style style) {
  if (!is_board(start))
    throw InputError(say("a program takes only a full board, and this is a mid-game position"));
  Messages left_out;
  const std::string path = *arguments.get("program");
  if (is_folder(path))
    throw InputError(say("{path}: is a folder, and one program is needed", {{"path", path}}));
  const CheckOptions options{read_programs(arguments, {path}, left_out),
                             read_program_options(arguments)};
  ProgramSubject subject(BuiltProgram::build(options.programs.at(0), options.program_options));
  SessionOptions session{.jobs = available_cores(), .on_activity = show_activity};
  if (const auto time = arguments.get<Seconds>("time")) session.limit = Deadline::in(*time);
  const Outcome outcome = subject.run(Experiment::on(start), session.limit);
  if (!outcome.failure && session.limit.passed())
    throw HarnessError(say("the time ran out before the program had answered"));
  const GameTree tree(start);
  const std::string name = printable_line(subject.name());
  const Finding finding{name, outcome.failure.value_or(Failure()), Experiment::on(start)};
  const Message verdict =
      outcome.failure
          ? joined({name + ": " + headline(finding) + ".", joined(circumstances(finding))})
          : say("{name} gave {answer}, which is right.",
                {{"name", name}, {"answer", tree.answer()}});
  print_report(explain::heading(verdict, style) + "\n");

  // A right program may keep its state in any way, so it is not held against the rules.
  if (!outcome.failure &&
      !(can_locate(path) && ask_sanitizers(path, options.program_options.build,
                                           std::get<Board>(start), session.limit))) {
    if (const auto page = arguments.get("html"))
      write_report(*page, explain_page(tree, Contender{name, {.headline = verdict}}));
    return kExitPass;
  }
  const Pictures pictures =
      arguments.has("steps") ? Pictures::kEveryTurn : Pictures::kWithTurnBefore;
  const Inspection inspection =
      inspect(options.programs[0], {std::get<Board>(start)},
              outcome.failure ? PatchSearch::kAlways : PatchSearch::kIfItDiverges, session, options,
              [&](const Inspection& so_far, Inspection::Part part) {
                print_report(describe_part(so_far, part, style, pictures));
              });
  if (const auto page = arguments.get("html")) {
    Contender contender{name, inspection.location.picture, "", false, &inspection};
    if (outcome.failure) contender.answer = outcome.failure->actual;
    if (!inspection.has_diverged()) contender.divergence = {.headline = verdict};
    write_report(*page, explain_page(tree, contender));
  }
  return kExitFinding;
}

int run(const Arguments& arguments) {
  const Translating for_the_user;
  int modes = 0;
  for (const char* mode : {"solver", "program", "route", "trace", "against"})
    modes += arguments.has(mode) ? 1 : 0;
  if (modes > 1)
    throw InputError(say("give only one of --solver, --program, --route, --trace and --against"));
  const SolverInfo* solver =
      arguments.has("solver") ? &find_solver(*arguments.get("solver")) : nullptr;
  const Case start = read_start(arguments, solver);
  Style style = style_for(STDOUT_FILENO);
  style.unicode = style.unicode && !arguments.has("ascii");
  const bool steps = arguments.has("steps");
  if (arguments.has("program")) return explain_program(arguments, start, style);
  Messages unused;
  for (const auto& group : {own_options({"time"}), limit_options(), program_options()})
    note_unused(arguments, group, marked("{option} has no effect without --program."), unused);
  for (const Message& sentence : unused) print_message(sentence);

  const GameTree tree(start);
  Explanation explanation;
  std::optional<Contender> contender;
  if (const auto failure = solver != nullptr ? fatal_failure(*solver, start) : std::nullopt) {
    const Finding finding{solver->name, *failure, Experiment::on(start)};
    explanation = {
        solver->name + ": " + headline(finding).text() + "\n\n" + describe_finding(finding), true};
    contender = {solver->name, {.headline = solver->name + ": " + headline(finding)}};
  } else if (solver != nullptr) {
    contender = {solver->name, explain::find_divergence(tree, *solver)};
    explanation = explain::draw(contender->divergence, style);
    if (const Mutant* mutant = find_mutant(solver->name)) {
      contender->mistake = joined({say("This is {solver}.", {{"solver", mutant->mistake}}),
                                   say("The rule is: {rule}.", {{"rule", mutant->rule}})});
      explanation.text += '\n' + explain::paragraph(contender->mistake);
    }
  } else if (const auto route = arguments.get("route")) {
    contender = {say("The route"), explain::follow_route(tree, *route), "", true};
    explanation = explain_route(start, *route, style, steps);
  } else if (const auto trace = arguments.get("against")) {
    const std::string bytes = read_file(*trace == "-" ? "/dev/stdin" : *trace);
    contender = {say("The trace"), explain::follow_trace(tree, bytes, *trace)};
    explanation = explain::draw(contender->divergence, style);
  } else if (arguments.has("trace")) {
    explanation.text = plain_trace(start, steps);
  } else {
    explanation = explain_best_route(start, style, steps);
  }
  print_report(explanation.text);
  if (const auto page = arguments.get("html")) write_report(*page, explain_page(tree, contender));
  return explanation.found_fault ? kExitFinding : kExitPass;
}

}  // namespace

Subcommand explain_command() {
  po::options_description options = own_options({"html", "time", "lang"});
  auto add = options.add_options();
  add("steps", translation_of("show every single fish's turn"));
  add("route", value("CELLS"),
      translation_of("follow this route, such as '0,0 2,2', and say if it is illegal"));
  add("solver", value("NAME"),
      translation_of("go to the first step at which this solver leaves the rules"));
  add("program", value("FILE"),
      translation_of(
          "follow this program's own variables to its faulty line, and search for a patch"));
  add("trace", translation_of("print the plain trace, one line a step"));
  add("against", value("TRACE"), translation_of("find the first wrong line of your own trace"));
  add("ascii", translation_of("draw with ASCII only"));
  options.add(limit_options()).add(program_options());
  return {"explain",
          "FILE",
          say("Show a game step by step"),
          say("It draws the best route, bite by bite. With a mutant and no file, it uses that "
              "mutant's witness."),
          {"explain board.in --steps", "explain --solver mutant:stops-at-gap",
           "explain board.in --program my_solution.cpp", "explain board.in --html replay.html"},
          options,
          run};
}

}  // namespace sharkcheck
