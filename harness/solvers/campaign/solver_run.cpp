#include "harness/solvers/campaign/solver_run.h"

#include "game/writer.h"
#include "harness/core/session/findings.h"
#include "harness/core/session/known.h"
#include "harness/core/triage/regression.h"
#include "harness/solvers/workers/fuzz_target.h"
#include "sharkcheck/solvers/registry.h"
#include "support/errors.h"

namespace sharkcheck {
namespace {

constexpr size_t kMostSolversCompared = 8;
constexpr size_t kMostFindingsCompared = 3;
/// Beyond those that each retire a solver, so many workers may be killed from outside.
constexpr size_t kMostKills = 100;

std::optional<Opinion> opinion_of(SolverSubject subject, const Finding& finding,
                                  Deadline deadline) {
  Experiment plain = finding.experiment;
  plain.sanitized = false;
  const Outcome outcome = subject.run(plain, deadline);
  if (outcome.failure && outcome.failure->is_accident()) {
    return Opinion{subject.name(), std::string(name_of(outcome.failure->verdict())), false};
  }
  const std::optional<std::string> solution = subject.solution_of(*finding.start(), deadline);
  if (!solution || (!outcome.failure && !outcome.passed)) return std::nullopt;
  return Opinion{subject.name(), *solution, outcome.passed};
}

}  // namespace

void compare_solvers(Result& result, std::vector<const SolverInfo*> solvers, WorkerLimits limits,
                     Deadline deadline) {
  if (solvers.size() > kMostSolversCompared) {
    std::erase_if(solvers,
                  [&](const SolverInfo* solver) { return solver->name != result.subject; });
  }
  for (const SolverInfo& real : real_solvers()) {
    if (std::find(solvers.begin(), solvers.end(), &real) == solvers.end()) solvers.push_back(&real);
  }
  for (Finding& finding :
       std::span(result.findings).first(std::min(result.findings.size(), kMostFindingsCompared))) {
    if (!finding.experiment.has_one_case() || finding.experiment.sanitized ||
        finding.intermittent || finding.failure.is_accident())
      continue;
    for (const SolverInfo* solver : solvers) {
      if (auto opinion = opinion_of({*solver, limits}, finding, deadline))
        finding.comparison.push_back(*opinion);
    }
  }
}

Result* recheck_reader(Session& session, const std::vector<Finding>& stored, WorkerLimits limits) {
  Result result{.subject = std::string(kReaderSubject), .fewest = 0, .finished = true};
  SolverSubject reader(limits);
  recheck_stored(session, result, reader, stored);
  const auto is_record = [](const Finding& finding) { return finding.subject == kReaderSubject; };
  if (result.verdict() == Verdict::kPass && std::none_of(stored.begin(), stored.end(), is_record))
    return nullptr;
  return &session.report().results.emplace_back(std::move(result));
}

SolverRun::SolverRun(Session& session, const std::vector<const SolverInfo*>& solvers,
                     WorkerLimits limits, bool halt_on_first)
    : session_(session),
      halt_on_first_(halt_on_first),
      pool_(
          session, solvers, limits, [this](const Lead& lead) { investigate(lead); },
          [this](const Worker& worker, const Task& task) { investigate_death(worker, task); }) {
  for (size_t at = 0; at < solvers.size(); ++at)
    results_[static_cast<int>(at)] = &session.add_result(solvers[at]->name);
}

SolverSubject SolverRun::subject_at(int subject) const {
  return subject == kTextReader ? SolverSubject(pool_.limits())
                                : SolverSubject(*pool_.solvers()[subject], pool_.limits());
}

Result& SolverRun::result_at(int subject) {
  if (results_[subject] == nullptr) results_[subject] = &session_.add_result(kReaderSubject);
  return *results_[subject];
}

bool SolverRun::replay_stored() {
  const StoredCases stored = session_.open_stored(true);
  stored_ = stored.built_in;
  stored_.insert(stored_.end(), stored.supplied.begin(), stored.supplied.end());
  for (const auto& [index, result] : results_) {
    SolverSubject subject = subject_at(index);
    result->stored_due += stored_.size();
    meet_old_version(session_, *result, subject);
    if (result->baseline) {
      pool_.take_every_lead(
          [this](int of, const Experiment& history, std::vector<CallFailure> seen) {
            investigate_batch(of, history, std::move(seen));
          });
    }
    recheck_stored(session_, *result, subject, stored.findings);
    if (!result->findings.empty()) after_finding(index);
  }
  if (Result* reader = recheck_reader(session_, stored.findings, pool_.limits())) {
    results_[kTextReader] = reader;
    if (!reader->findings.empty()) after_finding(kTextReader);
  }
  const bool done = pool_.run(pool_.replay_tasks("corpus", stored_));
  session_.report().checks.push_back(
      {"corpus", pool_.tally("corpus").cases, "stored cases, each through every check"});
  return done;
}

void SolverRun::after_finding(int subject) {
  const bool keeps_going = session_.options().keep_going;
  if (!keeps_going && halt_on_first_) pool_.halt();
  if (subject == kTextReader || pool_.is_retired(subject)) return;
  Result& result = result_at(subject);
  const auto is_fatal = [](const Finding& finding) {
    return finding.failure.is_accident() && finding.failure.kind != Kind::kException;
  };
  if (keeps_going && std::none_of(result.findings.begin(), result.findings.end(), is_fatal)) return;
  pool_.retire(subject);
  if (keeps_going) result.remarks.skip("It takes its process down, so the run went on without it.");
}

void SolverRun::keep(int subject, Finding finding) {
  SolverSubject solver = subject_at(subject);
  if (is_worth_confirming(result_at(subject), finding.failure))
    record(session_, result_at(subject), solver, std::move(finding));
  after_finding(subject);
}

SolverRun::Seen SolverRun::confirm_alone(const Lead& lead, bool only_accidents) {
  SolverSubject subject = subject_at(lead.subject);
  Result& result = result_at(lead.subject);
  auto [finding, is_settled] = confirm_new(session_, result, subject, lead);
  if (is_settled) return Seen::kKnown;
  if (!finding || (only_accidents && !finding->failure.is_accident())) return Seen::kNotAgain;
  // With only one finding to show, a wrong answer says more than a wrong state.
  if (finding->start() && finding->failure.verdict() == Verdict::kInvariant &&
      !session_.options().keep_going) {
    Regression regression(subject, session_.old_version(result));
    const Outcome wrong = regression.screen(Experiment::on_each(built_in_boards()), {Kind::kScore},
                                            session_.end().at_most(kShrinkSeconds));
    if (auto better = wrong.failure
                          ? confirm(regression, {lead.subject, *wrong.failure}, session_.end())
                          : std::nullopt)
      finding = better;
  }
  keep(lead.subject, std::move(*finding));
  return Seen::kRecorded;
}

void SolverRun::investigate(const Lead& lead) {
  if (lead.subject >= 0 && pool_.is_retired(lead.subject)) return;  // Another worker was first.
  if (!is_worth_confirming(result_at(lead.subject), lead.failure) ||
      confirm_alone(lead, false) != Seen::kNotAgain)
    return;
  keep(lead.subject, unconfirmed(subject_at(lead.subject), lead));
}

void SolverRun::investigate_batch(int subject, const Experiment& history,
                                  std::vector<CallFailure> seen) {
  Result& result = result_at(subject);
  const auto is_no_news = [&](const CallFailure& one) {
    return pool_.is_retired(subject) || !is_worth_confirming(result, one.failure);
  };
  std::erase_if(seen, is_no_news);
  SolverSubject solver = subject_at(subject);
  const std::vector<bool> known = sift_known(session_, result, solver, history, seen);
  for (size_t at = 0; at < seen.size(); ++at) {
    if (known[at] || is_no_news(seen[at]) || leave_open(result, seen[at].failure)) continue;
    Lead lead = lead_from(history, seen[at]);
    lead.subject = subject;
    investigate(lead);
  }
}

bool SolverRun::is_known_death(const Lead& lead) {
  if (lead.subject < 0 || lead.experiment.calls.empty()) return false;
  SolverSubject solver = subject_at(lead.subject);
  const CallFailure last{lead.experiment.calls.size() - 1, lead.failure};
  return sift_known(session_, result_at(lead.subject), solver, lead.experiment, {&last, 1})[0];
}

void SolverRun::investigate_death(const Worker& worker, const Task& task) {
  const int running = worker.state().running;
  const Failure& death = *worker.death();
  const auto give_up = [&] {
    throw HarnessError("a worker (" + task.check + ") failed, and no one solver does so again. " +
                       death.detail +
                       (death.start ? "\nIts last case:\n" + to_text(*death.start) : ""));
  };
  const auto blame = [&](int subject, const Lead& lead, bool only_accidents) {
    const bool was_called = !lead.experiment.calls.empty() || (subject == running && death.start);
    if (!was_called || lead.failure.start.has_value() != (subject >= 0)) return false;
    const Seen seen = subject == running && is_known_death(lead)
                          ? Seen::kKnown
                          : confirm_alone(lead, only_accidents);
    if (seen == Seen::kRecorded) subject >= 0 ? pool_.retire(subject) : pool_.halt();
    if (seen != Seen::kKnown) return seen == Seen::kRecorded;
    --deaths_;
    if (!pool_.go_on_past_death(subject)) {
      result_at(subject).remarks.miss(
          "A known failure takes its process down, so it had only part of the check '" +
          task.check + "'.");
    }
    return true;
  };
  if (++deaths_ > kMostKills + results_.size() * session_.options().jobs) give_up();
  if (running >= 0 && pool_.is_retired(running)) return;
  if (running != kHarness && blame(running, worker.suspect(running), false)) return;
  if (death.kind == Kind::kKilled) return;  // From outside, then. The pool runs the task again.

  // Solvers share a worker, so one may have died of what another did to its memory. Being wrong on
  // the case does not make a solver the cause, though.
  for (int other = kTextReader; other < static_cast<int>(pool_.solvers().size()); ++other) {
    if (other == kHarness) continue;
    Lead lead = worker.suspect(other);
    lead.experiment.sanitized = has_fuzz_targets();
    if (blame(other, lead, true)) return;
  }
  const bool is_shared = death.kind == Kind::kMemory && pool_.solvers().size() > 1;
  if (running == kHarness || is_shared) give_up();
  keep(running, unconfirmed(subject_at(running), worker.suspect(running)));
  running >= 0 ? pool_.retire(running) : pool_.halt();
}

void SolverRun::run(const std::function<bool()>& search) {
  try {
    conclude(replay_stored() && search());
  } catch (const HarnessError&) {
    conclude(false);
    throw;
  }
  for (const auto& entry : results_)
    compare_solvers(*entry.second, pool_.solvers(), pool_.limits(), session_.end());
}

void SolverRun::conclude(bool finished) {
  for (const auto& [index, result] : results_) {
    if (index == kTextReader) continue;
    pool_.count_for(index, *result);
    result->stored_run += pool_.tally("corpus").offered;
    result->finished = finished;
  }
}

}  // namespace sharkcheck
