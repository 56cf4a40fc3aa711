#include "harness/solvers/workers/solver_subject.h"

#include <fmt/format.h>

#include "harness/core/subject/fingerprint.h"
#include "harness/solvers/workers/fuzz_target.h"
#include "properties/driver/driver.h"
#include "support/errors.h"

namespace sharkcheck {
namespace {

/// While a hang is being shrunk, a case that takes this long counts as one.
constexpr double kScreeningTimeLimit = 0.03;

/// Runs `work` to its end or the deadline, and again if it was killed from outside.
std::unique_ptr<Worker> run_undisturbed(const Work& work, WorkerLimits limits, Deadline deadline,
                                        const Briefing& briefing = {}) {
  for (int tries = 1;; ++tries) {
    auto worker = std::make_unique<Worker>(work, limits, briefing);
    worker->run_until(deadline);
    const bool killed = worker->death() && worker->death()->kind == Kind::kKilled;
    if (!killed || tries == kTriesIfDisturbed) return worker;
  }
}

}  // namespace

std::string SolverSubject::name() const {
  return solvers_.empty() ? std::string(kReaderSubject) : solvers_[0]->name;
}

Identity SolverSubject::identify() const {
  Identity identity{.fingerprint = fingerprint_of_linked(name())};
  if (!solvers_.empty()) identity.arguments = {"--solver", name()};
  if (limits_.seconds != WorkerLimits{}.seconds)
    identity.options.push_back(fmt::format("--time-limit={:f}", limits_.seconds));
  if (limits_.memory != WorkerLimits{}.memory)
    identity.options.push_back(fmt::format("--memory-limit={}K", limits_.memory >> 10));
  return identity;
}

WorkerLimits limits_in(const Identity& identity) {
  WorkerLimits limits;
  for (const std::string& option : identity.options) {
    char* unit = nullptr;
    const double value = std::strtod(option.c_str() + option.find('=') + 1, &unit);
    if (option.starts_with("--time-limit=") && *unit == '\0') limits.seconds = value;
    if (option.starts_with("--memory-limit=") && unit == std::string_view("K"))
      limits.memory = static_cast<uint64_t>(value) << 10;
  }
  return limits;
}

bool SolverSubject::takes_positions() const {
  if (!takes_positions_) {
    // A solver that cannot even be made is given everything, so that its crash is seen.
    const auto takes = [](Solver& solver) { return solver.takes_positions() ? "yes" : "no"; };
    takes_positions_ = ask(Board{}, takes, {}) != "no";
  }
  return *takes_positions_;
}

void SolverSubject::require_sanitizers() const { require_fuzz_targets(); }

bool SolverSubject::can_sanitize() const { return has_fuzz_targets(); }

Outcome SolverSubject::run_in_worker(const Request& request, Deadline deadline,
                                     std::vector<Lead>* going_on) const {
  WorkerLimits limits = limits_;
  if (request.type == Request::Type::kScreen && request.wanted.kind == Kind::kTimeout)
    limits.seconds = std::min(limits.seconds, kScreeningTimeLimit);
  const Briefing briefing{going_on != nullptr ? Briefing::Reports::kEvery
                                              : Briefing::Reports::kFirst};
  const std::unique_ptr<Worker> worker =
      run_undisturbed(work_for(solvers_, request), limits, deadline, briefing);
  if (going_on != nullptr) *going_on = worker->take_leads();

  const WorkerState& state = worker->state();
  const std::vector<Lead> leads = worker->take_leads();
  if (!leads.empty()) return {state.calls_passed, false, leads[0].failure};
  const std::vector<Call>& calls = request.experiment.calls;
  if (!worker->death())
    return {state.calls_passed, worker->finished() && state.calls_passed == calls.size()};
  if (state.running == kHarness && state.heartbeat == 0) {
    throw HarnessError("a worker failed before it called " + name() + ". " +
                       worker->death()->detail);
  }
  Outcome outcome{std::min(state.calls_passed, calls.size() - 1), false, worker->death()};
  // The last that it was given may be a position from the tree of the call's case.
  const Call& call = calls[outcome.calls_passed];
  if (call.method == Call::Method::kEveryCheck) outcome.failure->start = call.cases[0];
  return outcome;
}

Outcome SolverSubject::run(const Experiment& experiment, Deadline deadline) {
  Outcome outcome = run_in_worker({.experiment = experiment}, deadline);
  if (!outcome.failure || outcome.failure->signature != "leak" || experiment.calls.size() == 1)
    return outcome;
  // A leak is looked for at the end, and only then after each call.
  const Outcome closer =
      run_in_worker({Request::Type::kRun, experiment, *outcome.failure}, deadline);
  return closer.failure ? closer : outcome;
}

Outcome SolverSubject::screen(const Experiment& candidates, const Failure& wanted,
                              Deadline deadline) {
  Request request{Request::Type::kScreen, candidates, wanted};
  for (size_t done = 0;;) {
    Outcome part = run_in_worker(request, deadline);
    const size_t passed = std::exchange(part.calls_passed, done + part.calls_passed);
    if (!part.failure || part.failure->fails_like(wanted)) return part;
    done += passed + 1;
    std::vector<Call>& calls = request.experiment.calls;
    calls.erase(calls.begin(), calls.begin() + passed + 1);
    if (calls.empty() || deadline.passed()) return {done};
  }
}

Failures SolverSubject::failures(const Experiment& experiment, Asking asking, Deadline deadline) {
  Failures all;
  for (Request rest{.experiment = experiment}; all.calls_run < experiment.calls.size();) {
    std::vector<Lead> leads;
    const Outcome outcome = run_in_worker(rest, deadline, &leads);
    for (Lead& lead : leads)
      all.found.push_back({all.calls_run + lead.after_cases - 1, std::move(lead.failure)});
    all.calls_run += outcome.calls_passed;
    if (!outcome.failure) break;
    all.found.push_back({all.calls_run++, *outcome.failure});
    if (asking == Asking::kInTurn || outcome.failure->kind == Kind::kTimeout) break;
    std::vector<Call>& calls = rest.experiment.calls;
    calls.erase(calls.begin(), calls.begin() + outcome.calls_passed + 1);
  }
  return all;
}

std::optional<std::string> SolverSubject::ask(const Case& start,
                                              const std::function<std::string(Solver&)>& question,
                                              Deadline deadline) const {
  const auto work = [&](const Channel& channel) {
    Driver(solvers_, channel).each_solver(start, [&](CrossCheck& check) {
      channel.send({Packet::Type::kResult, question(check.solver())});
      return std::nullopt;
    });
  };
  return run_undisturbed(work, limits_, deadline)->result();
}

std::optional<std::string> SolverSubject::solution_of(const Case& start, Deadline deadline) const {
  return ask(
      start, [&](Solver& solver) { return describe(solver.solve(start)); }, deadline);
}

}  // namespace sharkcheck
