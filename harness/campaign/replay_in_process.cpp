// Replay for a debugger: each call is made once, in this process, with no limit and no diagnosis.

#include <csignal>

#include "harness/campaign/replay.h"
#include "properties/properties.h"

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
    Driver driver({&solver}, {state, [&](const Message& lead) {
                                failure = unpack_lead(lead.payload).failure;
                              }});
    teach_properties(driver);
    const uint64_t calls = state->heartbeat;
    driver.run({.experiment = stored.experiment}, false);
    if (state->heartbeat == calls && !failure) {
      result.remarks.skip("It does not take the case of " + file + ".");
      continue;
    }
    ++result.boards;
    ++result.stored_run;
    result.positions += is_board(*stored.start()) ? 0 : 1;
    if (failure) {
      result.findings.emplace_back(Finding{result.subject, *failure, {stored.experiment.calls}})
          .file = file;
    } else if (stored.experiment.sanitized && !stored.subject.empty()) {
      // The harness itself has no sanitizers, so that the calls ended well proves nothing.
      --result.boards;
      result.remarks.skip(file + " shows only under the sanitizers, which --in-process lacks.");
    }
  }
}

}  // namespace

Report replay_in_process(const SessionOptions& session_options, const ReplayOptions& options) {
  // With no worker to kill, only the signal itself can end a solver that hangs.
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, SIG_DFL);
  std::vector<fs::path> paths = session_options.corpora;
  paths.insert(paths.end(), options.paths.begin(), options.paths.end());
  const Corpus corpus = load_corpus(paths);
  const std::vector<Finding> experiments = experiments_in(corpus);
  if (experiments.empty())
    throw InputError("there is no case to replay: a folder's cases end in .in or .pos");
  Session session("replay", session_options);
  return session.run([&] {
    for (const std::string& sentence : corpus.left_out) session.report().remarks.skip(sentence);
    for (const SolverInfo* solver : options.solvers) {
      const Stopwatch clock;
      Result& result = session.add_result(solver->name);
      result.fewest = 1;
      result.stored_due = experiments.size();
      run_solver(result, *solver, experiments);
      result.finished = true;
      result.seconds = clock.seconds();
    }
  });
}

}  // namespace sharkcheck
