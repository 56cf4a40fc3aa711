// The commands that end in a report.

#include <algorithm>
#include <utility>

#include "harness/cli/baseline/old_version.h"
#include "harness/cli/class_table.h"
#include "harness/cli/console.h"
#include "harness/cli/feedback.h"
#include "harness/cli/options.h"
#include "harness/cli/replay/replay.h"
#include "harness/core/store/own_files.h"
#include "harness/programs/check/check.h"
#include "harness/programs/check/inspect.h"
#include "harness/report/hint.h"
#include "harness/report/inspection_text.h"
#include "harness/report/one_screen.h"
#include "harness/report/text_report.h"
#include "harness/solvers/campaign/fuzz.h"
#include "harness/solvers/campaign/verify.h"
#include "harness/solvers/workers/fuzz_target.h"
#include "sharkcheck/solvers/registry.h"

namespace sharkcheck {
namespace {

constexpr uint64_t kThoroughCases = 100'000;
constexpr uint64_t kSeedForMarks = 0;

/// For a command that writes to --out.
SessionOptions read_storing_session(const Arguments& arguments) {
  SessionOptions session = read_session(arguments);
  if (is_there(session.out) && !is_folder(session.out) && !is_stream(session.out))
    throw ForeignFile(session.out);
  require_replaceable(OutFolder(session.out).totals_file(), is_totals);
  return session;
}

OldSolvers read_old_solvers(const Arguments& arguments) {
  if (!arguments.has("baseline")) return {};
  return old_solvers_in(*arguments.get("baseline"), read_limits(arguments));
}

std::optional<Hint> read_hint(const Arguments& arguments) {
  const std::optional<uint64_t> level = arguments.get<Count>("hint");
  if (!level) return std::nullopt;
  if (*level > static_cast<uint64_t>(Hint::kLine))
    throw InputError(say("--hint takes 1, 2, 3 or 4."));
  const auto hint = static_cast<Hint>(*level);
  if (hint != Hint::kBoard && arguments.has("no-locate"))
    throw InputError(say("--no-locate stops at the board, so it goes only with --hint 1."));
  return hint;
}

/// Looks inside a program that failed, if that is wanted.
using InspectIfWanted = std::function<void(Report&, const OnPart&)>;

void show_cause(const InspectIfWanted& look, Report& report, const Draft::Show& show) {
  bool is_shown = false;
  const auto show_once = [&](const Inspection* inspection) {
    if (!std::exchange(is_shown, true))
      show(screen_cause(report, inspection, style_for(STDOUT_FILENO)));
  };
  look(report, [&](const Inspection& so_far, Inspection::Part) { show_once(&so_far); });
  show_once(report.results.at(0).findings.at(0).inspection.get());
}

void show_parts(const InspectIfWanted& look, Report& report, const Draft::Show& show) {
  const OnPart show_part = [&](const Inspection& inspection, Inspection::Part part) {
    show(describe_part(inspection, part, style_for(STDOUT_FILENO)));
  };
  look(report, show_part);
  for (const Result& result : report.results) {
    for (const Finding& finding : result.findings) {
      if (report.hint && finding.inspection)
        show_part(*finding.inspection, Inspection::Part::kLocation);
    }
  }
}

InspectIfWanted look_inside(const Arguments& arguments, const ProgramSource& program,
                            const SessionOptions& session, const CheckOptions& options) {
  return [=, locates = !arguments.has("no-locate")](Report& report, const OnPart& on_part) {
    if (!locates || report.hint == Hint::kBoard) return;
    // Under a hint, nothing is shown before it has been cut down.
    inspect_failure(report, program, session, options,
                    [&](const Inspection& so_far, Inspection::Part part) {
                      if (!report.hint) on_part(so_far, part);
                    });
    keep_to_hint(report);
  };
}

/// Gives the table and the CSV, and then looks inside each program if anything would show that.
/// `pages` is empty without --feedback.
void finish_class(const Arguments& arguments, const SessionOptions& session,
                  const CheckOptions& options, const std::vector<fs::path>& pages, Report& report,
                  const Draft::Show& show) {
  if (const auto csv = arguments.get("csv"))
    report.attempt([&] { replace_file(*csv, class_csv(report), is_class_csv); });
  show(class_table(report));
  const bool is_verbose = arguments.has("verbose");
  const bool keeps_inspections = arguments.has("json") || arguments.has("html") ||
                                 arguments.has("junit") || under_github_actions();
  if (!is_verbose && !keeps_inspections && pages.empty()) return;

  const Stopwatch clock;
  const Style style = style_for(STDOUT_FILENO);
  const Draft::Show tell = is_verbose ? show : [](std::string_view /*text*/) {};
  auto waiting = std::ranges::count_if(report.results,
                                       [](const Result& one) { return !one.findings.empty(); });
  for (size_t index = 0; index < options.programs.size() && !interrupted(); ++index) {
    Report own = own_report(report, index);
    SessionOptions share = session;
    if (session.time && own.finding_count() > 0) {
      const double left = *session.time - report.seconds - clock.seconds();
      share.time = own.seconds + left / static_cast<double>(waiting--);
    }
    tell(text_opening(own, style));
    show_parts(look_inside(arguments, options.programs[index], share, options), own, tell);
    tell(text_closing(own, style) + "\n");
    std::ranges::move(std::exchange(own.errors, {}), std::back_inserter(report.errors));
    if (keeps_inspections)
      std::ranges::copy(own.results, std::ranges::find(report.results, index, &Result::operand));
    if (!pages.empty()) report.attempt([&] { write_feedback(pages[index], std::move(own)); });
  }
  report.seconds += clock.seconds();
  report.interrupted = interrupted();
}

std::vector<fs::path> read_feedback(const Arguments& arguments, const CheckOptions& options) {
  if (!arguments.has("feedback")) return {};
  std::vector<fs::path> others;
  for (const char* option : {"html", "junit", "csv"}) {
    if (arguments.has(option)) others.emplace_back(*arguments.get(option));
  }
  return feedback_files(*arguments.get("feedback"), options.programs, others);
}

Draft run_check(const Arguments& arguments) {
  const std::optional<Hint> hint = read_hint(arguments);
  SessionOptions session = read_storing_session(arguments);
  CheckOptions options{read_programs(arguments, arguments.operands, session.left_out),
                       read_program_options(arguments), arguments.has("sanitize"),
                       arguments.get("profile")};
  if (options.programs.empty())
    throw InputError(say("give a program to check, or --command. See --help."));
  const bool wants_rows =
      options.programs.size() > 1 || arguments.has("csv") || arguments.has("feedback");
  options.marks = !arguments.has("search") &&
                  (wants_rows || std::ranges::any_of(arguments.operands, is_folder));
  if (options.marks && !arguments.has("seed")) session.seed = kSeedForMarks;
  const std::vector<fs::path> pages = read_feedback(arguments, options);
  session.unrun = sources_not_run(arguments.operands);
  if (const auto baseline = arguments.get("baseline"))
    options.old_programs =
        old_programs_in(*baseline, options.program_options, read_limits(arguments));
  Draft draft{check(session, options)};
  draft.report.hint = hint;
  keep_to_hint(draft.report);
  draft.is_class = wants_rows || options.marks;
  if (draft.is_class) {
    draft.finish = std::bind_front(finish_class, arguments, session, options, pages);
    return draft;
  }
  draft.is_brief = !arguments.has("verbose") && fits_one_screen(draft.report);
  draft.finish = std::bind_front(draft.is_brief ? show_cause : show_parts,
                                 look_inside(arguments, options.programs[0], session, options));
  return draft;
}

Report run_verify(const Arguments& arguments) {
  VerifyOptions options{select_solvers(read_solver_names(arguments, true)), read_limits(arguments),
                        *arguments.get<Count>("cases")};
  if (arguments.has("thorough")) {
    if (!arguments.has("cases")) options.cases = kThoroughCases;
    options.exhaustive_fish = 3;
  }
  SessionOptions session = read_storing_session(arguments);
  session.old_solvers = read_old_solvers(arguments);
  return verify(session, options);
}

Report run_fuzz(const Arguments& arguments) {
  SessionOptions session = read_storing_session(arguments);
  const auto solvers = select_solvers(read_solver_names(arguments, true));
  // Said now as well, in case the job is killed.
  if (!arguments.has("seed")) print_message("fuzzing with --seed " + std::to_string(session.seed));
  require_fuzz_targets();
  session.old_solvers = read_old_solvers(arguments);
  return fuzz(session, solvers, read_limits(arguments), arguments.get<Count>("runs"));
}

/// In `--solver a b`, b is one more solver unless there is such a file.
bool names_a_solver(const std::string& word) {
  const auto is_named = [&](const SolverInfo& solver) { return solver.name == word; };
  std::error_code unknown;
  return !fs::exists(word, unknown) &&
         (word.starts_with("mutant:") ||
          std::any_of(real_solvers().begin(), real_solvers().end(), is_named));
}

Report run_replay(const Arguments& arguments) {
  ReplayOptions options;
  Words names = read_solver_names(arguments, false);
  for (const std::string& operand : arguments.operands) {
    if (!names.empty() && names_a_solver(operand)) {
      names.push_back(operand);
    } else {
      options.paths.emplace_back(operand == "-" ? "/dev/stdin" : operand);
    }
  }
  SessionOptions session = read_session(arguments);
  if (arguments.has("out") && !options.paths.empty())
    session.left_out.emplace_back(say("--out has no effect beside a path: replay writes nothing."));
  if (options.paths.empty() && arguments.has("out")) options.paths.push_back(session.out);
  if (options.paths.empty() && session.corpora.empty())
    throw InputError(say("give a file or folder to replay. See --help."));
  options.programs = read_programs(arguments, arguments.list("program"), session.left_out);
  session.unrun = sources_not_run(arguments.list("program"));
  if (options.programs.empty())
    note_unused(arguments, program_options(), marked("{option} has no effect on solvers."),
                session.left_out);
  options.program_options = read_program_options(arguments);
  options.sanitize = arguments.has("sanitize");
  if (options.sanitize && arguments.has("command"))
    session.left_out.emplace_back(say("--sanitize has no effect on a --command."));
  if (options.programs.empty() || !names.empty()) options.solvers = select_solvers(names);
  options.limits = read_limits(arguments);
  if (!arguments.has("in-process")) return replay(session, options);
  if (!options.programs.empty() || options.sanitize)
    throw InputError(
        say("--in-process runs the solvers in this very build, so it goes with neither a program "
            "nor --sanitize."));
  note_unused(arguments, limit_options(), marked("{option} has no effect with --in-process."),
              session.left_out);
  return replay_in_process(session, options);
}

}  // namespace

Subcommand check_command() {
  po::options_description options = own_options({"command", "baseline", "lang"});
  auto add = options.add_options();
  add("profile", value("NAME"),
      translation_of("run only this generator's boards; `gen --help` lists them"));
  add("sanitize",
      translation_of("also run C and C++ under ASan and UBSan, as a result of its own"));
  add("no-locate",
      translation_of("stop at the failing board: look for no faulty line and no patch"));
  add("hint", value<Count>("N"),
      translation_of("tell no patch, and only: 1 the board, 2 also the broken rule and a picture, "
                     "3 the function, 4 the line"));
  add("verbose",
      translation_of("print each failure in full, with statistics and further suspects"));
  add("csv", value("FILE"), translation_of("also write the table of marks, for a spreadsheet"));
  add("feedback", value("DIR"),
      translation_of("also write a page for each program, with nothing of another's"));
  add("search", translation_of("search each of several programs as if it were alone, and give no "
                               "scores; they share a --time"));
  options.add(run_options()).add(report_options()).add(limit_options()).add(program_options());
  return {
      "check",
      "PROGRAM...",
      say("Find a board that your program gets wrong, and say why"),
      say("A program is a {language_names} source file, an executable, or a folder of source "
          "files. One alone gets the stored findings and the corpus, then directed boards for 5 "
          "seconds, or up to 20 if it is slow. After a failure it looks for the faulty line, "
          "and for about 20 seconds for a patch. Several, or a folder, are scored on one fixed "
          "list of boards, and get a table. Programs cannot change your files or use the network; "
          "a --command can.",
          {{"language_names", language_names()}}),
      {"check my_solution.cpp", "check --command 'ruby shark.rb' --time 1m",
       "check submissions --csv marks.csv --feedback pages --hint 2"},
      options,
      run_check};
}

Subcommand verify_command() {
  const uint64_t cases = VerifyOptions{}.cases;
  po::options_description options = own_options({"solver", "baseline"});
  auto add = options.add_options();
  add("cases", value<Count>("N")->default_value({cases}, std::to_string(cases)),
      "for each property; the rest of the search grows in proportion");
  add("thorough", "100,000 cases, and every position with up to three fish; takes minutes");
  options.add(run_options()).add(report_options()).add(limit_options());
  return {"verify",
          "",
          "Hold the solvers against the rules",
          "It replays the stored cases, also under ASan and UBSan, and then runs the properties, "
          "the exhaustive checks and a million hard boards. That takes about 20 seconds on two "
          "cores for each of your solvers.",
          {"verify", "verify --solver mutant:shallow-restore"},
          options,
          run_verify};
}

Subcommand fuzz_command() {
  po::options_description options = own_options({"solver", "baseline"});
  options.add_options()("runs", value<Count>("N"),
                        "stop after the targets have had this many inputs between them");
  options.add(run_options()).add(report_options()).add(limit_options());
  return {"fuzz",
          "",
          "Run a libFuzzer campaign over the solvers",
          "It replays the findings and the corpus of earlier runs in the same folder, and carries "
          "on from them. It runs for a minute unless --time or --runs says otherwise.",
          {"fuzz --time 30s", "fuzz --time 2h --keep-going --shard 1/4 --junit report.xml"},
          options,
          run_fuzz};
}

Subcommand replay_command() {
  po::options_description options = own_options({"solver", "command", "lang"});
  auto add = options.add_options();
  add("program", value<Words>("FILE..."),
      translation_of("run this program instead of the solvers"));
  add("in-process",
      translation_of("run the solvers in this process and with no limits, for a debugger"));
  add("sanitize", translation_of("run each case in the build with ASan and UBSan too"));
  options.add(run_options()).add(report_options()).add(limit_options()).add(program_options());
  return {"replay",
          "PATH...",
          say("Run stored cases again"),
          say("A path is a file of cases, a raw libFuzzer artifact, or a folder of either. A "
              "solver fails if it differs from the rules or from a stored answer. Nothing is "
              "written to the folder."),
          {"replay corpus", "replay board.in --program my_solution.cpp"},
          options,
          run_replay};
}

}  // namespace sharkcheck
