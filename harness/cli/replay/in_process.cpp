#include "harness/cli/replay/in_process.h"

#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "harness/core/session/report.h"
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

}  // namespace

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
