// Replay for a debugger: each call is made once, in this process, with no limit and no diagnosis.

#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "harness/cli/replay/replay.h"
#include "harness/solvers/workers/solver_subject.h"
#include "properties/properties.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// The findings with all of their calls, and then each case that no finding has.
std::vector<Finding> experiments_in(const Corpus& corpus) {
  std::vector<Finding> all = corpus.findings;
  std::erase_if(all, [](const Finding& finding) { return finding.experiment.is_text(); });
  for (const StoredCase& stored : corpus.cases) {
    const auto has_it = [&](const Finding& one) {
      return one.file == stored.file && one.start() == stored.start;
    };
    if (std::any_of(corpus.findings.begin(), corpus.findings.end(), has_it)) continue;
    all.emplace_back(Finding{"", {.start = stored.start}, Experiment::on(stored.start)}).file =
        stored.file;
  }
  return all;
}

/// Why it proves nothing that the calls of `stored` end well here. Empty if it does.
std::string blind_spot(const Finding& stored) {
  if (stored.subject.empty()) return "";
  if (stored.experiment.sanitized)
    return "shows only under the sanitizers, which --in-process lacks";
  if (stored.fixed) return "";
  if (stored.intermittent) return "comes and goes, and --in-process runs it once";
  const Kind kind = stored.failure.kind;
  return kind == Kind::kTimeout || kind == Kind::kMemory
             ? "broke a limit, and --in-process has none"
             : "";
}

bool solver_is_running = false;

/// Or exit(0) in a solver would read as a pass.
void refuse_exit() {
  if (!solver_is_running) return;
  std::fflush(nullptr);
  std::fputs("sharkcheck: the solver called exit() before it had answered\n", stderr);
  _exit(kExitFinding);
}

void run_solver(Result& result, const SolverInfo& solver, const std::vector<Finding>& experiments) {
  const auto state = std::make_shared<WorkerState>();
  for (const Finding& stored : experiments) {
    const std::string file = stored.file;
    if (const auto missing = missing_property(stored.experiment)) {
      result.remarks.skip(file + " needs the property '" + *missing +
                          "', which this harness lacks.");
      continue;
    }
    std::optional<Failure> failure;
    Driver driver({&solver}, {state, [&](const Packet& lead) {
                                failure = unpack_lead(lead.payload).failure;
                              }});
    teach_properties(driver);
    const uint64_t calls = state->heartbeat;
    solver_is_running = true;
    driver.run({.experiment = stored.experiment}, false);
    solver_is_running = false;
    if (state->heartbeat == calls && !failure) {
      result.remarks.skip("It does not take the case of " + file + ".");
      continue;
    }
    if (!failure && !blind_spot(stored).empty()) {
      result.remarks.skip(file + " " + blind_spot(stored) + ".");
      continue;
    }
    ++result.boards;
    ++result.stored_run;
    result.positions += is_board(*stored.start()) ? 0 : 1;
    if (failure) {
      result.findings.emplace_back(Finding{result.subject, *failure, {stored.experiment.calls}})
          .file = file;
    }
  }
}

}  // namespace

Report replay_in_process(const SessionOptions& session_options, const ReplayOptions& options) {
  // With no worker to kill, only the signal itself can end a solver that hangs.
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, SIG_DFL);
  std::atexit(refuse_exit);
  std::at_quick_exit(refuse_exit);
  std::vector<fs::path> paths = session_options.corpora;
  paths.insert(paths.end(), options.paths.begin(), options.paths.end());
  const Corpus corpus = load_corpus(paths);
  const std::vector<Finding> experiments = experiments_in(corpus);
  if (experiments.empty())
    throw InputError("there is no case to replay: a folder's cases end in .in or .pos");
  Session session("replay", session_options);
  return session.run([&] {
    for (const Message& sentence : corpus.left_out) session.report().remarks.skip(sentence);
    for (const Finding& finding : corpus.findings) {
      if (finding.subject == kReaderSubject)
        session.report().remarks.skip(
            finding.file.string() + " is about the text reader, which --in-process does not run.");
    }
    std::vector<bool> had_subject(experiments.size());
    for (const SolverInfo* solver : options.solvers) {
      for (size_t at = 0; at < experiments.size(); ++at)
        had_subject[at] =
            had_subject[at] || experiments[at].subject == printable_line(solver->name);
      const Stopwatch clock;
      Result& result = session.add_result(solver->name);
      result.fewest = 1;
      result.stored_due = experiments.size();
      run_solver(result, *solver, experiments);
      result.finished = true;
      result.seconds = clock.seconds();
    }
    check_stored_answers(session, corpus.cases);
    warn_of_absent_subjects(session, paths, experiments, had_subject);
  });
}

}  // namespace sharkcheck
