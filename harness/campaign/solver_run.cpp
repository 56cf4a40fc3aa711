#include "harness/campaign/solver_run.h"

#include <algorithm>

#include "game/writer.h"
#include "harness/campaign/recorder.h"
#include "harness/subjects/launch.h"
#include "sharkcheck/solvers/registry.h"
#include "support/errors.h"

namespace sharkcheck {
namespace {

constexpr int kTriesToConfirm = 3;
constexpr size_t kMostCompared = 8;

Finding finding_from(const Sighting& sighting, bool sanitized) {
  Finding finding;
  finding.failure = sighting.failure;
  finding.start = sighting.cases.at(0);
  finding.bytes = sighting.bytes;
  finding.sanitized = sanitized;
  return finding;
}

}  // namespace

void compare_solvers(Finding& finding, std::vector<const SolverInfo*> solvers, WorkerLimits limits,
                     Deadline deadline) {
  if (!finding.start || is_accident(finding.failure.verdict)) return;
  if (solvers.size() > kMostCompared) solvers = {&find_solver(finding.subject)};
  for (const SolverInfo& real : real_solvers()) {
    if (std::find(solvers.begin(), solvers.end(), &real) == solvers.end()) solvers.push_back(&real);
  }
  for (const SolverInfo* solver : solvers) {
    SolverSubject subject(*solver, limits, false, finding.bytes);
    if (auto opinion = subject.opinion(*finding.start, deadline))
      finding.comparison.push_back(*opinion);
  }
}

SolverRun::SolverRun(Session& session, const std::vector<const SolverInfo*>& solvers,
                     WorkerLimits limits, bool halt_on_first)
    : session_(session),
      halt_on_first_(halt_on_first),
      pool_(session, solvers, limits,
            [this](const Sighting& sighting, const Task& task, bool accident) {
              investigate(sighting, task, accident);
            }) {
  for (const SolverInfo* solver : solvers) results_.push_back(&session.add_result(solver->name));
}

bool SolverRun::replay_stored() {
  session_.open_folder();
  stored_ = session_.stored_cases(true);
  for (size_t index = 0; index < results_.size(); ++index) {
    recheck_old_findings(session_, *results_[index], [&](const Finding& old) {
      return std::make_shared<SolverSubject>(*pool_.solvers()[index], pool_.limits(), old.sanitized,
                                             old.bytes);
    });
    if (!results_[index]->findings.empty()) after_finding(static_cast<int>(index));
  }
  for (Finding old : session_.old_findings()) {
    if (old.start) continue;
    const auto failure = judge_reader(old.bytes, pool_.limits(), session_.end());
    if (failure) keep_reader_finding(old.bytes, *failure, &old);
    if (session_.end().passed() || std::exchange(old.fixed, !failure) == !failure) continue;
    session_.store([&] { session_.folder().save(old); });
  }
  const bool done = pool_.run(pool_.replay_tasks("corpus", stored_));
  session_.report().checks.push_back(
      {"corpus", pool_.tally("corpus").cases, "stored cases, each through every check"});
  return done;
}

void SolverRun::after_finding(int index) {
  Result& result = *results_[index];
  const auto is_fatal = [](const Finding& finding) {
    return is_accident(finding.failure.verdict) && finding.failure.kind != "exception";
  };
  if (!session_.options().keep_going) {
    pool_.retire(index);
    if (halt_on_first_) pool_.halt();
  } else if (!pool_.is_retired(index) &&
             std::any_of(result.findings.begin(), result.findings.end(), is_fatal)) {
    pool_.retire(index);
    result.warnings.emplace_back("It takes its process down, so the run went on without it.");
  }
}

void SolverRun::keep(int index, SolverSubject& subject, Finding finding) {
  if (is_news(*results_[index], finding.failure.kind, *finding.start)) {
    record(session_, *results_[index], &subject, std::move(finding));
  }
  after_finding(index);
}

void SolverRun::keep_reader_finding(const Script& input, const Failure& failure,
                                    const Finding* old) {
  if (reader_result_ == nullptr) reader_result_ = &session_.add_result(kReaderSubject);
  if (!session_.options().keep_going && halt_on_first_) pool_.halt();
  if (reader_result_->finding_of_kind(failure.kind) != nullptr) return;
  Finding finding = old != nullptr ? *old : Finding{};
  finding.failure = failure;
  finding.bytes = input;
  finding.known = old != nullptr;
  finding.fixed = false;
  record(session_, *reader_result_, nullptr, std::move(finding));
}

bool SolverRun::confirm(int index, const Sighting& sighting, bool sanitized, bool accident) {
  SolverSubject subject(*pool_.solvers()[index], pool_.limits(), sanitized, sighting.bytes);
  const Scan scan = subject.judge(sighting.cases, session_.end());
  if (!scan.failure) return false;
  // Being wrong on the case does not make a solver the cause of another's death.
  if (index != sighting.subject && !is_accident(scan.failure->verdict)) return false;
  if (pool_.is_retired(index)) return true;  // Another worker met the same fault first.
  Finding finding = finding_from(sighting, sanitized);
  finding.start = sighting.cases[scan.passed];
  finding.failure = *scan.failure;
  // With only one finding to show, a wrong answer says more than a wrong state.
  if (finding.failure.verdict == Verdict::kInvariant && !session_.options().keep_going) {
    const std::vector<Board> boards = built_in_boards();
    const std::vector<Case> cases(boards.begin(), boards.end());
    const Scan lead = subject.hunt(cases, "score", session_.end().at_most(kShrinkSeconds));
    if (const auto wrong = lead.failure
                               ? subject.judge_one(cases[lead.passed], session_.end()).failure
                               : std::nullopt) {
      finding = finding_from({index, {cases[lead.passed]}, {}, *wrong}, sanitized);
    }
  }
  keep(index, subject, std::move(finding));
  if (accident) pool_.retire(index);
  return true;
}

void SolverRun::investigate(const Sighting& sighting, const Task& task, bool accident) {
  const int index = sighting.subject;
  if (index == kTextReader) return keep_reader_finding(sighting.bytes, sighting.failure, nullptr);
  const auto give_up = [&] {
    throw HarnessError(
        "a worker (" + task.check + ") failed, and no one solver does so again. " +
        sighting.failure.detail +
        (sighting.cases.empty() ? "" : "\nIts last case:\n" + to_text(sighting.cases[0])));
  };
  // Each death retires a solver, so there can be only so many before the same task just dies again.
  const size_t most_accidents = results_.size() * session_.options().jobs;
  if (sighting.cases.empty() || (accident && ++accidents_ > most_accidents)) give_up();
  if (index >= 0) {
    if (pool_.is_retired(index)) return;
    if (!accident && !is_news(*results_[index], sighting.failure.kind, sighting.cases[0])) return;
    for (int tries = 0; tries < kTriesToConfirm; ++tries) {
      // The plain build comes first, so that a finding needs the sanitizers only if it does.
      if (sighting.failure.kind != "sanitizer" && confirm(index, sighting, false, accident)) return;
      if (task.sanitized && confirm(index, sighting, true, accident)) return;
    }
  }
  // Solvers share a worker, so one may have died of what another did to its memory.
  for (int other = 0; accident && other < static_cast<int>(results_.size()); ++other) {
    if (confirm(other, sighting, has_fuzz_targets(), true)) return;
  }
  const bool is_shared = sighting.failure.verdict == Verdict::kMemory && results_.size() > 1;
  const bool had_time = !session_.end().passed();
  if (index == kHarness || sighting.failure.kind == "killed" || (is_shared && had_time)) give_up();

  Finding finding = finding_from(sighting, task.sanitized);
  finding.intermittent = had_time;
  SolverSubject subject(*pool_.solvers()[index], pool_.limits(), task.sanitized, sighting.bytes);
  keep(index, subject, std::move(finding));
  if (accident) pool_.retire(index);
}

void SolverRun::run(const std::function<bool()>& search) {
  try {
    conclude(replay_stored() && search());
  } catch (const HarnessError&) {
    conclude(false);
    throw;
  }
}

void SolverRun::conclude(bool complete) {
  const Tally total = pool_.total();
  const double seconds = session_.search_seconds();
  for (size_t index = 0; index < results_.size(); ++index) {
    Result& result = *results_[index];
    result.boards += total.by_subject[index];
    result.seconds = seconds;
    result.complete = result.complete && complete;
    for (Finding& finding : result.findings) {
      compare_solvers(finding, pool_.solvers(), pool_.limits(), session_.end());
    }
  }
}

}  // namespace sharkcheck
