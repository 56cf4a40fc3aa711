#include "harness/cli/replay/in_process.h"

#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "properties/properties.h"

namespace sharkcheck {
namespace {

bool solver_is_running = false;

/// Or exit(0) in a solver would read as a pass.
void refuse_exit() {
  if (!solver_is_running) return;
  std::fflush(nullptr);
  std::fputs("sharkcheck: the solver called exit() before it had answered\n", stderr);
  _exit(kExitFinding);
}

/// Why it proves nothing that the calls of `stored` end well in this process. Empty if it does.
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

}  // namespace

std::set<fs::path> run_once(Result& result, Subject& subject, const std::vector<Finding>& stored) {
  std::set<fs::path> files;
  for (const Finding& finding : stored) {
    if (finding.experiment.is_text()) continue;
    const std::string file = *files.insert(finding.file).first;
    ++result.stored_due;
    if (const auto missing = missing_property(finding.experiment)) {
      result.remarks.skip(file + " needs the property '" + *missing +
                          "', which this harness lacks.");
      continue;
    }
    const Outcome outcome = subject.run(finding.experiment, {});
    if (outcome.failure) {
      result.findings.push_back({result.subject, *outcome.failure, {finding.experiment.calls}});
      result.findings.back().file = file;
    } else if (!outcome.passed || !blind_spot(finding).empty()) {
      result.remarks.skip(outcome.passed ? file + " " + blind_spot(finding) + "."
                                         : "It does not take the case of " + file + ".");
      continue;
    }
    result.count_stored(is_board(*finding.start()));
  }
  return files;
}

InProcessSolver::InProcessSolver(const SolverInfo& solver)
    : SolverSubject(solver, {}), solver_(solver) {
  // With no worker to kill, only the signal itself can end a solver that hangs.
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, SIG_DFL);
  std::atexit(refuse_exit);
  std::at_quick_exit(refuse_exit);
}

std::optional<Failure> InProcessSolver::drive(const std::function<void(Driver&)>& work) const {
  std::optional<Failure> failure;
  Driver driver({&solver_},
                {state_, [&](const Packet& lead) { failure = unpack_lead(lead.payload).failure; }});
  teach_properties(driver);
  solver_is_running = true;
  work(driver);
  solver_is_running = false;
  return failure;
}

bool InProcessSolver::takes_positions() const {
  bool takes = true;  // A solver that cannot be made is given everything, so that this is seen.
  drive([&](Driver& driver) {
    driver.each_solver(Board{}, [&](CrossCheck& check) {
      takes = check.solver().takes_positions();
      return std::nullopt;
    });
  });
  return takes;
}

Outcome InProcessSolver::run(const Experiment& experiment, Deadline /*deadline*/) {
  state_->calls_passed = 0;
  const uint64_t before = state_->heartbeat;
  const auto failure = drive([&](Driver& driver) { driver.run({.experiment = experiment}); });
  return {state_->calls_passed, !failure && state_->heartbeat != before, failure};
}

}  // namespace sharkcheck
